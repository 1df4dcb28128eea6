"""From the method's clusters to those the analyst sees: named, merged by concept, and corrected."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from searchgrove.ese.clustering.auto import mean_similarities, memberships
from searchgrove.ese.clustering.concepts import nearest_concepts
from searchgrove.ese.clustering.methods import Clusterer
from searchgrove.ese.clustering.naming import distinct_name, typical_fields
from searchgrove.ese.clustering.wise import NOWHERE
from searchgrove.ese.features.counts import Counts
from searchgrove.ese.model import Cluster, Placement, Weights
from searchgrove.text.arrays import Reals
from searchgrove.topics.labels.naming import Naming
from searchgrove.translation import tr


@dataclass
class _Group:
    members: set[int] = field(default_factory=set)
    concept: tuple[str, ...] = ()
    merged: tuple[str, ...] = ()


class ClusterBuilder:
    def __init__(
        self,
        clusterer: Clusterer,
        similarity: Reals,
        weights: Weights,
        seeds: Mapping[int, str],
        moves: Mapping[int, str],
    ) -> None:
        self._clusterer, self._similarity, self._weights = clusterer, similarity, weights
        self._seeds, self._moves = seeds, moves
        self._groups: dict[str, _Group] = {}
        self._namings: dict[frozenset[int], Naming] = {}
        self.notes: list[str] = []

    def find_clusters(self, count: int | None, names: Mapping[int, str]) -> None:
        """Run the method and label its clusters. `names` names those that hold certain interfaces."""
        seeds = dict(self._seeds)
        if self._clusterer.method == "auto":
            # An interface that was moved to a seeded domain is one more example of it.
            seeds |= {index: name for index, name in self._moves.items() if name in self._seeds.values()}
        assignments, domains = self._clusterer.cluster(self._similarity, self._weights, seeds, count)
        if self._clusterer.method == "wise" and assignments.max() >= len(domains):
            self.notes.append(
                tr("WISE-Cluster needs a seed for each cluster, so typical interfaces were taken as seeds.")
            )
        labels = dict(enumerate(domains))
        for number, domain in enumerate(domains):
            if number not in assignments:
                self.notes.append(tr("The cluster {domain} was discarded: nothing joined its seed.", domain=domain))
        for index, name in names.items():
            if assignments[index] != NOWHERE and name not in domains:
                labels.setdefault(int(assignments[index]), name)
        found = {
            number: set(np.flatnonzero(assignments == number).tolist())
            for number in np.unique(assignments[assignments != NOWHERE]).tolist()
        }
        for number, naming in zip(found, self._described(list(found.values())), strict=True):
            if number not in labels:
                labels[number] = distinct_name(naming.label, labels.values())
            self._groups.setdefault(labels[number], _Group()).members |= found[number]

    def merge_by_concept(self, counts: Counts, examples: Mapping[tuple[str, ...], Sequence[int]]) -> None:
        paths = list(examples)
        members = [sorted(group.members) for group in self._groups.values()]
        nearest = nearest_concepts(counts, members, list(examples.values()), self._weights, self._clusterer.method)
        found = list(zip(self._groups.items(), nearest, strict=True))
        self._groups = {label: group for (label, group), concept in found if concept is None}
        for (label, group), concept in found:
            if concept is not None:
                path = paths[concept]
                name = path[-1] if sum(other[-1] == path[-1] for other in paths) == 1 else " / ".join(path)
                joint = self._groups.setdefault(name, _Group())
                joint.members |= group.members
                joint.concept, joint.merged = path, (*joint.merged, label)

    def finish(self) -> tuple[tuple[Cluster, ...], tuple[Placement | None, ...]]:
        """Apply the analyst's moves. The largest cluster comes first."""
        for index, name in self._moves.items():
            for group in self._groups.values():
                group.members.discard(index)
            concepts = (label for label, group in self._groups.items() if name in group.merged)
            self._groups.setdefault(name if name in self._groups else next(concepts, name), _Group()).members.add(index)
        groups = sorted(
            (each for each in self._groups.items() if each[1].members),
            key=lambda each: (-len(each[1].members), each[0]),
        )
        assignments = np.full(len(self._similarity), NOWHERE)
        for number, (_, group) in enumerate(groups):
            assignments[list(group.members)] = number
        means = mean_similarities(self._similarity, memberships(assignments, len(groups)))
        interfaces = self._clusterer.collection.interfaces
        typical = self._described([group.members for _, group in groups])
        clusters = []
        for number, ((label, group), naming) in enumerate(zip(groups, typical, strict=True)):
            members = tuple(sorted(sorted(group.members), key=(-means[:, number]).tolist().__getitem__))
            fields = typical_fields([interfaces[index] for index in members])
            clusters.append(Cluster(label, members, fields, naming.terms, group.concept, group.merged))
        return tuple(clusters), tuple(
            self._placement(index, cluster, means[index].tolist()) for index, cluster in enumerate(assignments.tolist())
        )

    def _described(self, groups: Sequence[set[int]]) -> list[Naming]:
        keys = list(map(frozenset, groups))
        if self._namings.keys() != set(keys):
            self._namings = dict(zip(keys, self._clusterer.namer.describe(groups), strict=True))
        return [self._namings[key] for key in keys]

    def _placement(self, index: int, cluster: int, means: list[float]) -> Placement | None:
        if cluster == NOWHERE:
            return None
        runner_up = max((other for other in range(len(means)) if other != cluster), key=means.__getitem__, default=None)
        return Placement(
            cluster,
            means[cluster],
            runner_up,
            0.0 if runner_up is None else means[runner_up],
            "corrected" if index in self._moves else "seed" if index in self._seeds else "found",
        )
