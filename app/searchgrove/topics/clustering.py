"""A result list in, a tree of labelled topics out."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from searchgrove.model import Member, ResultList, Topic, TopicTree
from searchgrove.options import Options
from searchgrove.options.topics import LANGUAGES
from searchgrove.text.arrays import Reals, best_first
from searchgrove.text.threads import one_thread
from searchgrove.topics.corpus import Corpus
from searchgrove.topics.labels.naming import Naming, name_by_phrases, name_by_typical_results
from searchgrove.topics.labels.scoring import Choice, Labeller
from searchgrove.topics.labels.spelling import capitalised, describing_line
from searchgrove.topics.labels.subtopics import subtopics_of
from searchgrove.topics.methods.auto import cluster_auto
from searchgrove.topics.methods.classic import cluster_classic, name_classic
from searchgrove.topics.methods.sentence_model import MODEL_LANGUAGE
from searchgrove.topics.methods.space import Clusters
from searchgrove.translation import tr

_DESCRIBED_BY = 3
_INHERITED_TERMS = 2
_TOO_LARGE_TO_DROP = 10


@one_thread()
def find_topics(listing: ResultList, options: Options, *, avoid: Sequence[str] = ()) -> TopicTree:
    """No label repeats one in `avoid`."""
    corpus = Corpus(listing, options)
    method, notes = method_for(corpus), listing.notes
    if method != options.method:
        language = tr(LANGUAGES[corpus.terms.language])
        notes += (
            tr("The sentence model knows only English, so auto sorted this list ({language}).", language=language),
        )
    topics = topics_of(corpus, find_clusters(corpus), avoid)
    return TopicTree(listing.query, listing.results, tuple(topics), method, corpus.terms.language, notes)


@one_thread()
def describe_groups(
    listing: ResultList, groups: Sequence[Sequence[int]], options: Options, *, avoid: Sequence[str] = ()
) -> list[Topic]:
    """A labelled topic for each group of results, in the same order. No group may be empty."""
    weights = np.zeros((len(listing.results), len(groups)), np.float32)
    for column, group in enumerate(groups):
        weights[list(group), column] = 1
    labeller = Labeller(Corpus(listing, replace(options, method="auto", clusters=None)))
    namings = name_by_phrases(labeller, labeller.shortlists(weights > 0), weights > 0, avoid)
    named = _all_named(labeller.corpus, namings, weights, avoid)
    return [_topic(labeller.corpus, naming, column) for naming, column in zip(named, weights.T, strict=True)]


def other_topics(results: Sequence[int]) -> Topic:
    """The leftover topic, cluster N+1."""
    members = tuple(Member(result, 0.0) for result in results)
    return Topic(tr("Other topics"), tr("Results that fit none of the topics."), members, other=True)


def method_for(corpus: Corpus) -> str:
    method = corpus.options.method
    return "auto" if method == "deep" and corpus.terms.language != MODEL_LANGUAGE else method


def find_clusters(corpus: Corpus) -> Clusters:
    method = method_for(corpus)
    return in_order(cluster_classic(corpus) if method == "classic" else cluster_auto(corpus, deep=method == "deep"))


def in_order(clusters: Clusters) -> Clusters:
    """Larger clusters first, then those whose members weigh more; without empty ones and copies."""
    weights = clusters.weights
    sizes = np.count_nonzero(weights, axis=0)
    distinct: dict[bytes, int] = {}
    for column in np.lexsort((-weights.sum(axis=0), -sizes))[: np.count_nonzero(sizes)].tolist():
        distinct.setdefault((weights[:, column] > 0).tobytes(), column)
    return Clusters(clusters.space, weights[:, list(distinct.values())])


def topics_of(corpus: Corpus, clusters: Clusters, avoid: Sequence[str] = ()) -> list[Topic]:
    classic, weights = corpus.options.method == "classic", clusters.weights
    labeller = Labeller(corpus)
    shortlists = labeller.shortlists(weights > 0)
    if classic:
        namings = name_classic(labeller, shortlists, clusters, avoid)
    else:
        namings = name_by_phrases(labeller, shortlists, weights > 0, avoid)
    if not classic and not corpus.options.clusters:
        # A few results that share no phrase of their own are no topic that a reader would recognise.
        sizes = np.count_nonzero(weights, axis=0)
        kept = [column for column, naming in enumerate(namings) if naming or sizes[column] >= _TOO_LARGE_TO_DROP]
        namings, shortlists, weights = [namings[i] for i in kept], [shortlists[i] for i in kept], weights[:, kept]
    named = _all_named(corpus, namings, weights, avoid)
    topics = [
        _topic(corpus, naming, column, () if classic else _subtopics(labeller, naming, shortlist, column))
        for naming, shortlist, column in zip(named, shortlists, weights.T.copy(), strict=True)
    ]
    left = np.flatnonzero(~weights.any(axis=1)).tolist()
    return [*topics, other_topics(left)] if left else topics


def _all_named(corpus: Corpus, namings: Sequence[Naming | None], weights: Reals, avoid: Sequence[str]) -> list[Naming]:
    taken = [*avoid, *(naming.label for naming in namings if naming)]
    named = []
    for naming, column in zip(namings, weights.T, strict=True):
        named.append(naming or name_by_typical_results(corpus, column, taken))
        taken.append(named[-1].label)
    return named


def _subtopics(labeller: Labeller, parent: Naming, shortlist: Sequence[Choice], weights: Reals) -> list[Topic]:
    subtopics = []
    for head, members in subtopics_of(labeller, weights > 0, shortlist, parent.gist):
        phrase = labeller.spell(head.phrase, members)
        terms = tuple(dict.fromkeys((phrase, *parent.terms[:_INHERITED_TERMS])))
        subtopics.append(_topic(labeller.corpus, Naming(capitalised(phrase), terms), weights * members))
    return subtopics


def _topic(corpus: Corpus, naming: Naming, weights: Reals, subtopics: Sequence[Topic] = ()) -> Topic:
    (members,) = (weights > 0).nonzero()
    theirs = weights[members].astype(float)
    typical = members[best_first(theirs, min(_DESCRIBED_BY, (len(members) + 3) // 4))]
    return Topic(
        naming.label,
        describing_line([corpus.results[i] for i in typical.tolist()], naming.terms),
        tuple(map(Member, members.tolist(), np.maximum(theirs.round(4), 0.0001).tolist())),
        tuple(subtopics),
        terms=naming.terms,
    )
