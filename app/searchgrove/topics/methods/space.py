"""The vector space that soft k-means works in."""

from dataclasses import dataclass

import numpy as np

from searchgrove.text.arrays import Indices, Reals
from searchgrove.text.matrix import Matrix


@dataclass(frozen=True, slots=True)
class Space:
    """A result's vector is its weighted terms followed by its meaning, a dense part that `classic` leaves empty."""

    terms: Matrix
    meanings: Reals
    stem_of_column: Indices

    def __len__(self) -> int:
        return self.terms.shape[0]

    def rows(self, rows: Indices) -> "Space":
        return Space(self.terms.rows(rows), self.meanings[rows], self.stem_of_column)

    def sums(self, weights: Reals) -> Reals:
        """For each column of `weights` (results by clusters), the weighted sum of the vectors."""
        return np.hstack([self.terms.sums(weights), weights.T.astype(np.float32) @ self.meanings])

    def similarities(self, vectors: Reals) -> Reals:
        """Results by vectors: dot products, which are cosines where both have length 1."""
        width = self.terms.shape[1]
        return self.terms.times(vectors[:, :width].T) + self.meanings @ vectors[:, width:].T

    def pairwise(self) -> Reals:
        terms = self.terms.without_empty_columns().dense()
        return terms @ terms.T + self.meanings @ self.meanings.T

    def squared_lengths(self) -> Reals:
        squares: Reals = self.terms.lengths() ** 2 + np.einsum("ij,ij->i", self.meanings, self.meanings)
        return squares


@dataclass(frozen=True, slots=True)
class Clusters:
    """What a method finds: a membership weight for each result and cluster, 0 for non-members."""

    space: Space
    weights: Reals
