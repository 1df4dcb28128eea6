"""Finding the weights that best reproduce the known domains, by the paper's genetic search."""

import random
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from searchgrove.ese.analysis import Analysis
from searchgrove.ese.clustering.methods import Clusterer
from searchgrove.ese.clustering.wise import NOWHERE
from searchgrove.ese.evaluation.scores import Measures, score, weighted_measures
from searchgrove.ese.model import Cancelled, EseError, Progress, Scores, Stopped, Weights, ignore_progress, never
from searchgrove.text.arrays import Indices
from searchgrove.text.threads import one_thread
from searchgrove.translation import tr

POPULATION = GENERATIONS = 30
UPPER_BOUNDS = Weights(images=0.3, labels=1.5, values=1.0, prices=1.0, terms=1.0)
_UNITS = Weights(images=0.01, labels=0.02, values=0.02, prices=0.02, terms=0.02)
_CROSSOVER, _MUTATION, _PASS_MARK = 0.75, 0.1, 0.85
# Beside the weights in use, these stand for the paper's five good first candidates: rows of its Table 3.
_GOOD = (
    Weights(0.12, 1.40, 0.81, 0.42, 0.83),
    Weights(0.03, 1.48, 0.83, 0.28, 0.98),
    Weights(0.18, 1.34, 0.69, 0.37, 0.60),
    Weights(0.10, 0.93, 0.78, 0.30, 0.95),
)


def search_weights(
    measure: Callable[[Weights], Measures], start: Weights, seed: int, progress: Progress, cancelled: Cancelled
) -> Weights:
    """The weights with the best F in any generation. `measure` gives precision, recall and F."""
    rng = random.Random(seed)

    @cache
    def measured(weights: Weights) -> Measures:
        if cancelled():
            raise Stopped
        return measure(weights) if any(weights) else Measures()

    population = [start, *_GOOD]
    population += [
        Weights(*(round(rng.uniform(0, bound), 2) for bound in UPPER_BOUNDS))
        for _ in range(POPULATION - len(population))
    ]
    best = max(population, key=lambda each: measured(each).f)
    for generation in range(GENERATIONS):
        parents = rng.choices(population, fitness(list(map(measured, population))), k=POPULATION)
        population = [
            child for pair in zip(parents[::2], parents[1::2], strict=True) for child in _children(*pair, rng)
        ]
        best = max([best, *population], key=lambda each: measured(each).f)
        progress(generation + 1, GENERATIONS)
    return best


def fitness(measures: Sequence[Measures]) -> list[float]:
    """Each candidate's share of the roulette wheel. Where none passes 85%, plain F keeps the search moving."""
    shares = [each.f if min(each) > _PASS_MARK else 0.0 for each in measures]
    if not any(shares):
        shares = [each.f or 1e-9 for each in measures]
    return [share / sum(shares) for share in shares]


def _children(first: Weights, second: Weights, rng: random.Random) -> list[Weights]:
    children = [first, second]
    if rng.random() < _CROSSOVER:
        children = [Weights(*map(rng.choice, zip(first, second, strict=True))) for _ in children]
    return [_mutated(child, rng) if rng.random() < _MUTATION else child for child in children]


def _mutated(weights: Weights, rng: random.Random) -> Weights:
    moved = (weight + rng.choice((-unit, unit)) for weight, unit in zip(weights, _UNITS, strict=True))
    return Weights(*(round(min(max(weight, 0), bound), 2) for weight, bound in zip(moved, UPPER_BOUNDS, strict=True)))


@dataclass(frozen=True, slots=True)
class Tuning:
    """Tuned weights, with the scores of seeded, uncorrected clustering on the very pages that the search saw."""

    weights: Weights
    scores: Scores
    before: Scores


class LabelledCollection:
    """A labelled collection, clustered from seeds under whatever weights are asked for."""

    def __init__(
        self, clusterer: Clusterer, labels: Mapping[int, str], seeds: Mapping[int, str], seeds_each: int = 1
    ) -> None:
        """Give a domain with fewer than `seeds_each` seeds its most typical devoted interfaces as seeds."""
        self.clusterer, self.labels, self._given = clusterer, labels, seeds
        self.seeds = dict(seeds)
        for domain, rows in clusterer.best_seeds(self.by_domain()).items():
            lacking = seeds_each - list(seeds.values()).count(domain)
            self.seeds |= dict.fromkeys([row for row in rows if row not in seeds][: max(lacking, 0)], domain)

    @classmethod
    def of(cls, analysis: Analysis) -> "LabelledCollection":
        if analysis.clusterer is None or len(set(analysis.labels.values())) < 2:
            raise EseError(tr("This needs pages whose domain is known, from at least two domains."))
        return cls(analysis.clusterer, analysis.labels, analysis.seeds)

    def by_domain(self) -> dict[str, list[int]]:
        rows = defaultdict(list)
        for row, domain in self.labels.items():
            rows[domain].append(row)
        return dict(sorted(rows.items()))

    def part(self, rows: Sequence[int]) -> "LabelledCollection":
        """These interfaces as a collection of their own, with term weights from them alone."""
        whole = self.clusterer

        def renumbered(names: Mapping[int, str]) -> dict[int, str]:
            return {place: names[row] for place, row in enumerate(rows) if row in names}

        clusterer = Clusterer(whole.method, whole.collection.take(rows), whole.counts.take(rows))
        return LabelledCollection(clusterer, renumbered(self.labels), renumbered(self._given))

    def with_seeds_each(self, count: int) -> "LabelledCollection":
        return LabelledCollection(self.clusterer, self.labels, {}, count)

    def pairs(self, assignments: Indices, domains: Sequence[str]) -> list[tuple[str, str]]:
        found = assignments.tolist()
        return [
            (domain, domains[found[row]] if NOWHERE < found[row] < len(domains) else "")
            for row, domain in self.labels.items()
        ]

    def outcome(self, weights: Weights) -> list[tuple[str, str]]:
        return self.pairs(*self.clusterer.cluster(self.clusterer.similarity(weights), self.seeds))

    def measure(self, weights: Weights) -> Measures:
        return weighted_measures(self.outcome(weights))

    def scores(self, weights: Weights) -> Scores:
        return score(self.outcome(weights), sorted(set(self.seeds.values())), seeded=True)


@one_thread()
def tune(analysis: Analysis, *, progress: Progress = ignore_progress, cancelled: Cancelled = never) -> Tuning:
    """The genetic search, starting from the weights in use. It returns those where nothing is better."""
    trial = LabelledCollection.of(analysis)
    weights = search_weights(trial.measure, analysis.weights, analysis.project.options.random_seed, progress, cancelled)
    return Tuning(weights, trial.scores(weights), trial.scores(analysis.weights))
