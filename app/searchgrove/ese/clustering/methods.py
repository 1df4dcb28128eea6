"""The two methods behind one interface, for the analysis and for the experiments."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from searchgrove.ese.clustering.auto import GraphClustering, mean_similarities, memberships
from searchgrove.ese.clustering.learnt_similarity import LearntSimilarity
from searchgrove.ese.clustering.naming import Namer
from searchgrove.ese.clustering.similarity import PaperSimilarity, shrunk_rows
from searchgrove.ese.clustering.wise import NOWHERE, wise_clusters
from searchgrove.ese.features.counts import Counts
from searchgrove.ese.features.interfaces import Collection
from searchgrove.ese.model import PAPER_WEIGHTS, Weights
from searchgrove.text.arrays import Indices, Reals
from searchgrove.text.terms import numbered


class Clusterer:
    """A method made ready for one collection of at least one interface."""

    def __init__(self, method: str, collection: Collection, counts: Counts) -> None:
        self.method, self.collection, self.counts = method, collection, counts
        self._measure = (PaperSimilarity if method == "wise" else LearntSimilarity)(collection, counts)
        self.default_weights = (
            self._measure.learnt_weights if isinstance(self._measure, LearntSimilarity) else PAPER_WEIGHTS
        )
        # LT, VT, PT and RT, weighted as the method weighs them.
        self.vectors = self._measure.vectors
        self.similarity = self._measure.matrix

    @cached_property
    def namer(self) -> Namer:
        labels, values, terms = (
            getattr(self.default_weights, name) * shrunk_rows(self.vectors[name], 0.1)
            for name in ("labels", "values", "terms")
        )
        return Namer(csr_array(labels + values + terms), self.counts)

    def cluster(
        self, similarity: Reals, weights: Weights, seeds: Mapping[int, str], count: int | None = None
    ) -> tuple[Indices, list[str]]:
        """Each interface's cluster or NOWHERE, and the seeded domains, which are the first clusters.

        Further clusters are found where `count` asks for more, or where the seeds name fewer than two domains.
        """
        domains, numbers = numbered(seeds.values())
        fixed = dict(zip(seeds, numbers.tolist(), strict=True))
        enough = len(domains) >= (count or 2)
        if isinstance(self._measure, PaperSimilarity):
            more = {} if enough else self._typical(similarity, self._completed(similarity, fixed, count), len(domains))
            return wise_clusters(similarity, fixed | more), domains
        if enough:
            assignments = GraphClustering(similarity).from_seeds(
                fixed, self._measure.similarity_to_names(domains, weights)
            )
        else:
            assignments = self._completed(similarity, fixed, count)
        assignments[[row for row in self._measure.wordless if row not in fixed]] = NOWHERE
        return assignments, domains

    def _completed(self, similarity: Reals, seeds: Mapping[int, int], count: int | None) -> Indices:
        """Find clusters freely, and give each domain the one that holds its first seed, unless another has it."""
        clustering = GraphClustering(similarity)
        if not seeds:
            return clustering.without_seeds(count)
        # While seeds are being added, the clusters that were found freely stay, if they are as many as asked for.
        assignments = clustering.without_seeds(None)
        if count and assignments.max() + 1 != count:
            assignments = clustering.without_seeds(count)
        numbers: dict[int, int] = {}
        for seed, domain in seeds.items():
            if domain not in numbers.values():
                numbers.setdefault(int(assignments[seed]), domain)
        free = [cluster for cluster in range(assignments.max() + 1) if cluster not in numbers]
        numbers |= {cluster: number for number, cluster in enumerate(free, max(seeds.values()) + 1)}
        return clustering.k_means(np.array([numbers[cluster] for cluster in assignments.tolist()]), seeds)

    @staticmethod
    def _typical(similarity: Reals, assignments: Indices, first: int) -> dict[int, int]:
        """The most central interface of each cluster from `first` on, as its seed."""
        members = memberships(assignments, assignments.max() + 1)
        central = ((mean_similarities(similarity, members) + 1) * members).argmax(axis=0)
        return {
            int(seed): number for number, seed in enumerate(central[first:][members.sum(axis=0)[first:] > 0], first)
        }

    def best_seeds(self, domains: Mapping[str, Sequence[int]]) -> dict[str, list[int]]:
        """Each domain's interfaces in the order that an analyst would pick them: devoted, and typical of the domain."""
        similarity, interfaces = self.similarity(self.default_weights), self.collection.interfaces
        ranked = {}
        for domain, rows in domains.items():
            unfit = [interfaces[row].type != "devoted" for row in rows]
            ranked[domain] = [rows[place] for place in np.lexsort((-similarity[np.ix_(rows, rows)].sum(axis=1), unfit))]
        return ranked
