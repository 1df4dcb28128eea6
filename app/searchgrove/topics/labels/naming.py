"""Choosing each group's label and key terms from its ranked phrases, such that siblings differ."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from searchgrove.text.arrays import Flags, Indices, unit_rows
from searchgrove.text.spelling import fold
from searchgrove.topics.labels.ranking import Candidate, Labeller, Stems
from searchgrove.topics.labels.spelling import Speller, capitalised
from searchgrove.translation import tr

KEY_TERMS, _SUBTOPIC_TERMS = 5, 3
_AND = {"en": "and", "ro": "și"}
# A group is about two things if no phrase names it well, and two that are unlike in meaning each have a part of it.
_DOUBTFUL, _WEAKEST_HALF = 0.0, -1.2
_LEAST_PART, _LEAST_TOGETHER, _MOST_IN_BOTH, _UNLIKE = 0.25, 0.6, 0.2, 0.3
_MOST_WORDS_OF_A_PAIR = 4


@dataclass(frozen=True, slots=True)
class Naming:
    label: str
    terms: tuple[str, ...]
    stems: Stems = frozenset()


def choose_phrases(ranked: Sequence[Sequence[Candidate]], taken: Iterable[Stems]) -> list[Candidate | None]:
    """Each group's best phrase that says something that no sibling's does. The best named group chooses first."""
    said = list(taken)
    chosen: list[Candidate | None] = [None] * len(ranked)
    for place in sorted(range(len(ranked)), key=lambda each: -ranked[each][0].score if ranked[each] else 0):
        if best := next((each for each in ranked[place] if not any(map(each.stems.issubset, said))), None):
            chosen[place] = best
            said.append(best.stems)
    return chosen


class LabelWriter:
    """Puts chosen phrases into words."""

    def __init__(self, labeller: Labeller) -> None:
        self._labeller, self._corpus = labeller, labeller.corpus
        self._speller = Speller(labeller.corpus, labeller.phrases, prefers_plural=labeller.namesakes < 0.5)

    def name(self, group: Indices, best: Candidate, ranked: Sequence[Candidate], *, subtopic: bool = False) -> Naming:
        """The label and key terms of a group of results, from its chosen phrase and all its ranked ones."""
        members = np.zeros(len(self._corpus.results), bool)
        members[group] = True
        phrases = _key_phrases(ranked, best, _SUBTOPIC_TERMS if subtopic else KEY_TERMS)
        spelt = [self._speller.spell(each.phrase, members) for each in phrases]
        label = self._speller.spell(best.phrase, members, as_kind=True) if best.bracketed else spelt[0]
        stems = best.stems
        if best.score < _DOUBTFUL and not best.bracketed and not subtopic:
            for other, text in zip(phrases[1:], spelt[1:], strict=True):
                if len(f"{label} {text}".split()) <= _MOST_WORDS_OF_A_PAIR and self._are_halves(best, other, members):
                    label, stems = f"{label} {_AND.get(self._corpus.terms.language, '&')} {text}", stems | other.stems
                    break
        return Naming(capitalised(label), tuple(spelt), stems)

    def _are_halves(self, first: Candidate, second: Candidate, members: Flags) -> bool:
        size = np.count_nonzero(members)
        if second.score < _WEAKEST_HALF or min(first.uses, second.uses) < max(_LEAST_PART * size, 3):
            return False
        these, those = (self._labeller.results_with(each.phrase) & members for each in (first, second))
        both = np.count_nonzero(these & those)
        one, other = unit_rows(
            np.array([self._corpus.stem_vectors[[*each.stems]].sum(axis=0) for each in (first, second)])
        )
        apart = both <= _MOST_IN_BOTH * min(first.uses, second.uses) and one @ other < _UNLIKE
        return bool(apart and first.uses + second.uses - both >= _LEAST_TOGETHER * size)


def _key_phrases(ranked: Iterable[Candidate], best: Candidate, most: int) -> list[Candidate]:
    """The label's phrase, then the best that several results use and that have words of their own."""
    chosen, stems = [best], best.stems
    for candidate in ranked:
        if len(chosen) == most:
            break
        if candidate.uses > 1 and not candidate.bracketed and stems.isdisjoint(candidate.own_stems):
            chosen.append(candidate)
            stems |= candidate.stems
    return chosen


def numbered_naming(taken: Iterable[str]) -> Naming:
    """For a group that has no word to be named by."""
    folded = set(map(fold, taken))
    return Naming(next(label for n in count(1) if fold(label := tr("Topic {n}", n=n)) not in folded), ())
