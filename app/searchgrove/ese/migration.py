"""Recovering the clusters of a version 1 project.

That format stored no clusters, only the one interface that carried each name. They are found again as its release found
them, by the pages' own words and without trades, and then kept.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from searchgrove.ese.analysis import Analyser
from searchgrove.ese.clustering.auto import GraphClustering
from searchgrove.ese.clustering.learnt_similarity import LearntSimilarity
from searchgrove.ese.clustering.methods import Clusterer, seeded_guess
from searchgrove.ese.clustering.naming import distinct_name
from searchgrove.ese.clustering.wise import NOWHERE
from searchgrove.ese.model import Cancelled, Weights, other_label
from searchgrove.ese.project import MarkResolver, Names, Project
from searchgrove.text.arrays import Indices, Reals, unit_rows
from searchgrove.text.spelling import fold
from searchgrove.text.stemming import stem_words
from searchgrove.text.terms import numbered
from searchgrove.text.threads import one_thread
from searchgrove.text.word_vectors import meaning_rows, rarities_at, vectors_at, word_vectors
from searchgrove.text.words import folded_words
from searchgrove.topics.metrics import adjusted_rand

_MEANING = 0.15
# That release's word vectors are gone. They knew only the commoner words, so several such vocabularies are tried.
_RAREST = (0.7, 0.8, 0.85, 0.9, 1.0)


@one_thread()
def with_released_clusters(project: Project, names: Names, cancelled: Cancelled) -> Project:
    """The project with the clusters that it showed, kept. `names` has an interface for each named cluster."""
    every_page = tuple(replace(page, no_shop="", true_url=page.file) for page in project.pages)
    clusterer = Analyser().analyse(replace(project, pages=every_page), cancelled=cancelled).clusterer
    if clusterer is None:
        return project
    interfaces = clusterer.collection.interfaces
    resolver = MarkResolver(project, interfaces)
    seeds = resolver.resolve(project.seeds)
    if clusterer.method == "auto":
        seeds |= {index: name for index, name in resolver.resolve(project.moves).items() if name in seeds.values()}
    domains = numbered(seeds.values())[0]
    named = {index: name for index, name in resolver.resolve(names).items() if name not in domains}
    assignments = _released_assignments(clusterer, seeds, list(named), project)
    labels = dict(enumerate(domains))
    for index, name in named.items():
        labels.setdefault(int(assignments[index]), name)
    found = {each: np.flatnonzero(assignments == each).tolist() for each in sorted({*assignments.tolist()} - {NOWHERE})}
    for number, naming in zip(found, clusterer.namer.describe(list(found.values())), strict=True):
        if number not in labels:
            labels[number] = distinct_name(naming.label, [*labels.values(), *project.moves.values(), other_label()])
    kept = {interfaces[index].key: labels[number] for number, members in found.items() for index in members}
    return replace(project, kept=kept)


def _released_assignments(
    clusterer: Clusterer, seeds: Mapping[int, str], carriers: Sequence[int], project: Project
) -> Indices:
    """The likeliest clustering. `carriers` are the interfaces that carried names, each in a cluster of its own."""
    domains, numbers = numbered(seeds.values())
    count, weights = project.options.clusters, project.weights
    fixed, enough = dict(zip(seeds, numbers.tolist(), strict=True)), len(domains) >= (count or 2)
    if clusterer.method == "wise":
        similarity = clusterer.similarity(weights or clusterer.default_weights)
        return clusterer.wise(similarity, fixed, None if enough else _completed(similarity, fixed, count))
    candidates = []
    for rarest in _RAREST:
        meanings = _meanings(clusterer, weights or clusterer.default_weights, rarest)
        measure = LearntSimilarity(clusterer.collection, clusterer.counts, [(_MEANING, meanings)])
        similarity = measure.matrix(weights or measure.learnt_weights)
        if enough:
            named = [unit_rows(word_vectors(folded_words(each.replace("_", " ")))).sum(axis=0) for each in domains]
            candidates.append(GraphClustering(similarity).from_seeds(fixed, meanings @ unit_rows(np.array(named)).T))
        else:
            candidates.append(_completed(similarity, fixed, count))

    def likelihood(candidate: Indices) -> tuple[int, float]:
        agreement = sum(adjusted_rand(list(zip(candidate.tolist(), each.tolist(), strict=True))) for each in candidates)
        return len(set(candidate[carriers].tolist())), agreement

    assignments = max(candidates, key=likelihood)
    if not enough:
        _part_carriers(assignments, carriers, similarity)
    assignments[[row for row in clusterer.wordless if row not in fixed]] = NOWHERE
    return assignments


def _part_carriers(assignments: Indices, carriers: Sequence[int], similarity: Reals) -> None:
    """Split each cluster that holds several names, so that none is lost."""
    for cluster in set(assignments[carriers].tolist()):
        members = np.flatnonzero(assignments == cluster)
        own = members.searchsorted([each for each in carriers if assignments[each] == cluster]).tolist()
        if len(own) > 1:
            within = similarity[np.ix_(members, members)]
            parts = GraphClustering(within).k_means(
                within[own].argmax(axis=0), {row: part for part, row in enumerate(own)}
            )
            assignments[members] = np.where(parts == 0, cluster, assignments.max() + parts)


def _completed(similarity: Reals, seeds: Mapping[int, int], count: int | None) -> Indices:
    clustering = GraphClustering(similarity)
    if not seeds:
        return clustering.without_seeds(count, balance=0)
    assignments = clustering.without_seeds(None)
    if count and assignments.max() + 1 != count:
        assignments = clustering.without_seeds(count, balance=0)
    return clustering.k_means(*seeded_guess(assignments, seeds))


def _meanings(clusterer: Clusterer, weights: Weights, rarest: float) -> Reals:
    """Interfaces × dimensions: the centred sum of the English vectors of all its words."""
    words = sum(getattr(weights, name) * clusterer.vectors[name] for name in ("labels", "values", "terms"))
    folded = list(map(fold, clusterer.counts.spellings))
    rows = meaning_rows(folded, stem_words(folded, "en", "standard"), "en")
    known = np.flatnonzero((rows >= 0) & (rarities_at(rows) < rarest) & [word.isascii() for word in folded])
    points = unit_rows(csr_array(words)[:, known] @ unit_rows(vectors_at(rows[known])))
    return unit_rows(points - points.mean(axis=0)) * points.any(axis=1, keepdims=True)
