"""The graph that joins each interface to those most like it."""

import numpy as np
from scipy.sparse import csr_array, diags_array

from searchgrove.text.arrays import Indices, Reals

_BLOCK_ROWS = 512


def nearest(similarity: Reals) -> Indices:
    """For each row, its nearest others: more of them in a larger collection."""
    size = len(similarity)
    count = max(min(round(0.65 * size**0.5), 30, size - 1), 1)
    neighbours = np.empty((size, count), np.intp)
    for first in range(0, size, _BLOCK_ROWS):
        block = similarity[first : first + _BLOCK_ROWS].copy()
        np.fill_diagonal(block[:, first:], -1)
        neighbours[first : first + _BLOCK_ROWS] = np.argpartition(block, -count, axis=1)[:, -count:]
    return neighbours


def neighbour_graph(similarity: Reals) -> csr_array:
    """Symmetric, with each edge divided by the root of its ends' degrees."""
    neighbours = nearest(similarity)
    nearness = np.maximum(np.take_along_axis(similarity, neighbours, 1), 1e-4)
    starts = np.arange(len(similarity) + 1) * neighbours.shape[1]
    graph = csr_array((nearness.ravel(), neighbours.ravel(), starts), similarity.shape)
    graph = graph + graph.T
    scale = diags_array(graph.sum(axis=1) ** -0.5)
    return csr_array(scale @ graph @ scale)
