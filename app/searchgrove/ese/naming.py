"""What is typical of a cluster, and a name for one that no seed names."""

from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np
from scipy.sparse import csr_array

from searchgrove.ese.concepts import Groups, averaging
from searchgrove.ese.methods import Clusterer
from searchgrove.ese.model import Interface, Weights
from searchgrove.ese.similarity import shrunk_rows
from searchgrove.text.arrays import best_first
from searchgrove.text.languages import word_list
from searchgrove.text.spelling import fold
from searchgrove.translation import tr

_TYPICAL = 8
_WORDS_IN_NAME = 3


def typical_terms(clusterer: Clusterer, groups: Groups, weights: Weights) -> list[tuple[str, ...]]:
    """For each group, the words that weigh much in many of its members and little elsewhere."""
    labels, values, _, terms = clusterer.vectors
    pooled = shrunk_rows(
        csr_array(
            weights.labels * shrunk_rows(labels)
            + weights.values * shrunk_rows(values)
            + weights.terms * shrunk_rows(terms)
        )
    )
    means = averaging(groups, pooled.shape[0])
    heavy, common = csr_array(means @ pooled), csr_array(means @ pooled.sign())
    own = csr_array(heavy.multiply(common.sqrt()))
    anywhere = own.sum(axis=0)
    dull = word_list("words/boilerplate") | word_list("words/vague")
    typical = []
    for first, last in zip(own.indptr[:-1], own.indptr[1:], strict=True):
        columns, scores = own.indices[first:last], own.data[first:last]
        best = columns[best_first(scores * np.sqrt(scores / np.maximum(anywhere[columns], 1e-12)), 3 * _TYPICAL)]
        words = (clusterer.counts.spellings[column].lower() for column in best)
        typical.append(tuple(word for word in words if fold(word) not in dull)[:_TYPICAL])
    return typical


def typical_fields(members: Sequence[Interface]) -> tuple[str, ...]:
    """The labels that most members' forms have."""
    uses = Counter(
        label for each in members for label in dict.fromkeys(field.label.capitalize() for field in each.fields) if label
    )
    return tuple(label for label, count in uses.most_common(_TYPICAL) if count >= min(2, len(members)))


def name_from(terms: Sequence[str], taken: Collection[str]) -> str:
    """A name that no other cluster has."""
    name = ", ".join(terms[:_WORDS_IN_NAME]).capitalize() or tr("Cluster")
    return next(
        each
        for number in range(1, len(taken) + 2)
        if (each := name if number == 1 else f"{name} {number}") not in taken
    )
