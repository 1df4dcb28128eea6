"""The papers' soft k-means, which every method ends in."""

from dataclasses import dataclass

import numpy as np

from searchgrove.text.arrays import Indices, Reals
from searchgrove.topics.methods.space import Space

_EMPTY = 1e-5
# Beyond this size a cluster gains no more from its size, or the largest would swallow a long list.
_LARGE = 40
# Rounds end when the weights change by less than this share.
_SETTLED = 0.001
# Bounds the neighbour search on very long lists, where it looks among an even sample of the placed results.
_MOST_PAIRS = 40_000_000
_BLOCK = 4_000_000


@dataclass(frozen=True, slots=True)
class Rules:
    """How results join clusters. The defaults are the papers'."""

    delta: float
    closeness: float
    rounds: int = 30
    # Compare a result with its cluster as it would be without it, or it resembles any small cluster that holds it.
    leave_out: bool = False
    # Weights are scaled by the cluster's size to this power: a result more likely belongs where more results do.
    size_power: float = 0


def soft_kmeans(space: Space, start: Reals, rules: Rules) -> Reals:
    """Membership weights, results by clusters. The first centroids are the means of the columns of `start`."""
    own = space.squared_lengths()[:, None] if rules.leave_out else None
    shares, weights = start, np.zeros_like(start)
    for _ in range(rules.rounds):
        cosines = _cosines(space, shares, own)
        similarities = np.minimum(cosines, 1) * (cosines > rules.delta)
        sizes = np.minimum(shares.sum(axis=0), _LARGE)
        scores = similarities * (sizes / sizes.max(initial=_EMPTY)) ** rules.size_power
        # Without a size power the two tests are one. With it, a small cluster still gets the results most like it.
        joins = (_of_best(similarities) >= rules.closeness) | (_of_best(scores) >= rules.closeness)
        before, weights = weights, scores * joins
        if np.abs(weights - before).sum() <= _SETTLED * before.sum():
            break
        shares = _of_best(weights) if rules.size_power else weights
    return weights


def _of_best(values: Reals) -> Reals:
    shares: Reals = values / values.max(axis=1, initial=1e-12, keepdims=True)
    return shares


def _cosines(space: Space, shares: Reals, own: Reals | None) -> Reals:
    """Each result against each centroid; given the results' squared lengths, against the centroid of the others."""
    sums = space.sums(shares)
    dots, squares = space.similarities(sums), np.einsum("ij,ij->i", sums, sums)
    if own is not None:
        squares = squares - shares * (2 * dots - shares * own)
        dots = dots - shares * own
    cosines: Reals = np.where(squares > _EMPTY, dots, 0) / np.sqrt(np.maximum(squares, _EMPTY))
    return cosines


def follow_neighbours(space: Space, weights: Reals) -> Reals:
    """An unplaced result takes its nearest placed neighbour's weights times their similarity."""
    placed = weights.any(axis=1)
    unplaced, neighbours = np.flatnonzero(~placed), np.flatnonzero(placed)
    if not len(unplaced) or not len(neighbours):
        return weights
    neighbours = neighbours[:: 1 + len(unplaced) * len(neighbours) // _MOST_PAIRS]
    nearest, similarity = _nearest(space.rows(unplaced), space.rows(neighbours))
    followed = weights.copy()
    followed[unplaced] = weights[neighbours[nearest]] * similarity[:, None]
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
