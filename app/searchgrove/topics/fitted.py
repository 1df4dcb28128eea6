"""Numbers fitted to labelled result lists: tests/benchmarks/fit_topics.py makes and cross-validates them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class Fit:
    salience: Mapping[str, float]  # the logarithm of a term's weight gains this much from each clue
    meaning_salience: float  # how much of that also weighs its word vector
    meaning_weight: float  # word vectors, where terms weigh 1
    meaning_centring: float
    cut: float
    size_power: float
    sentence_weight: float = 0
    sentence_centring: float = 0


AUTO = Fit(
    salience=dict(
        count=0.6,
        title=0.4,
        near_query=0.7,
        share=0.1,
        single=-0.7,
        short=-0.25,
        boilerplate=-0.5,
        vague=-0.5,
        sites=0.8,
        cohesion=0.75,
    ),
    meaning_salience=0.5,
    meaning_weight=0.2,
    meaning_centring=0.6,
    cut=0.16,
    size_power=0.5,
)
DEEP = replace(AUTO, sentence_weight=0.35, sentence_centring=0.45)
LABEL_WEIGHTS = {
    "coverage": 1.7,
    "precision": 0.4,
    "typicality": 1.5,
    "words": 1.2,
    "with_query": 0.7,
    "sites": 1.0,
    "vague": -1.5,
    "number": -0.6,
    "kind": 1.6,
    "in_titles": 0.9,
    "cut_off": -0.3,
    "verbal": -0.8,
    "capitals": 1.0,
    "defining": 1.5,
}
