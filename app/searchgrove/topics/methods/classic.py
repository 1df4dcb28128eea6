"""The papers' method, unchanged."""

from collections.abc import Sequence

import numpy as np

from searchgrove.text.arrays import Reals, best_first
from searchgrove.text.matrix import weighted
from searchgrove.topics.corpus import Corpus
from searchgrove.topics.labels.naming import KEY_TERMS, Naming, name_by_phrases
from searchgrove.topics.labels.scoring import Choice, Labeller
from searchgrove.topics.labels.spelling import capitalised
from searchgrove.topics.methods.kmeans import Rules, follow_neighbours, soft_kmeans
from searchgrove.topics.methods.space import Clusters, Space

DEFAULT_CLUSTERS = 6
# The share of a cluster's results that must have a phrase for it to be the label.
_FREQUENT = 0.2
_LABEL_TERMS = 3


def classic_space(corpus: Corpus) -> Space:
    """The document-term matrix without the terms of a single document, in rows of length 1."""
    shared = corpus.counts.document_frequencies() > 1
    matrix = weighted(corpus.counts.columns(shared), corpus.options.weighting).with_unit_rows()
    return Space(matrix, np.zeros((matrix.shape[0], 0), np.float32), np.flatnonzero(shared))


def first_members(space: Space, clusters: int, way: str, seed: int) -> Reals:
    """The results whose means are the first centroids."""
    weights = np.zeros((len(space), clusters), np.float32)
    if way == "random":
        # A result with no index term would start a cluster that nothing can join.
        usable = np.random.default_rng(seed).permutation(np.flatnonzero(space.terms.lengths()))[:clusters]
        weights[usable, np.arange(len(usable))] = 1
    else:
        weights[np.arange(len(space)), np.arange(len(space)) * clusters // max(len(space), 1)] = 1
    return weights


def cluster_classic(corpus: Corpus) -> Clusters:
    options = corpus.options
    space = classic_space(corpus)
    clusters = min(options.clusters or DEFAULT_CLUSTERS, len(space))
    start = first_members(space, clusters, options.centroids, options.seed)
    return Clusters(space, follow_neighbours(space, soft_kmeans(space, start, Rules(options.delta, options.closeness))))


def name_classic(
    labeller: Labeller, shortlists: Sequence[Sequence[Choice]], clusters: Clusters, avoid: Sequence[str]
) -> list[Naming | None]:
    """A cluster's most frequent phrase, else its centroid's heaviest terms. Those terms are its key terms."""
    phrases, members = labeller.phrases, clusters.weights > 0
    single = phrases.stems[:, 1] < 0
    frequent = [
        [choice for choice in shortlist if not single[choice.phrase] and choice.holders >= _FREQUENT * size]
        for shortlist, size in zip(shortlists, members.sum(axis=0), strict=True)
    ]
    by_phrase = name_by_phrases(labeller, frequent, members, avoid)
    taken = [*avoid, *(naming.label for naming in by_phrase if naming)]
    said = {stem for label in taken for stem in labeller.gist_of(label)}
    usable = np.flatnonzero(single & labeller.traits.fit)
    stems = phrases.stems[usable, 0]
    centroids = clusters.space.sums(clusters.weights)[:, np.searchsorted(clusters.space.stem_of_column, stems)]
    namings: list[Naming | None] = []
    for naming, centroid, theirs in zip(by_phrase, centroids, members.T, strict=True):
        heaviest = [i for i in best_first(centroid, KEY_TERMS) if theirs[phrases.holders.columns_of(usable[i])].any()]
        terms = {stems[i]: labeller.spell(usable[i], theirs) for i in heaviest}
        new = [stem for stem in terms if stem not in said][:_LABEL_TERMS]
        if not naming and new:
            naming = Naming(capitalised(", ".join(terms[stem] for stem in new)), ())
            said.add(new[0])
        namings.append(naming and Naming(naming.label, tuple(terms.values())))
    return namings
