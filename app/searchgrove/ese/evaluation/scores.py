"""How well clusters match known domains."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from searchgrove.ese.model import Scores
from searchgrove.topics.metrics import adjusted_rand


class Measures(NamedTuple):
    precision: float = 0.0
    recall: float = 0.0
    f: float = 0.0


def weighted_measures(pairs: Sequence[tuple[str, str]]) -> Measures:
    """Precision, recall and F, each domain weighing as its size. A pair is the true domain and the assigned one."""
    wanted, assigned = Counter(domain for domain, _ in pairs), Counter(given for _, given in pairs)
    right = Counter(domain for domain, given in pairs if domain == given)
    if not right:
        return Measures()
    precision = sum(wanted[domain] * hits / assigned[domain] for domain, hits in right.items()) / len(pairs)
    recall = right.total() / len(pairs)
    return Measures(precision, recall, 2 * precision * recall / (precision + recall))


def score(pairs: Sequence[tuple[str, str]], clusters: Sequence[str], seeded: bool) -> Scores:
    """Score pairs of a true domain and a cluster's label, which is "" for none.

    Seeded clusters answer for the domain that names them. Others are matched one to one (the Hungarian method).
    """
    from scipy.optimize import linear_sum_assignment

    domains = sorted({domain for domain, _ in pairs})
    columns = [*clusters, *{given for _, given in pairs if not given}]
    seen = Counter(pairs)
    confusion = np.array([[seen[domain, column] for column in columns] for domain in domains])
    meaning = {label: label for label in clusters if seeded and label in domains}
    rows = [row for row, domain in enumerate(domains) if domain not in meaning]
    free = [column for column, label in enumerate(clusters) if label not in meaning]
    for row, column in zip(*linear_sum_assignment(confusion[np.ix_(rows, free)], maximize=True), strict=True):
        meaning[clusters[free[column]]] = domains[rows[row]]
    precision, recall, f = weighted_measures([(domain, meaning.get(given, "")) for domain, given in pairs])
    ari = adjusted_rand([(domain, given or alone) for alone, (domain, given) in enumerate(pairs)])
    table = tuple(map(tuple, confusion.tolist()))
    return Scores(precision, recall, f, ari, tuple(domains), tuple(columns), table)
