"""WISE-Cluster's two steps: seeded preliminary clustering, then refinement."""

from collections.abc import Mapping

import numpy as np

from searchgrove.text.arrays import Indices, Reals

NOWHERE = -1


class _Clusters:
    """Clusters × interfaces sums of similarity, kept up to date as interfaces move."""

    def __init__(self, similarity: Reals, count: int) -> None:
        self._similarity = similarity
        self.assignments: Indices = np.full(len(similarity), NOWHERE)
        self.sums = np.zeros((count, len(similarity)))
        self.sizes = np.zeros(count)
        self._pair_sums = np.zeros(count)

    def add(self, interface: int, cluster: int) -> None:
        self._pair_sums[cluster] += self.sums[cluster, interface]
        self._count(interface, cluster, 1)
        self.assignments[interface] = cluster

    def remove(self, interface: int) -> None:
        cluster = self.assignments[interface]
        self._pair_sums[cluster] -= self.sums[cluster, interface]
        self._count(interface, cluster, -1)
        self.assignments[interface] = NOWHERE

    def _count(self, interface: int, cluster: int, sign: int) -> None:
        to_others = self.sums[cluster, interface]
        self.sums[cluster] += self._similarity[interface] if sign > 0 else -self._similarity[interface]
        self.sums[cluster, interface] = to_others
        self.sizes[cluster] += sign

    def nearest(self, interface: int) -> int:
        """The cluster whose other members it resembles most on average; its own, on a tie."""
        means = self.sums[:, interface] / self.sizes
        best, own = int(means.argmax()), int(self.assignments[interface])
        return own if own != NOWHERE and self.fit(interface) >= means[best] else best

    def fit(self, interface: int) -> float:
        own = self.assignments[interface]
        return float(self.sums[own, interface] / max(self.sizes[own] - 1, 1))

    def average(self, cluster: int) -> float:
        """AS: the mean similarity of all pairs in the cluster."""
        size = self.sizes[cluster]
        return float(self._pair_sums[cluster] / (size * (size - 1) / 2)) if size > 1 else 0.0


def preliminary(similarity: Reals, seeds: Mapping[int, int]) -> Indices:
    """Each interface's cluster. `seeds` maps interfaces to clusters 0 to K-1; a discarded seed is NOWHERE."""
    clusters = _Clusters(similarity, max(seeds.values()) + 1)
    for seed, cluster in seeds.items():
        clusters.add(seed, cluster)
    seeded = clusters.sizes.copy()
    # The paper leaves the order open. With the clearest cases first, the order of the pages does not matter.
    for interface in np.argsort(-similarity[list(seeds)].max(axis=0), kind="stable").tolist():
        if interface not in seeds:
            clusters.add(interface, clusters.nearest(interface))
    grew = clusters.sizes > seeded
    return np.where(grew[clusters.assignments], clusters.assignments, NOWHERE) if grew.any() else clusters.assignments


def refined(similarity: Reals, assignments: Indices, seeds: Mapping[int, int]) -> Indices:
    """Move the interfaces that fit worse than their cluster's average, until the averages stop rising. Seeds stay."""
    placed = np.flatnonzero(assignments != NOWHERE)
    numbers, start = np.unique(assignments[placed], return_inverse=True)
    clusters = _Clusters(similarity, len(numbers))
    for interface, cluster in zip(placed.tolist(), start.tolist(), strict=True):
        clusters.add(interface, cluster)
    total = -np.inf
    while (reached := sum(map(clusters.average, range(len(numbers))))) > total + 1e-9:
        total = reached
        for cluster in range(len(numbers)):
            for interface in np.flatnonzero(clusters.assignments == cluster).tolist():
                unfitting = interface not in seeds and clusters.fit(interface) < clusters.average(cluster)
                if unfitting and (better := clusters.nearest(interface)) != cluster:
                    clusters.remove(interface)
                    clusters.add(interface, better)
    return np.where(assignments == NOWHERE, NOWHERE, numbers[clusters.assignments])


def wise_clusters(similarity: Reals, seeds: Mapping[int, int]) -> Indices:
    return refined(similarity, preliminary(similarity, seeds), seeds)
