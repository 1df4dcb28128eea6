"""The clusters that release 0.1.0 showed for a project, with their names."""

import re
from collections import Counter
from collections.abc import Collection, Mapping

import numpy as np
from scipy.sparse import csr_array

from searchgrove.ese.clustering.auto import GraphClustering
from searchgrove.ese.clustering.learnt_similarity import FULL_WEIGHTS, MOST_WORDS, LearntSimilarity, blended
from searchgrove.ese.clustering.methods import Clusterer, naming_terms, seeded_guess
from searchgrove.ese.clustering.naming import distinct_name
from searchgrove.ese.clustering.similarity import commonest_columns
from searchgrove.ese.clustering.wise import NOWHERE
from searchgrove.ese.migration.features import released_clusterer
from searchgrove.ese.migration.vectors import ReleasedTrades, ReleasedVectors
from searchgrove.ese.model import Cancelled, Weights, other_label
from searchgrove.ese.project import MarkResolver, Names, Project
from searchgrove.text.arrays import Flags, Indices, Reals, best_first, unit_rows
from searchgrove.text.terms import numbered
from searchgrove.text.threads import one_thread
from searchgrove.text.words import folded_words

_MEANING, _NAME_WEIGHT = 0.15, 0.1
# A name that the release made of a cluster's own words took them from among this many of the heaviest.
_OWN_WORDS = 60
# What told two clusters of one name apart.
_NUMBER = re.compile(r" \d+$")


@one_thread()
def released_clusters(project: Project, names: Names, cancelled: Cancelled) -> Names:
    """Each interface's cluster, as `Project.kept` holds it. `names` has an interface of each renamed cluster."""
    if (clusterer := released_clusterer(project, cancelled)) is None:
        return {}
    interfaces, release = clusterer.collection.interfaces, _Release(clusterer, project)
    resolver = MarkResolver(project, interfaces)
    seeds, moves = resolver.resolve(project.seeds), resolver.resolve(project.moves)
    if clusterer.method == "auto":
        seeds |= {index: name for index, name in moves.items() if name in seeds.values()}
    assignments, domains = release.assignments(seeds), numbered(seeds.values())[0]
    labels = dict(enumerate(domains))
    for index, name in resolver.resolve(names).items():
        if assignments[index] != NOWHERE and name not in domains:
            labels.setdefault(int(assignments[index]), name)
    members = {number: assignments == number for number in sorted({*assignments.tolist()} - {NOWHERE})}
    labels = release.labels(members, labels, dict.fromkeys(moves.values()))
    return {each.key: labels[at] for each, at in zip(interfaces, assignments.tolist(), strict=True) if at != NOWHERE}


class _Release:
    """The steps in which release 0.1.0 differs from today's."""

    def __init__(self, clusterer: Clusterer, project: Project) -> None:
        self._clusterer, self._project, self._vectors = clusterer, project, ReleasedVectors()
        self._default_weights = clusterer.default_weights
        if clusterer.method == "auto":
            words = {name: clusterer.vectors[name] for name in ("labels", "values", "terms")}
            pooled = csr_array(sum(getattr(FULL_WEIGHTS, name) * each for name, each in words.items()))
            kept = commonest_columns(pooled, MOST_WORDS)
            vectors = self._vectors.of([clusterer.counts.spellings[column] for column in kept])
            self._feature_meanings = {name: each[:, kept] @ vectors for name, each in words.items()}
            self._default_weights = self._measure(FULL_WEIGHTS).learnt_weights

    def _meanings(self, weights: Weights) -> Reals:
        """Interfaces × dimensions: the centred sum of the vectors of all its words."""
        points = unit_rows(blended(self._feature_meanings, weights))
        return unit_rows(points - points.mean(axis=0)) * points.any(axis=1, keepdims=True)

    def _measure(self, weights: Weights) -> LearntSimilarity:
        clusterer = self._clusterer
        return LearntSimilarity(clusterer.collection, clusterer.counts, [(_MEANING, self._meanings(weights))])

    def assignments(self, seeds: Mapping[int, str]) -> Indices:
        """Each interface's cluster or NOWHERE. The seeds' domains are the first clusters."""
        clusterer, count = self._clusterer, self._project.options.clusters
        weights = self._project.weights or self._default_weights
        domains, numbers = numbered(seeds.values())
        fixed, enough = dict(zip(seeds, numbers.tolist(), strict=True)), len(domains) >= (count or 2)
        is_wise = clusterer.method == "wise"
        similarity = clusterer.similarity(weights) if is_wise else self._measure(weights).matrix(weights)
        clustering = GraphClustering(similarity, balance=0, name_weight=_NAME_WEIGHT)
        if is_wise:
            return clusterer.wise(similarity, fixed, None if enough else _completed(clustering, fixed, count))
        if enough:
            named = [self._vectors.of(folded_words(each.replace("_", " "))).sum(axis=0) for each in domains]
            assignments = clustering.from_seeds(fixed, self._meanings(weights) @ unit_rows(np.array(named)).T)
        else:
            assignments = _completed(clustering, fixed, count)
        assignments[[row for row in clusterer.wordless if row not in fixed]] = NOWHERE
        return assignments

    def labels(
        self, members: Mapping[int, Flags], given: Mapping[int, str], targets: Collection[str]
    ) -> dict[int, str]:
        """Complete the `given` labels. `targets` are the labels that pages were moved to.

        A cluster with a trade to itself is named by it, as it was. The others were named by a labeller that is gone.
        They get today's names, unless a target is made of their words: the moved pages must still join them.
        """
        counts, labels = self._clusterer.counts, dict(given)
        weighted = naming_terms(self._clusterer.vectors, self._default_weights)
        released = ReleasedTrades(weighted, counts, self._vectors)
        trades = {number: released.of(rows) for number, rows in members.items()}
        uses = Counter(each[0] for each in trades.values() if each)
        for number, sold in trades.items():
            if number not in labels and sold and uses[sold[0]] == 1:
                labels[number] = distinct_name(", ".join(sold), labels.values())
        word_weights = {}
        for number in sorted(members.keys() - labels.keys()):
            lead = weighted[members[number]].mean(axis=0) - weighted.mean(axis=0)
            word_weights[number] = {counts.spellings[each].lower(): lead[each] for each in best_first(lead, _OWN_WORDS)}
        for target in (each for each in targets if each not in labels.values()):
            trade, _, rest = _NUMBER.sub("", target).rpartition(": ")
            words = set(rest.lower().split(", "))
            fits = {
                number: sum(own[word] for word in words)
                for number, own in word_weights.items()
                if number not in labels and "".join(trades[number][:1]) == trade and words <= own.keys()
            }
            if fits:
                labels[max(fits, key=fits.__getitem__)] = target
        namings = self._clusterer.namer.describe([np.flatnonzero(rows).tolist() for rows in members.values()])
        for number, naming in zip(members, namings, strict=True):
            if number not in labels:
                labels[number] = distinct_name(naming.label, [*labels.values(), *targets, other_label()])
        return labels


def _completed(clustering: GraphClustering, seeds: Mapping[int, int], count: int | None) -> Indices:
    """Find clusters freely, and let the seeds name some of them."""
    if not seeds:
        return clustering.without_seeds(count)
    assignments = clustering.without_seeds(None)
    if count and assignments.max() + 1 != count:
        assignments = clustering.without_seeds(count)
    return clustering.k_means(*seeded_guess(assignments, seeds))
