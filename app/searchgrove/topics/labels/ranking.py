"""Ranking a list's phrases as labels for groups of its results."""

from dataclasses import dataclass
from itertools import pairwise, repeat
from typing import NamedTuple

import numpy as np

from searchgrove.text.arrays import Flags, Indices, Reals, changes, unit_rows
from searchgrove.topics.corpus import Corpus
from searchgrove.topics.labels.counting import Level, PhraseCounter
from searchgrove.topics.labels.network import label_scores
from searchgrove.topics.labels.phrase_traits import phrase_traits
from searchgrove.topics.labels.phrases import find_phrases

# So many of a group's phrases are judged in full: those with most of the group, fewest others, and these traits.
_SHORTLIST, _RANKED = 24, 12
_APPEAL = {"words": 1.2, "with_query": 0.5, "kind_head": 0.6, "noun_head": 1, "telling": 1, "vague": -1.5}
_LEAST_COVERAGE = 0.05
_PAIRS_AT_ONCE = 1024
# In a long list two results share almost any phrase, so more of them must.
_RESULTS_A_USE, _MOST_USES_ASKED = 3000, 10
# To say that the query is a film, a result must say so, or this share of the group must speak of a film.
_KIND_COVERAGE = 0.25
# With a capital this often, a kind is a name: "God".
_KIND_CAPITALS = 0.7

# The stems of a phrase that are not the query's.
Stems = frozenset[int]
_PADDING = frozenset({-1})


class Candidate(NamedTuple):
    phrase: int
    score: float  # the log odds that a reader finds it a good label for the group
    own_stems: list[int]  # a row of `PhraseTraits.own_stems`
    uses: int  # how many of the group's results use it
    bracketed: bool  # whether it follows the query, as in "Blood Work (film)"

    @property
    def stems(self) -> Stems:
        return frozenset(self.own_stems) - _PADDING


@dataclass(frozen=True, slots=True)
class Shortlist:
    """Pairs of a group and a phrase, in the groups' order."""

    group: Indices
    phrase: Indices
    counts: Indices
    traits: dict[str, Reals]


class Labeller:
    """Finds a list's phrases once, and ranks them for any groups of its results."""

    def __init__(self, corpus: Corpus, meanings: Reals, namesakes: float, least_results: int = 2) -> None:
        """`meanings` is results by the word vectors' dimensions. A phrase must be in `least_results` results."""
        self.corpus, self.meanings, self.namesakes, self._least_results = corpus, meanings, namesakes, least_results
        self.phrases = find_phrases(corpus, least_results + min(len(meanings) // _RESULTS_A_USE, _MOST_USES_ASKED))
        self._traits = phrase_traits(corpus, self.phrases)
        self.counter = PhraseCounter(self.phrases, self._traits, meanings)

        values, terms, (first, last) = self._traits.values, corpus.terms, corpus.query_uses
        self._appeal = np.sum([weight * values[name] for name, weight in _APPEAL.items()], axis=0)
        self._is_kind = values["kind_head"] > 0.5
        self._fits_brackets = (values["with_query"] == 0) & (values["tokens"] <= 1) & (values["plural_head"] < 1)
        self._fits_brackets &= values["loosely_linked"] == 0
        self._fits_brackets &= namesakes > 0.5 and len(first) > 1
        # Which results have the query in their title as a name of its own, and not inside a longer one.
        alone = first[(terms.stem[first - 1] < 0) & (terms.stem[last + 1] < 0) & (terms.part[first] == 0)]
        self._names_query = np.bincount(terms.document[alone], minlength=len(meanings)) > 0

    def stems_of(self, text: str) -> Stems:
        return frozenset(np.flatnonzero(self.corpus.stems_in(text) & ~self.corpus.in_query).tolist())

    def results_with(self, phrase: int) -> Flags:
        """Which results use a phrase."""
        uses = self.phrases.first_token[self.phrases.use_starts[phrase] : self.phrases.use_starts[phrase + 1]]
        return np.bincount(self.corpus.terms.document[uses], minlength=len(self.meanings)) > 0

    def ranked(self, level: Level, above: Level | None = None, parents: Indices | None = None) -> list[list[Candidate]]:
        """Each group's best phrases, best first. For subtopics, `parents` has each one's place in the level above."""
        shortlist = self.shortlist(level, above, parents)
        scores = label_scores(shortlist.traits)
        order = _best_of_each(shortlist.group, scores, _RANKED)
        phrases, bracketed = shortlist.phrase[order], shortlist.traits["bracketed"][order] > 0
        columns = phrases, scores[order], self._traits.own_stems[phrases], shortlist.counts[order], bracketed
        rows = zip(*(column.tolist() for column in columns), strict=True)
        candidates = list(map(tuple.__new__, repeat(Candidate), rows))
        bounds = shortlist.group[order].searchsorted(np.arange(len(level.groups) + 1)).tolist()
        return [candidates[first:last] for first, last in pairwise(bounds)]

    def shortlist(self, level: Level, above: Level | None = None, parents: Indices | None = None) -> Shortlist:
        """The phrases worth judging for each group, with their traits."""
        above = above or self.counter.whole_list
        parents = np.zeros(len(level.groups), np.intp) if parents is None else parents
        group, phrase = np.divmod(level.pairs, self.counter.width)
        # One result may say for many what a thing is.
        pair = np.flatnonzero((level.counts >= self._least_results) | self._is_kind[phrase] | (level.definitions > 0))
        pair = pair[(level.counts[pair] >= _LEAST_COVERAGE * level.sizes[group[pair]]) | (level.definitions[pair] > 0)]
        group, phrase, counts, defined = group[pair], phrase[pair], level.counts[pair], level.definitions[pair] > 0
        coverage = counts / level.sizes[group]
        precision = counts / above.counts[above.pairs.searchsorted(parents[group] * self.counter.width + phrase)]
        best = _best_of_each(group, np.log(coverage * precision) + defined + self._appeal[phrase], _SHORTLIST)
        # A phrase that says what a thing is stands a second time, in brackets after the query.
        common_noun = self._is_kind[phrase] & (self._traits.values["name"][phrase] < _KIND_CAPITALS)
        attested = defined | (common_noun & (coverage >= _KIND_COVERAGE) & (counts > 1))
        best = np.repeat(best, 1 + (attested & self._fits_brackets[phrase])[best])

        pair, group, phrase = pair[best], group[best], phrase[best]
        broadest = np.maximum(self._commonest_word(level, group, phrase), counts[best])
        query_alone = np.array([np.count_nonzero(self._names_query[each]) for each in level.groups]) / level.sizes
        traits = {
            "coverage": coverage[best],
            "log_coverage": np.log(coverage[best]),
            "precision": precision[best],
            "log_precision": np.log(precision[best]),
            "word_coverage": broadest / level.sizes[group],
            "narrowness": np.log(broadest / counts[best]),
            "log_size": np.log(level.sizes[group]),
            "log_count": np.log(counts[best]),
            "title_coverage": level.in_titles[pair] / level.sizes[group],
            "definitions": np.sqrt(level.definitions[pair]),
            "bracketed": 1.0 - changes(best),
            "query_alone": query_alone[group],
            "namesakes": np.full(len(group), self.namesakes),
            **self._nearness(group, phrase, level.centroids - above.centroids[parents], parents),
        }
        starts = np.flatnonzero(changes(group))
        for name in ("log_coverage", "nearness"):
            highest = np.repeat(np.maximum.reduceat(traits[name], starts), np.diff(starts, append=len(group)))
            traits[f"{name}_behind"] = highest - traits[name]
        of_phrases = self._traits.table.take(phrase, axis=1)
        return Shortlist(group, phrase, counts[best], traits | dict(zip(self._traits.values, of_phrases, strict=True)))

    def _commonest_word(self, level: Level, group: Indices, phrase: Indices) -> Indices:
        """How many of the group's results use the phrase's commonest noun, alone or in any phrase."""
        words = self.phrases.words[phrase]
        pairs = group[:, None] * self.counter.width + words
        found = level.pairs.searchsorted(pairs).clip(max=len(level.pairs) - 1)
        counts: Indices = np.where((level.pairs[found] == pairs) & (words >= 0), level.counts[found], 0).max(axis=1)
        return counts

    def _nearness(self, group: Indices, phrase: Indices, apart: Reals, parents: Indices) -> dict[str, Reals]:
        """How near each phrase's meaning is to its group's and to its siblings'.

        `apart` is groups by dimensions: what sets each apart from its parent. `parents` is sorted.
        """
        stems, vectors = self._traits.own_stems[phrase], self.corpus.stem_vectors
        stems = np.sort(stems, axis=1)[:, ::-1].T
        sums = vectors.take(stems[0], axis=0)
        for further in stems[1:]:
            (longer,) = (further >= 0).nonzero()
            sums[longer] += vectors.take(further[longer], axis=0)
        sums, directions = unit_rows(sums), unit_rows(apart)
        to_own, to_rivals = np.zeros((2, len(group)), np.float32)
        # Siblings stand together, so a block of pairs needs only a few of the groups.
        for start in range(0, len(group), _PAIRS_AT_ONCE):
            block = slice(start, start + _PAIRS_AT_ONCE)
            parent = parents[group[block]]
            first, last = parents.searchsorted(parent[0]), parents.searchsorted(parent[-1], "right")
            nearness, own = sums[block] @ directions[first:last].T, (np.arange(len(parent)), group[block] - first)
            to_own[block], nearness[own] = nearness[own], 0
            to_rivals[block] = (nearness * (parent[:, None] == parents[first:last])).max(axis=1)
        return {
            "nearness": to_own,
            "rival_nearness": to_rivals,
            "tightness": np.sqrt(np.einsum("ij,ij->i", apart, apart))[group],
        }


def _best_of_each(group: Indices, scores: Reals, most: int) -> Indices:
    """The places of each group's highest scores, group after group. `group` is sorted."""
    order = np.lexsort((-scores, group))
    return order[np.arange(len(order)) - group.searchsorted(group) < most]
