"""The paper's genetic search for the five weights."""

import random
from collections.abc import Callable, Sequence
from functools import cache

from searchgrove.ese.model import Cancelled, Progress, Stopped, Weights

POPULATION = GENERATIONS = 30
UPPER_BOUNDS = Weights(0.3, 1.5, 1.0, 1.0, 1.0)
_UNITS = Weights(0.01, 0.02, 0.02, 0.02, 0.02)
_CROSSOVER, _MUTATION, _PASS_MARK = 0.75, 0.1, 0.85
# Beside the weights in use, these stand for the paper's five good first candidates: rows of its Table 3.
_GOOD = (
    Weights(0.12, 1.40, 0.81, 0.42, 0.83),
    Weights(0.03, 1.48, 0.83, 0.28, 0.98),
    Weights(0.18, 1.34, 0.69, 0.37, 0.60),
    Weights(0.10, 0.93, 0.78, 0.30, 0.95),
)

Measures = tuple[float, float, float]


def search_weights(
    measure: Callable[[Weights], Measures], start: Weights, seed: int, progress: Progress, cancelled: Cancelled
) -> Weights:
    """The weights with the best F in any generation. `measure` gives precision, recall and F."""
    rng = random.Random(seed)

    @cache
    def measured(weights: Weights) -> Measures:
        if cancelled():
            raise Stopped
        return measure(weights) if any(weights) else (0.0, 0.0, 0.0)

    population = [start, *_GOOD]
    population += [
        Weights(*(round(rng.uniform(0, bound), 2) for bound in UPPER_BOUNDS))
        for _ in range(POPULATION - len(population))
    ]
    best = max(population, key=lambda each: measured(each)[2])
    for generation in range(GENERATIONS):
        parents = rng.choices(population, fitness(list(map(measured, population))), k=POPULATION)
        population = [
            child for pair in zip(parents[::2], parents[1::2], strict=True) for child in _children(*pair, rng)
        ]
        best = max([best, *population], key=lambda each: measured(each)[2])
        progress(generation + 1, GENERATIONS)
    return best


def fitness(measures: Sequence[Measures]) -> list[float]:
    """Each candidate's share of the wheel of fortune. Where none passes 85%, plain F keeps the search moving."""
    shares = [each[2] if min(each) > _PASS_MARK else 0.0 for each in measures]
    if not any(shares):
        shares = [each[2] or 1e-9 for each in measures]
    return [share / sum(shares) for share in shares]


def _children(first: Weights, second: Weights, rng: random.Random) -> list[Weights]:
    children = [first, second]
    if rng.random() < _CROSSOVER:
        children = [Weights(*map(rng.choice, zip(first, second, strict=True))) for _ in children]
    return [_mutated(child, rng) if rng.random() < _MUTATION else child for child in children]


def _mutated(weights: Weights, rng: random.Random) -> Weights:
    moved = (weight + rng.choice((-unit, unit)) for weight, unit in zip(weights, _UNITS, strict=True))
    return Weights(*(round(min(max(weight, 0), bound), 2) for weight, bound in zip(moved, UPPER_BOUNDS, strict=True)))
