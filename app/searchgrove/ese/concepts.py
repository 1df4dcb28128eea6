"""Assigning clusters to concepts by their tf*icf centroids (the paper's section 5)."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from searchgrove.ese.features import Counts
from searchgrove.ese.model import Weights
from searchgrove.ese.similarity import cosines, document_frequencies, image_similarities, scaled_columns

Groups = Sequence[Sequence[int]]


def nearest_concepts(counts: Counts, clusters: Groups, examples: Groups, weights: Weights) -> list[int | None]:
    """For each cluster, the concept (by its group of examples) that formula (1) finds most similar.

    None where a cluster shares no term with any concept: its number of images alone is no reason.
    """
    groups = [*clusters, *examples]
    means = averaging(groups, len(counts.images))
    by_terms = sum(
        weight * cosines(centroids(vectors, means))
        for weight, vectors in zip(weights[1:], counts.vectors(), strict=True)
    )
    across = np.s_[: len(clusters), len(clusters) :]
    similarity = (by_terms + weights.images * image_similarities(means @ counts.images))[across]
    related = np.asarray(by_terms)[across].sum(axis=1) > 0
    return [int(row.argmax()) if some else None for row, some in zip(similarity, related, strict=True)]


def averaging(groups: Groups, rows: int) -> csr_array:
    """The matrix whose product with a matrix of `rows` rows gives each group's mean row."""
    sizes = np.array([len(group) for group in groups], np.intp)
    members = np.array([member for group in groups for member in group], np.intp)
    group = np.repeat(np.arange(len(groups)), sizes)
    return csr_array(((1 / sizes[group]).astype(np.float32), (group, members)), shape=(len(groups), rows))


def centroids(counts: csr_array, means: csr_array) -> csr_array:
    """Each group's mean of (0.5 + 0.5 * tf / max_tf) * log(N / cf). Concepts count among the N clusters."""
    if not counts.nnz:
        return csr_array(means @ counts)
    most = np.repeat(counts.max(axis=1).toarray().ravel(), np.diff(counts.indptr))
    augmented = csr_array((0.5 + 0.5 * counts.data / most, counts.indices, counts.indptr), shape=counts.shape)
    mean = csr_array(means @ augmented)
    return scaled_columns(mean, np.log(means.shape[0] / np.maximum(document_frequencies(mean), 1)))
