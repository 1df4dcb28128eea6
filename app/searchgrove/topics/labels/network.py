"""The small network that scores a phrase as a group's label. tests/benchmarks/fit_labels.py fits it."""

import json
from collections.abc import Mapping
from functools import cache

import numpy as np

import searchgrove_resources
from searchgrove.text.arrays import Reals

FILE = searchgrove_resources.FOLDER / "tables" / "label_network.json"


def label_scores(traits: Mapping[str, Reals]) -> Reals:
    """For each candidate, the log odds that a reader finds it a good label. `traits` has a value for each, by name."""
    names, weights, biases, outputs = _network()
    units = weights @ np.array([traits[name] for name in names], np.float32) + biases[:, None]
    # The first unit is linear, and the others are rectified.
    np.maximum(units[1:], 0, out=units[1:])
    scores: Reals = outputs @ units
    return scores


@cache
def _network() -> tuple[list[str], Reals, Reals, Reals]:
    """The traits' names, the weights (units by traits), and each unit's bias and share in the score."""
    stored = json.loads(FILE.read_bytes())
    weights = np.array([*stored["weights"].values()], np.float32).T.copy()
    return (
        [*stored["weights"]],
        weights,
        np.array(stored["biases"], np.float32),
        np.array(stored["outputs"], np.float32),
    )
