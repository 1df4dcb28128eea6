"""Finding the weights that best reproduce the known domains."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from searchgrove.ese.analysis import Analysis
from searchgrove.ese.clustering.methods import Clusterer
from searchgrove.ese.clustering.wise import NOWHERE
from searchgrove.ese.evaluation.genetic import Measures, search_weights
from searchgrove.ese.evaluation.scores import score, weighted_measures
from searchgrove.ese.model import Cancelled, EseError, Progress, Scores, Weights, ignore_progress, never
from searchgrove.text.arrays import Indices
from searchgrove.text.threads import one_thread
from searchgrove.translation import tr


@dataclass(frozen=True, slots=True)
class Tuning:
    """The scores are those of seeded clustering without corrections, on the very pages that the search saw."""

    weights: Weights
    scores: Scores
    before: Scores


class Trial:
    """A labelled collection, clustered from seeds under whatever weights are asked for."""

    def __init__(
        self, clusterer: Clusterer, labels: Mapping[int, str], seeds: Mapping[int, str], seeds_each: int = 1
    ) -> None:
        """A domain with fewer than `seeds_each` seeds gets its most typical devoted interfaces as seeds."""
        self.clusterer, self.labels, self._given = clusterer, labels, seeds
        self.seeds = dict(seeds)
        for domain, rows in clusterer.best_seeds(self.by_domain()).items():
            lacking = seeds_each - list(seeds.values()).count(domain)
            self.seeds |= dict.fromkeys([row for row in rows if row not in seeds][: max(lacking, 0)], domain)

    @classmethod
    def of(cls, analysis: Analysis) -> "Trial":
        if analysis.clusterer is None or len(set(analysis.labels.values())) < 2:
            raise EseError(tr("This needs pages whose domain is known, from at least two domains."))
        return cls(analysis.clusterer, analysis.labels, analysis.seeds)

    def by_domain(self) -> dict[str, list[int]]:
        rows = defaultdict(list)
        for row, domain in self.labels.items():
            rows[domain].append(row)
        return dict(sorted(rows.items()))

    def part(self, rows: Sequence[int]) -> "Trial":
        """These interfaces as a collection of their own, with term weights from them alone."""
        whole = self.clusterer

        def renumbered(names: Mapping[int, str]) -> dict[int, str]:
            return {place: names[row] for place, row in enumerate(rows) if row in names}

        clusterer = Clusterer(whole.method, whole.collection.take(rows), whole.counts.take(rows))
        return Trial(clusterer, renumbered(self.labels), renumbered(self._given))

    def with_seeds_each(self, count: int) -> "Trial":
        return Trial(self.clusterer, self.labels, {}, count)

    def pairs(self, homes: Indices, domains: Sequence[str]) -> list[tuple[str, str]]:
        found = homes.tolist()
        return [
            (domain, domains[found[row]] if NOWHERE < found[row] < len(domains) else "")
            for row, domain in self.labels.items()
        ]

    def outcome(self, weights: Weights) -> list[tuple[str, str]]:
        return self.pairs(*self.clusterer.cluster(self.clusterer.similarity(weights), weights, self.seeds))

    def measure(self, weights: Weights) -> Measures:
        return weighted_measures(self.outcome(weights))

    def scores(self, weights: Weights) -> Scores:
        return score(self.outcome(weights), sorted(set(self.seeds.values())), seeded=True)


@one_thread()
def tune(analysis: Analysis, *, progress: Progress = ignore_progress, cancelled: Cancelled = never) -> Tuning:
    """The genetic search, starting from the weights in use. It returns those where nothing is better."""
    trial = Trial.of(analysis)
    weights = search_weights(trial.measure, analysis.weights, analysis.project.options.random_seed, progress, cancelled)
    return Tuning(weights, trial.scores(weights), trial.scores(analysis.weights))
