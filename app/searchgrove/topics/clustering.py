"""A result list in, a tree of labelled topics out."""

from collections.abc import Sequence

import numpy as np

from searchgrove.model import Member, ResultList, Topic, TopicTree
from searchgrove.options import Options
from searchgrove.text.arrays import Reals
from searchgrove.topics.classic import cluster_classic
from searchgrove.topics.corpus import Corpus
from searchgrove.topics.labels import Labeller
from searchgrove.translation import tr


def find_topics(listing: ResultList, options: Options, *, avoid: Sequence[str] = ()) -> TopicTree:
    """No label repeats one in `avoid`."""
    corpus = Corpus(listing, options)
    weights = cluster_classic(corpus).weights
    weights = weights[:, weights.any(axis=0)]
    topics = _topics(corpus, weights[:, np.argsort(-weights.sum(axis=0))], avoid)
    if left := np.flatnonzero(~weights.any(axis=1)).tolist():
        topics.append(other_topics(left))
    return TopicTree(listing.query, listing.results, tuple(topics), options.method, corpus.terms.language)


def describe_groups(
    listing: ResultList, groups: Sequence[Sequence[int]], options: Options, *, avoid: Sequence[str] = ()
) -> list[Topic]:
    """A labelled topic for each group of results."""
    weights = np.zeros((len(listing.results), len(groups)))
    for column, group in enumerate(groups):
        weights[list(group), column] = 1
    return _topics(Corpus(listing, options), weights, avoid)


def other_topics(results: Sequence[int]) -> Topic:
    """The leftover topic, cluster N+1."""
    members = tuple(Member(result, 0.0) for result in results)
    return Topic(tr("Other topics"), tr("Results that fit none of the topics."), members, other=True)


def _topics(corpus: Corpus, weights: Reals, avoid: Sequence[str]) -> list[Topic]:
    return [
        Topic(
            naming.label,
            ", ".join(naming.terms),
            tuple(Member(i, round(float(column[i]), 4)) for i in np.flatnonzero(column).tolist()),
            terms=naming.terms,
        )
        for naming, column in zip(Labeller(corpus).name(weights > 0, avoid), weights.T, strict=True)
    ]
