"""The clustering of `auto`: a first guess from the neighbour graph, settled by k-means."""

from collections.abc import Mapping

import numpy as np

from searchgrove.ese.clustering.neighbours import neighbour_graph
from searchgrove.text.arrays import Indices, Reals, unit_rows

_SPREAD, _SPREAD_STEPS = 0.85, 20
# How much a domain's name counts beside the likeness to its members.
_NAME = 0.1
# Keeps a name that is near nothing, such as "group 2", from acting as a seed.
_NAME_DOUBT = 0.3
_MOST_ROUNDS = 12
_TRIED_COUNTS = (*range(2, 12), 12, 14, 16, 19, 22, 26, 30, 35, 40)
# Above 1, modularity prefers smaller clusters.
_RESOLUTION = 2
_SPARE_AXES, _LARGEST_EXACT = 20, 800
# Cutting finer and merging back keeps a large domain whole and a small one apart; the best outcome is kept.
_FINER = (1, 1.25, 1.5, 2)


class Grouping:
    def __init__(self, similarity: Reals) -> None:
        self._similarity = similarity
        self._graph = neighbour_graph(similarity)

    def from_seeds(self, seeds: Mapping[int, int], likeness_to_names: Reals) -> Indices:
        """`seeds` maps interfaces to clusters 0 to K-1. Those nearest to a domain's name act as a second seed."""
        sources = np.maximum(likeness_to_names, 0) ** 4 * (likeness_to_names == likeness_to_names.max(axis=1)[:, None])
        sources /= sources.sum(axis=0) + _NAME_DOUBT
        sources[list(seeds), list(seeds.values())] += 1
        reached = sources
        for _ in range(_SPREAD_STEPS):
            reached = _SPREAD * (self._graph @ reached) + sources
        homes = (reached / np.sqrt(reached.sum(axis=0))).argmax(axis=1)
        return self.settled(homes, seeds, _NAME * likeness_to_names)

    def without_seeds(self, count: int | None) -> Indices:
        """Clusters numbered from 0. With no count, a fine cut is merged back for as long as that pays."""
        from scipy.cluster.hierarchy import fcluster, linkage

        size = len(self._similarity)
        if size <= (count or 3):
            return np.arange(size) if count else np.zeros(size, np.intp)
        tree = linkage(self._diffusion_points((count or _SPARE_AXES) + _SPARE_AXES), "ward")

        def cut(parts: int) -> Indices:
            return _renumbered(fcluster(tree, parts, "maxclust"))

        if count:
            finer = sorted({min(round(count * factor), size) for factor in _FINER})
            outcomes = [self.settled(self._merged(self.settled(cut(parts)), count)) for parts in finer]
        else:
            fine = self.settled(
                max((cut(parts) for parts in _TRIED_COUNTS if parts <= size // 2), key=self._modularity)
            )
            merged = [self._merged(fine, parts) for parts in range(fine.max() + 1, 1, -1)] or [fine]
            outcomes = list(map(self.settled, sorted(merged, key=self._silhouette)[-len(_FINER) :]))
        return max(outcomes, key=self._silhouette)

    def settled(self, homes: Indices, fixed: Mapping[int, int] | None = None, bias: Reals | float = 0) -> Indices:
        """Spherical k-means in which no interface votes for itself."""
        rows, clusters = list(fixed or {}), list((fixed or {}).values())
        homes[rows] = clusters
        count, before = homes.max() + 1, homes
        own = self._similarity.diagonal()[:, None]
        for _ in range(_MOST_ROUNDS):
            members = memberships(homes, count)
            sums = self._similarity @ members
            lengths = (sums * members).sum(axis=0) - members * (2 * sums - own)
            votes = sums - members * own
            moved = (votes / np.sqrt(np.maximum(lengths, 1e-3)) + bias).argmax(axis=1)
            moved[rows] = clusters
            while (emptied := np.bincount(moved, minlength=count)[homes] == 0).any():
                moved[emptied] = homes[emptied]
            if (moved == homes).all() or (moved == before).all():
                break
            before, homes = homes, moved
        return homes

    def _diffusion_points(self, axes: int) -> Reals:
        """Interfaces lie close where short walks on the graph lead from one to the other."""
        size = len(self._similarity)
        if size <= _LARGEST_EXACT:
            strengths, points = np.linalg.eigh(self._graph.toarray())
        else:
            # Subspace iteration: Lanczos stalls on the repeated eigenvalues of a graph in several pieces.
            basis = np.random.default_rng(0).standard_normal((size, 2 * axes), np.float32)
            for step in range(60):
                basis = basis + self._graph @ basis
                basis = np.linalg.qr(basis).Q if step % 5 == 4 else basis
            strengths, mixes = np.linalg.eigh(basis.T @ (self._graph @ basis))
            points = basis @ mixes
        return unit_rows(points[:, -axes:] * np.maximum(strengths[-axes:], 0) ** 4)

    def _merged(self, homes: Indices, count: int) -> Indices:
        """Join the most similar clusters until `count` are left."""
        members = memberships(homes, homes.max() + 1)
        sums, sizes = members.T @ self._similarity @ members, members.sum(axis=0)
        into, alive = np.arange(len(sizes)), np.ones(len(sizes), bool)
        for _ in range(len(sizes) - count):
            means = np.where(np.triu(np.outer(alive, alive), 1), sums / np.outer(sizes, sizes), -1)
            kept, joined = divmod(int(means.argmax()), len(sizes))
            sums[kept] += sums[joined]
            sums[:, kept] += sums[:, joined]
            sizes[kept] += sizes[joined]
            into[into == joined], alive[joined] = kept, False
        return _renumbered(into[homes])

    def _modularity(self, homes: Indices) -> float:
        members = memberships(homes, homes.max() + 1)
        links = members.T @ (self._graph @ members)
        links /= links.sum()
        return float(links.trace() - _RESOLUTION * (links.sum(axis=0) ** 2).sum())

    def _silhouette(self, homes: Indices) -> float:
        members = memberships(homes, homes.max() + 1)
        means = mean_similarities(self._similarity, members)
        own, other = (means * members).sum(axis=1), (means * (1 - members)).max(axis=1)
        return float(((own - other) / np.maximum(1 - np.minimum(own, other), 1e-6)).mean())


def memberships(homes: Indices, count: int) -> Reals:
    """Interfaces by clusters: 1 where it is a member."""
    members: Reals = (homes[:, None] == np.arange(count)).astype(np.float32)
    return members


def mean_similarities(similarity: Reals, members: Reals) -> Reals:
    """Each interface's mean similarity to each cluster's other members."""
    means: Reals = (similarity @ members - members * similarity.diagonal()[:, None]) / np.maximum(
        members.sum(axis=0) - members, 1
    )
    return means


def _renumbered(homes: Indices) -> Indices:
    return np.unique(homes, return_inverse=True)[1]
