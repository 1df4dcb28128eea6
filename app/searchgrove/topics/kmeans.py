"""The papers' soft k-means, which every method ends in."""

import numpy as np

from searchgrove.text.arrays import Indices, Reals
from searchgrove.topics.space import Space

MOST_ROUNDS = 30
# Rounds end when the weights change by less than this share.
_SETTLED = 0.001
# Bounds the neighbour search on very long lists, where it looks among an even sample of the placed results.
_MOST_PAIRS = 40_000_000
_BLOCK = 4_000_000


def assign(similarities: Reals, delta: float, closeness: float) -> Reals:
    """Keep, as membership weights, the similarities above δ that are close to the result's best."""
    best = similarities.max(axis=1, initial=0, keepdims=True)
    return np.where((similarities > delta) & (similarities >= closeness * best), np.minimum(similarities, 1), 0)


def soft_kmeans(space: Space, centroids: Reals, delta: float, closeness: float, rounds: int = MOST_ROUNDS) -> Reals:
    """Membership weights, results by clusters, from centroids of length 1."""
    weights = assign(space.similarities(centroids), delta, closeness)
    for _ in range(rounds - 1):
        before, weights = weights, assign(space.similarities(space.centroids(weights)), delta, closeness)
        if np.abs(weights - before).sum() <= _SETTLED * before.sum():
            break
    return weights


def follow_neighbours(space: Space, weights: Reals, least: float = 0) -> Reals:
    """An unplaced result takes its nearest placed neighbour's weights times their similarity, if above `least`."""
    placed = weights.any(axis=1)
    unplaced, neighbours = np.flatnonzero(~placed), np.flatnonzero(placed)
    if not len(unplaced) or not len(neighbours):
        return weights
    neighbours = neighbours[:: 1 + len(unplaced) * len(neighbours) // _MOST_PAIRS]
    nearest, similarity = _nearest(space.rows(unplaced), space.rows(neighbours))
    followed = weights.copy()
    followed[unplaced] = weights[neighbours[nearest]] * np.where(similarity > least, similarity, 0)[:, None]
    return followed


def _nearest(these: Space, others: Space) -> tuple[Indices, Reals]:
    nearest, similarity = np.zeros(len(these), np.intp), np.zeros(len(these), np.float32)
    by_term = others.terms.transposed()
    step = max(_BLOCK // len(others), 1)
    for first in range(0, len(these), step):
        block = these.rows(np.arange(first, min(first + step, len(these))))
        similarities = block.terms.times_sparse(by_term) + block.meanings @ others.meanings.T
        nearest[first : first + step] = similarities.argmax(axis=1)
        similarity[first : first + step] = similarities.max(axis=1)
    return nearest, similarity
