"""A result list in, a tree of labelled topics out."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Protocol

import numpy as np

from searchgrove.model import ResultList, Topic, TopicTree
from searchgrove.options import Options
from searchgrove.options.methods import METHODS
from searchgrove.options.topics import LANGUAGES
from searchgrove.text.threads import one_thread
from searchgrove.topics.branches import Branch, other_topics, weights_of
from searchgrove.topics.corpus import Corpus
from searchgrove.topics.hierarchy import TreeBuilder
from searchgrove.topics.methods import auto
from searchgrove.topics.methods.sentence_model import MODEL_LANGUAGE
from searchgrove.topics.methods.space import Clusters
from searchgrove.translation import tr


class MethodModule(Protocol):
    """What the module of each method in `options.methods.METHODS` has."""

    def find_clusters(self, corpus: Corpus) -> Clusters: ...

    def build_tree(self, corpus: Corpus, clusters: Clusters, avoid: Sequence[str]) -> list[Branch]: ...


@dataclass(frozen=True, slots=True)
class Stages:
    """What each stage of the work on a list gave."""

    method: str  # the one that was really used
    corpus: Corpus
    clusters: Clusters
    branches: list[Branch]


@one_thread()
def find_topics(listing: ResultList, options: Options, *, avoid: Sequence[str] = ()) -> TopicTree:
    """Sort a list into topics. No label repeats one in `avoid`."""
    stages = run_method(listing, options, avoid)
    language, notes = stages.corpus.terms.language, listing.notes
    if stages.method != options.method:
        name = tr(LANGUAGES[language])
        notes += (tr("The sentence model knows only English, so auto sorted this list ({language}).", language=name),)
    topics = [branch.topic(stages.corpus) for branch in stages.branches]
    if left := np.flatnonzero(~weights_of(stages.branches, len(listing.results)).any(axis=1)).tolist():
        topics.append(other_topics(left))
    return TopicTree(listing.query, listing.results, tuple(topics), stages.method, language, notes)


def run_method(listing: ResultList, options: Options, avoid: Sequence[str] = ()) -> Stages:
    method = METHODS[options.method]
    corpus = Corpus(listing, options, method)
    name = method.quick if method.quick and corpus.terms.language != MODEL_LANGUAGE else options.method
    module: MethodModule = import_module(f"searchgrove.topics.methods.{name}")
    clusters = module.find_clusters(corpus)
    return Stages(name, corpus, clusters, module.build_tree(corpus, clusters, avoid))


@one_thread()
def describe_groups(
    listing: ResultList, groups: Sequence[Sequence[int]], options: Options, *, avoid: Sequence[str] = ()
) -> list[Topic]:
    """A labelled topic for each group of results, in the same order. No group may be empty."""
    corpus = Corpus(listing, options)
    branches = [Branch(np.unique(group), np.ones(len(set(group)), np.float32)) for group in groups]
    TreeBuilder(corpus, auto.as_clusters(corpus, weights_of(branches, len(listing.results))), avoid).name(branches)
    return [branch.topic(corpus) for branch in branches]
