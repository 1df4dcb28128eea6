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
        "count": 0.746,
        "title": 0.35,
        "share": 0.278,
        "single": -0.559,
        "short": -0.291,
        "boilerplate": -0.851,
        "vague": -0.63,
        "sites": 0.695,
    },
    meaning_salience=0.563,
    meaning_weight=0.222,
    meaning_centring=0.451,
    cut=0.225,
    size_power=0.599,
)
DEEP = replace(AUTO, cut=0.29, size_power=0.571, sentence_weight=0.528, sentence_centring=0.432)

# A phrase's score as a label is the sum of its traits times these.
LABEL_WEIGHTS = {
    "coverage": 1.74,
    "precision": 0.4,
    "typicality": 0.96,
    "words": 1.64,
    "with_query": 1.16,
    "sites": 1.15,
    "vague": -1.5,
    "number": -0.59,
    "kind": 1.08,
    "in_titles": 0.52,
    "cut_off": -0.3,
    "no_noun": -2.0,
    "capitals": 0.37,
    "defining": 1.44,
}
