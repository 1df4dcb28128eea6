"""Each topic's label and key terms, such that siblings differ."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from searchgrove.model import ResultList
from searchgrove.text.arrays import Flags, Reals, best_first, unit_rows
from searchgrove.text.spelling import fold
from searchgrove.topics.corpus import Corpus
from searchgrove.topics.labels.phrases import MOST_TOKENS
from searchgrove.topics.labels.scoring import Choice, Gist, Labeller
from searchgrove.topics.labels.spelling import capitalised
from searchgrove.translation import tr

KEY_TERMS = 5
# A short phrase is followed by others ("Film, Woody Allen") whose scores are within these gaps of its own.
_GAPS = (3.0, 2.0)
_ADDED_SHARE = 0.2
_SYNONYMOUS = 0.8
_TYPICAL_RESULTS = 3


@dataclass(frozen=True, slots=True)
class Naming:
    label: str
    terms: tuple[str, ...]
    gist: Gist = frozenset()


def name_by_phrases(
    labeller: Labeller, shortlists: Sequence[Sequence[Choice]], members: Flags, avoid: Sequence[str]
) -> list[Naming | None]:
    """None for a group whose results share no phrase that is fit for a label and new among its siblings."""
    said = [labeller.gist_of(label) for label in avoid]
    # Every group gets its first phrase before any gets a second.
    least = labeller.least_results
    heads: list[Choice | None] = []
    for shortlist in shortlists:
        head = next((choice for choice in shortlist if choice.holders >= least and _is_new(choice, said)), None)
        heads.append(head)
        if head:
            said.append(head.gist)
    return [
        _naming(labeller, _key_phrases(shortlist, head), theirs, said) if head else None
        for shortlist, head, theirs in zip(shortlists, heads, members.T, strict=True)
    ]


def _key_phrases(shortlist: Iterable[Choice], head: Choice) -> list[Choice]:
    """The head, then the best phrases that have words of their own."""
    chosen, words = [head], head.gist
    for choice in shortlist:
        if words.isdisjoint(choice.gist):
            chosen.append(choice)
            words |= choice.gist
            if len(chosen) == KEY_TERMS:
                break
    return chosen


def _is_new(choice: Choice, said: Iterable[Gist]) -> bool:
    return not any(map(choice.gist.issubset, said))


def _naming(labeller: Labeller, choices: Sequence[Choice], members: Flags, said: list[Gist]) -> Naming:
    head = choices[0]
    terms = [labeller.spell(choice.phrase, members) for choice in choices]
    parts, gist = terms[:1], head.gist
    gaps = () if labeller.corpus.options.method == "classic" else _GAPS
    for choice, term in zip(choices[1:], terms[1:], strict=True):
        if len(parts) > len(gaps) or choice.score < head.score - gaps[len(parts) - 1]:
            break
        typical = choice.holders >= _ADDED_SHARE * np.count_nonzero(members)
        telling = typical or labeller.traits.classifying[choice.phrase]
        fits = telling and _length([*parts, term]) <= MOST_TOKENS
        if fits and _is_new(choice, said) and not _restates(labeller.corpus, choice.gist, gist):
            parts.append(term)
            gist |= choice.gist
    said.append(gist)
    return Naming(capitalised(", ".join(parts)), tuple(terms), gist)


def _restates(corpus: Corpus, addition: Gist, label: Gist) -> bool:
    """Is the addition one word that means what the label already says, as "film" after "Movie"?"""
    if len(addition) > 1:
        return False
    meanings = unit_rows(corpus.stem_vectors[[*addition, *label]])
    return bool((meanings[1:] @ meanings[0]).max() > _SYNONYMOUS)


def _length(phrases: Iterable[str]) -> int:
    return len(" ".join(phrases).replace("-", " ").split())


def name_by_typical_results(corpus: Corpus, weights: Reals, avoid: Sequence[str]) -> Naming:
    """For a group that shares no phrase: the best words of its most typical results, else a number."""
    typical = best_first(weights, min(_TYPICAL_RESULTS, int(np.count_nonzero(weights))))
    listing = ResultList(corpus.query, tuple(corpus.results[i] for i in typical))
    labeller = Labeller(Corpus(listing, replace(corpus.options, method="auto")), least_results=1)
    members = np.ones((len(typical), 1), bool)
    (naming,) = name_by_phrases(labeller, labeller.shortlists(members), members, avoid)
    if naming:
        return Naming(naming.label, naming.terms)
    taken = set(map(fold, avoid))
    return Naming(next(label for n in count(1) if fold(label := tr("Topic {n}", n=n)) not in taken), ())
