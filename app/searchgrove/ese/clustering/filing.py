"""Filing interfaces under names that are given, or into clusters that stand. What fits none is left over."""

from collections.abc import Mapping

import numpy as np

from searchgrove.ese.clustering.auto import (
    NAME_WEIGHT,
    GraphClustering,
    cohesions,
    mean_similarities,
    memberships,
    nearest,
)
from searchgrove.text.arrays import Flags, Indices, Reals

# The cluster of the interfaces that fit no other.
OTHER = -2
# An interface fits a name if it reaches this share of the name's best fits, kept within these bounds.
_SHARE_OF_BEST, _LEAST_FIT, _SURE_FIT = 0.45, 0.12, 0.33
_BEST_FEW = 3
# A newcomer fits a cluster if it is this much as similar to the members as they are to each other, or surely similar.
_SHARE_OF_COHESION, _LEAST_SIMILARITY, _SURE_SIMILARITY = 0.55, 0.08, 0.2
_NEAREST_FEW, _FOLLOWING_ROUNDS = 2, 3


def fitting_names(similarity: Reals, fit: Reals) -> Flags:
    """Interfaces × names: whether the interface, averaged with its neighbours, fits the name."""
    neighbours = nearest(similarity)
    # The interface's own fit counts for half, or more where it has no near neighbours.
    votes = np.take_along_axis(similarity, neighbours, 1) ** 2
    own = np.maximum(votes.sum(axis=1, keepdims=True), _SURE_SIMILARITY**2)
    smoothed = (own * fit + np.einsum("in,ink->ik", votes, fit[neighbours])) / (own + votes.sum(axis=1, keepdims=True))
    best = np.sort(smoothed, axis=0)[-_BEST_FEW:].mean(axis=0)
    fitting: Flags = smoothed >= np.clip(_SHARE_OF_BEST * best, _LEAST_FIT, _SURE_FIT)
    return fitting


def like_named_seed(fits: Reals, seed_fit: float) -> Flags:
    """Which fit a name about as its seed does. All do where the name says nothing of the seed."""
    return fits >= (_SHARE_OF_BEST * seed_fit if seed_fit >= _SURE_FIT else 0)


def by_names(similarity: Reals, fit: Reals, seeds: Mapping[int, int]) -> Indices:
    """Each interface's domain or OTHER. `fit` is interfaces × domains; a domain may have seeds too."""
    fit = fit.copy()
    for seed, domain in seeds.items():
        fit[:, domain] = np.maximum(fit[:, domain], similarity[seed])
    fitting = fitting_names(similarity, fit)
    fitting[list(seeds), list(seeds.values())] = True
    assignments = np.full(len(similarity), OTHER)
    if len(rows := np.flatnonzero(fitting.any(axis=1))):
        fixed = {int(rows.searchsorted(seed)): domain for seed, domain in seeds.items()}
        first_guess = (fit + fitting)[rows].argmax(axis=1)
        assignments[rows] = GraphClustering(similarity[np.ix_(rows, rows)]).k_means(first_guess, fixed, fit[rows])
    return assignments


def file_newcomers(similarity: Reals, assignments: Indices, fit: Reals) -> Indices:
    """For every interface, the standing cluster that it would be filed into, or OTHER.

    `assignments` is negative for those in none of them, and `fit` is interfaces × clusters, by the clusters' names.
    """
    if not fit.size:
        return np.full(len(similarity), OTHER)
    means = mean_similarities(similarity, memberships(assignments, fit.shape[1]))
    needed = np.clip(_SHARE_OF_COHESION * cohesions(means, assignments), _LEAST_SIMILARITY, _SURE_SIMILARITY)
    fitting = (means >= needed) | (fit >= _SURE_FIT)
    filed = np.where(fitting.any(axis=1), ((means + NAME_WEIGHT * fit) * fitting).argmax(axis=1), OTHER)
    # Shops of a new trade come together. Those that half fit a standing cluster follow their like to OTHER.
    is_new = assignments < 0
    unsure = np.flatnonzero(is_new & (filed != OTHER) & (fit.max(axis=1) < _SURE_FIT))
    rows = similarity[unsure]
    rows[np.arange(len(unsure)), unsure] = 0
    to_cluster = _nearest_few(rows * (assignments == filed[unsure, None]))
    for _ in range(_FOLLOWING_ROUNDS):
        filed[unsure[_nearest_few(rows * (is_new & (filed == OTHER))) > to_cluster]] = OTHER
    return filed


def _nearest_few(similarities: Reals) -> Reals:
    """The sum of each row's greatest values."""
    sums: Reals = np.sort(similarities, axis=1)[:, -_NEAREST_FEW:].sum(axis=1)
    return sums
