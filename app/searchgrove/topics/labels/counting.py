"""Counting how many results of each group use each phrase."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from searchgrove.text.arrays import Indices, Reals, changes
from searchgrove.text.matrix import Matrix
from searchgrove.topics.labels.phrase_traits import PhraseTraits
from searchgrove.topics.labels.phrases import Phrases


@dataclass(frozen=True, slots=True)
class Level:
    """The groups at one depth of a tree, and their phrases."""

    groups: Sequence[Indices]
    sizes: Indices
    centroids: Reals  # groups by dimensions: the mean meaning of their results
    pairs: Indices  # sorted: a group's number times the number of phrases, plus a phrase's
    # For each pair: how many results use the phrase, have it in their title, and say that the query is such a thing.
    counts: Indices
    in_titles: Indices
    definitions: Indices


class PhraseCounter:
    """Makes the `Level` of any groups of a list's results."""

    def __init__(self, phrases: Phrases, traits: PhraseTraits, meanings: Reals) -> None:
        """Only noun phrases are counted. `meanings` is results by dimensions."""
        self.width, self._meanings = max(len(phrases.stems), 1), meanings
        self._cells = phrases.in_results.without_cells(~traits.nominal[phrases.in_results.column])
        # Each cell's phrase, followed by two bits: it says what the query is, and it is in the title.
        self._marked = self._cells.column * 4 + (self._cells.value > 1)
        results, defined = (each[traits.nominal[traits.definitions[1]]] for each in traits.definitions)
        cells = self._cells.row * self.width + self._cells.column
        self._marked[cells.searchsorted(results * self.width + defined)] |= 2

        counts, everyone = phrases.in_results.document_frequencies(), np.arange(len(meanings))
        centre = np.zeros((1, meanings.shape[1]), np.float32)
        self.whole_list = Level([everyone], np.array([len(everyone)]), centre, np.arange(len(counts)), *[counts] * 3)

    def level_of(self, groups: Sequence[Indices]) -> Level:
        """Count the phrases of groups of results, none of them empty."""
        sizes = np.fromiter(map(len, groups), np.intp, len(groups))
        members, group = np.concatenate([np.zeros(0, np.intp), *groups]), np.repeat(np.arange(len(groups)), sizes)
        shares = Matrix(group, members, (1 / sizes).astype(np.float32)[group], (len(groups), len(self._meanings)))
        centroids, (cells, place) = shares.times(self._meanings), self._cells.cells_of(members)
        marked = np.sort((group * (self.width * 4))[place] + self._marked[cells])
        starts = np.flatnonzero(changes(marked >> 2))
        in_titles, definitions = (np.add.reduceat(marked >> bit & 1, starts) for bit in (0, 1))
        counts = np.diff(starts, append=len(marked))
        return Level(groups, sizes, centroids, marked[starts] >> 2, counts, in_titles, definitions)
