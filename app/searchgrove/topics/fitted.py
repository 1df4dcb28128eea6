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
    salience={
        "count": 0.794,
        "title": 0.42,
        "near_query": 0.499,
        "share": 0.239,
        "single": -0.554,
        "short": -0.266,
        "boilerplate": -0.777,
        "vague": -0.607,
        "sites": 0.729,
        "cohesion": 0.381,
    },
    meaning_salience=0.53,
    meaning_weight=0.225,
    meaning_centring=0.408,
    cut=0.205,
    size_power=0.567,
)
DEEP = replace(AUTO, cut=0.292, size_power=0.584, sentence_weight=0.607, sentence_centring=0.47)

# A phrase's score as a label is the sum of its traits times these.
LABEL_WEIGHTS = {
    "coverage": 1.92,
    "precision": 0.4,
    "typicality": 0.91,
    "words": 1.73,
    "with_query": 1.11,
    "sites": 1.11,
    "vague": -1.5,
    "number": -0.66,
    "kind": 0.97,
    "in_titles": 0.41,
    "cut_off": -0.3,
    "no_noun": -2,
    "capitals": 0.74,
    "defining": 1.62,
}
