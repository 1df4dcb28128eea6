"""The papers' method, unchanged."""

import numpy as np

from searchgrove.text.arrays import Reals
from searchgrove.text.matrix import weighted
from searchgrove.topics.corpus import Corpus
from searchgrove.topics.kmeans import follow_neighbours, soft_kmeans
from searchgrove.topics.space import Clusters, Space

DEFAULT_CLUSTERS = 6


def classic_space(corpus: Corpus) -> Space:
    """The document-term matrix without the terms of a single document, in rows of length 1."""
    shared = corpus.counts.document_frequencies() > 1
    matrix = weighted(corpus.counts.columns(shared), corpus.options.weighting).with_unit_rows()
    return Space(matrix, np.zeros((matrix.shape[0], 0), np.float32), np.flatnonzero(shared))


def first_centroids(space: Space, clusters: int, way: str, seed: int) -> Reals:
    weights = np.zeros((len(space), clusters), np.float32)
    if way == "random":
        # A result with no index term would start a cluster that nothing can join.
        usable = np.random.default_rng(seed).permutation(np.flatnonzero(space.terms.lengths()))[:clusters]
        weights[usable, np.arange(len(usable))] = 1
    else:
        weights[np.arange(len(space)), np.arange(len(space)) * clusters // max(len(space), 1)] = 1
    return space.centroids(weights)


def cluster_classic(corpus: Corpus) -> Clusters:
    options = corpus.options
    space = classic_space(corpus)
    clusters = min(options.clusters or DEFAULT_CLUSTERS, len(space))
    centroids = first_centroids(space, clusters, options.centroids, options.seed)
    return Clusters(space, follow_neighbours(space, soft_kmeans(space, centroids, options.delta, options.closeness)))
