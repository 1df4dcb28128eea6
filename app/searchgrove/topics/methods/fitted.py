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
        "count": 0.813,
        "title": 0.425,
        "share": 0.233,
        "single": -0.511,
        "short": -0.112,
        "boilerplate": -0.715,
        "vague": -0.628,
        "sites": 0.693,
    },
    meaning_salience=0.691,
    meaning_weight=0.219,
    meaning_centring=0.408,
    cut=0.244,
    size_power=0.511,
)
DEEP = replace(AUTO, cut=0.291, size_power=0.47, sentence_weight=0.555, sentence_centring=0.45)

# A phrase's score as a label is the sum of its traits times these.
LABEL_WEIGHTS = {
    "coverage": 1.62,
    "precision": 0.4,
    "typicality": 1.2,
    "words": 1.85,
    "with_query": 1.07,
    "sites": 0.96,
    "vague": -1.5,
    "number": -0.67,
    "kind": 1.09,
    "in_titles": 0.62,
    "cut_off": -0.3,
    "no_noun": -2.0,
    "capitals": 0.58,
    "defining": 1.55,
}
