"""The vector space that soft k-means works in."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from searchgrove.text.arrays import Indices, Reals, unit_rows
from searchgrove.text.matrix import Matrix, inverse_frequencies

# A result with few shared terms keeps a short row, or one common word would tie it to others.
_SHORT_ROW = 0.45


@dataclass(frozen=True)
class Space:
    """A result's vector is its weighted terms followed by its meaning, a dense part that `classic` leaves empty."""

    terms: Matrix  # results by index terms
    meanings: Reals  # results by dimensions
    stem_of_column: Indices

    def __len__(self) -> int:
        return self.terms.shape[0]

    def rows(self, rows: Indices) -> "Space":
        return Space(self.terms.rows(rows), self.meanings[rows], self.stem_of_column)

    def within(self, rows: Indices, meaning_share: float) -> "Space":
        """These results as a list of their own: what they all have counts for little."""
        terms = self.terms.rows(rows)
        frequency = terms.document_frequencies()
        rarity = np.sqrt(inverse_frequencies(frequency, len(rows) + 1)).astype(np.float32)
        terms = terms.scaled(rarity[terms.column]).with_unit_rows(shortest=_SHORT_ROW).columns(frequency > 1)
        return Space(
            terms.scaled(np.array((1 - meaning_share) ** 0.5, np.float32)),
            centred(self.meanings[rows], 1, 1) * meaning_share**0.5,
            self.stem_of_column[frequency > 1],
        )

    def sums(self, weights: Reals) -> Reals:
        """For each column of `weights` (results by clusters), the weighted sum of the vectors."""
        return np.hstack([self.terms.sums(weights), weights.T.astype(np.float32) @ self.meanings])

    def dots_with_sums(self, weights: Reals) -> Reals:
        """Results by clusters: each result's dot product with each of the `sums`."""
        # Where the results have been compared in pairs, that is the shorter way.
        if "pairwise" in vars(self):
            return self.pairwise @ weights
        sums, width = self.sums(weights), self.terms.shape[1]
        return self.terms.times(sums[:, :width].T) + self.meanings @ sums[:, width:].T

    @cached_property
    def pairwise(self) -> Reals:
        """Results by results: their dot products."""
        return self.terms.gram() + self.meanings @ self.meanings.T

    @cached_property
    def squared_lengths(self) -> Reals:
        squares: Reals = self.terms.lengths() ** 2 + np.einsum("ij,ij->i", self.meanings, self.meanings)
        return squares.astype(np.float32)


def centred(vectors: Reals, share: float, flattening: float) -> Reals:
    """Unit rows, less a share of their mean. Empty rows stay empty.

    `flattening` takes away that share of how the rows differ along the mean. Without it, all the results that are
    untypical of a field resemble each other.
    """
    vectors = unit_rows(vectors)
    mean = vectors.sum(axis=0) / max(len(vectors), 1)
    along = vectors @ mean / max(float(mean @ mean), 1e-12)
    removed = (share - flattening) * vectors.any(axis=1).astype(np.float32) + flattening * along
    # A row that differs from the mean by rounding alone must not be blown up.
    return unit_rows(vectors - removed[:, None] * mean, shortest=0.05)


@dataclass(frozen=True, slots=True)
class Clusters:
    """What a method finds: a membership weight for each result and cluster, 0 for non-members."""

    space: Space
    weights: Reals
    # From 0 to 1: how far the results were taken for different things that share the query as a name.
    namesakes: float = 0
