"""Filing added results into topics that stay as they are. Those that fit nowhere form new topics.

tests/benchmarks/filing.py scores the numbers below.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from searchgrove.model import ResultList, Topic
from searchgrove.options import Options
from searchgrove.text.arrays import Flags, Reals, best_first, indicators
from searchgrove.text.threads import one_thread
from searchgrove.topics.corpus import Corpus
from searchgrove.topics.edits.kept import KeptTopic, KeptTopics
from searchgrove.topics.hierarchy import TreeBuilder
from searchgrove.topics.methods import auto, deep
from searchgrove.topics.methods.clues import gather_clues
from searchgrove.topics.methods.fitted import AUTO, DEEP, blend
from searchgrove.topics.methods.kmeans import cosines
from searchgrove.topics.methods.linkage import groups_above, joined_by_centroids
from searchgrove.topics.methods.memberships import cut_of
from searchgrove.topics.methods.sentence_model import model_state
from searchgrove.topics.methods.space import Clusters, Space

# The earlier results of a long list are represented by about so many, and no topic by fewer than the second number.
_EARLIER, _LEAST_OF_A_TOPIC = 4000, 40
# Pairs of results are compared within samples of this size.
_SAMPLE = 450
_MOST_GROUPS, _SMALLEST_GROUP, _ROUNDS = 24, 3, 2
# An earlier result is near a group if its cosine is this share of the members' mean.
_NEAR = 0.8
# A group is a new subject if its members are so many times as like each other as like any topic,
# and at most so many earlier results for each member are near it.
_DISTINCT, _PRECEDENTS = 1.35, 0.3
# It is more of an earlier topic if that topic's members have, on average, this share of the members' cosine.
_SAME = 0.6
# A topic is as close as its own centroid, or as this share of a subtopic's: a merged topic has several centres.
_BY_SUBTOPIC = 0.85
_SUBTOPIC_CLOSENESS = 0.9
# A topic whose members are unlike each other, such as "To read", takes only what is this close to them.
_LOOSE_TOPIC_COSINE = 0.35
# Members with this mean cosine tell their topic well, however few they are.
_TIGHT = 0.5
# Beyond this share of the list, a topic gains no more from its size.
_LARGE = 0.6


@dataclass(frozen=True, slots=True)
class Filing:
    # By topic id: the results that join it, with their weights.
    joined: Mapping[int, Mapping[int, float]]
    # Their members index `indices`, which index the list.
    new_topics: Sequence[Topic]
    indices: Sequence[int]


@one_thread()
def file_results(listing: ResultList, kept: KeptTopics, added: Sequence[int], options: Options) -> Filing:
    """Find each added result's topics by its cosine with their centroids, as one more round of the soft k-means would.

    Hidden topics take results too, or their subject would come back as a new topic.
    """
    indices = np.array([*added, *_representatives(kept, len(listing.results))], np.intp)
    sample = ResultList(listing.query, tuple(listing.results[index] for index in indices))
    corpus = Corpus(sample, replace(options, clusters=None))
    clues = gather_clues(corpus)
    deeply = kept.method == "deep" and model_state(options) == "ready"
    fit = blend(DEEP if deeply else AUTO, clues.namesakes, clues.abstracts)
    space = auto.space_of(corpus, clues, fit, deep.sentences_of(corpus) if deeply else None)

    topics, count = list(kept.walk()), len(added)
    shares = np.zeros((len(indices), len(topics)), np.float32)  # results by the topics of every level
    for column, topic in enumerate(topics):
        shares[:, column] = np.isin(indices, topic.members.results)
    known = cosines(space, shares, leave_out=True)[:count].max(axis=1, initial=0)
    groups = _groups_among_added(space, corpus, known, fit)
    is_new, continued = _judge_groups(space, groups, shares, known)
    # A small topic that gets many results is better known by them than by its own few.
    shares = np.maximum(shares, (groups > 0) @ continued, dtype=np.float32)

    builder = TreeBuilder(corpus, Clusters(space, groups[:, is_new], clues.namesakes), [each.label for each in topics])
    branches = builder.tree() if is_new.any() else []
    waiting = np.ones(count, bool)
    for branch in branches:
        waiting[branch.members] = False
    filer = _Filer(topics, cosines(space, shares, leave_out=True), shares, count, options, fit)
    joined = {
        topic.id: dict(zip(indices[:count][joins].tolist(), weights[joins].tolist(), strict=True))
        for topic, joins, weights in filer.place(kept.topics, waiting, top=True)
    }
    return Filing(joined, [branch.topic(corpus) for branch in branches], indices.tolist())


def _representatives(kept: KeptTopics, results: int) -> list[int]:
    """The earlier results that pass the filters, or an even sample of each topic's."""
    step = 1 + (results - len(kept.unfiled)) // _EARLIER
    chosen: set[int] = set()
    for group in (kept.leftovers(), *(topic.members.results for topic in kept.walk())):
        present = [index for index in sorted(group) if index < results]
        # One stride for all, so that a topic and its subtopics share their samples.
        even = [index for index in present if not index % step]
        chosen.update(even if len(even) >= _LEAST_OF_A_TOPIC else present[:: len(present) // _LEAST_OF_A_TOPIC or 1])
    return sorted(chosen)


def _groups_among_added(space: Space, corpus: Corpus, known: Reals, fit: Mapping[str, float]) -> Reals:
    """Results by groups: the weights of the added results that are more like each other than like any topic.

    The added results come first in `space`, and `known` has the highest cosine of each with a topic. The groups are cut
    where the whole list's would be, so that one new subject makes one group.
    """
    count, delta = len(known), corpus.options.delta * fit["delta"]
    cut = cut_of(space.rows(np.argsort(corpus.checksums, kind="stable")[:_SAMPLE]).pairwise, fit["cut"])
    misfits, added = best_first(-known, _SAMPLE), space.rows(np.arange(count))
    pairs = added.rows(misfits).pairwise
    groups = joined_by_centroids(pairs, groups_above(pairs, cut, _SMALLEST_GROUP, _MOST_GROUPS), fit["join"], 0)
    weights = indicators([misfits[group] for group in groups], count)
    for _ in range(_ROUNDS):
        alike = np.minimum(cosines(added, (weights > 0).astype(np.float32), leave_out=True), 1)
        best = np.maximum(known, alike.max(axis=1, initial=delta))
        weights = alike * ((alike >= best[:, None]) & (alike > delta))
        weights = weights[:, np.count_nonzero(weights, axis=0) >= _SMALLEST_GROUP]
    return np.pad(weights, ((0, len(space) - count), (0, 0)))


def _judge_groups(space: Space, groups: Reals, shares: Reals, known: Reals) -> tuple[Flags, Flags]:
    """Which groups are new subjects; and, groups by topics, which are more of an earlier topic."""
    count, members = len(known), (groups > 0).astype(np.float32)
    sizes, own = members.sum(axis=0), groups.sum(axis=0)
    nearness = cosines(space, members, leave_out=True)[count:] * sizes / own  # earlier results by groups
    of_topics = nearness.T @ shares[count:] / np.maximum(shares.sum(axis=0), 1)
    continued = (of_topics > _SAME) & (of_topics >= of_topics.max(axis=1, initial=0)[:, None])
    distinct = own > _DISTINCT * (known @ members[:count])
    unprecedented = np.count_nonzero(nearness > _NEAR, axis=0) <= _PRECEDENTS * sizes
    return distinct & unprecedented & ~continued.any(axis=1), continued & distinct[:, None]


class _Filer:
    """Sends results down the tree, level by level."""

    def __init__(
        self,
        topics: Sequence[KeptTopic],
        alike: Reals,
        shares: Reals,
        added: int,
        options: Options,
        fit: Mapping[str, float],
    ) -> None:
        """`alike` and `shares` are results by `topics`: cosines and memberships. The `added` results come first."""
        self._columns = {topic.id: column for column, topic in enumerate(topics)}
        self._closeness, self._delta = options.closeness, options.delta * fit["delta"]
        self._sizes, self._size_bonus = np.maximum(shares.sum(axis=0), 1), fit["size_bonus"]
        cohesion = (alike * shares).sum(axis=0) / self._sizes
        # The centroid of a few unlike results is noisy, which lowers every cosine with it.
        raised = alike[:added] * (1 + np.clip(1 - cohesion / _TIGHT, 0, 1) / self._sizes)
        self._alike = raised * (raised > _LOOSE_TOPIC_COSINE * (cohesion < self._delta / 2))

    def place(self, topics: Sequence[KeptTopic], among: Flags, top: bool) -> Iterator[tuple[KeptTopic, Flags, Reals]]:
        """Each topic that some of these results join, with those results and the weight of every result."""
        if not topics:
            return
        alike = np.column_stack([self._likeness(topic) for topic in topics])
        sizes = self._sizes[[self._columns[topic.id] for topic in topics]]
        priors = 1 + top * self._size_bonus * np.minimum(sizes / sizes.sum(), _LARGE)
        scores = alike * priors
        possible = among[:, None] & (scores > self._delta)
        closeness = self._closeness if top else max(self._closeness, _SUBTOPIC_CLOSENESS)
        close = [each >= closeness * (each * possible).max(axis=1, keepdims=True) for each in (alike, scores)]
        joins, weights = possible & (close[0] | close[1]), np.clip(scores / priors.max(), 0.0001, 1, dtype=float)
        for place, topic in enumerate(topics):
            if joins[:, place].any():
                yield topic, joins[:, place], weights[:, place].round(4)
                yield from self.place(topic.subtopics, joins[:, place], top=False)

    def _likeness(self, topic: KeptTopic) -> Reals:
        own, *inner = (self._columns[each.id] for each in topic.walk())
        likeness: Reals = np.maximum(self._alike[:, own], _BY_SUBTOPIC * self._alike[:, inner].max(axis=1, initial=0))
        return likeness
