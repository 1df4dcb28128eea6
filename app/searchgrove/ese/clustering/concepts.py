"""Assigning clusters to concepts by their tf*icf centroids (the paper's section 5)."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from searchgrove.ese.clustering.similarity import cosines, document_frequencies, image_similarities, scaled_columns
from searchgrove.ese.features.counts import Counts
from searchgrove.ese.model import Weights

Groups = Sequence[Sequence[int]]
# Under auto a cluster must reach this share of the concept's best match, kept within these similarities.
_SHARE_OF_BEST, _LEAST_NEEDED, _MOST_NEEDED = 0.4, 0.05, 0.1


def nearest_concepts(
    counts: Counts, clusters: Groups, examples: Groups, weights: Weights, method: str
) -> list[int | None]:
    """For each cluster, the concept (by its group of examples) that formula (1) finds most similar.

    The paper's hierarchy has a concept for everything. One that is still being built has not, so under auto a cluster
    that is little like any concept gets None; under wise, only one that shares no term with any.
    """
    means = averaging([*clusters, *examples], len(counts.images))
    total = sum(weights) or 1
    across = np.s_[: len(clusters), len(clusters) :]
    features = {name: cosines(centroids(vectors, means))[across] for name, vectors in counts.vectors().items()}
    by_terms = np.tensordot([getattr(weights, name) for name in features], list(features.values()), 1) / total
    similarity = by_terms + weights.images / total * image_similarities(means @ counts.images)[across]
    if method == "auto":
        needed = np.clip(_SHARE_OF_BEST * by_terms.max(axis=0, initial=0), _LEAST_NEEDED, _MOST_NEEDED)
        similarity = by_terms = np.where(by_terms >= needed, similarity, 0)
    return [int(row.argmax()) if terms.any() else None for row, terms in zip(similarity, by_terms, strict=True)]


def averaging(groups: Groups, rows: int) -> csr_array:
    """Groups × rows: its product with a matrix of `rows` rows gives each group's mean row."""
    sizes = np.array([len(group) for group in groups], np.intp)
    members = np.array([member for group in groups for member in group], np.intp)
    group = np.repeat(np.arange(len(groups)), sizes)
    return csr_array(((1 / sizes[group]).astype(np.float32), (group, members)), shape=(len(groups), rows))


def centroids(counts: csr_array, means: csr_array) -> csr_array:
    """Groups × terms: the mean of (0.5 + 0.5 * tf / max_tf) * log(N / cf). Concepts count among the N clusters."""
    if not counts.nnz:
        return csr_array(means @ counts)
    most = np.repeat(counts.max(axis=1).toarray().ravel(), np.diff(counts.indptr))
    augmented = csr_array((0.5 + 0.5 * counts.data / most, counts.indices, counts.indptr), shape=counts.shape)
    mean = csr_array(means @ augmented)
    return scaled_columns(mean, np.log(means.shape[0] / np.maximum(document_frequencies(mean), 1)))
