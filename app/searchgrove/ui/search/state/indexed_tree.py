"""A finished tree with the indexes that the views need, so that the UI thread computes nothing for each result."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from searchgrove.model import Result, Topic, TopicTree
from searchgrove.topics.edits.kinds import TopicRef
from searchgrove.topics.edits.replay import HiddenTopic

# A topic's index, then the indices of its subtopics.
TopicPath = tuple[int, ...]


@dataclass(frozen=True, eq=False)
class IndexedTree:
    # As shown, and as it was before the user's edits.
    tree: TopicTree
    found: TopicTree
    filtered_out: tuple[Result, ...] = ()
    # These three go with `results`, index for index.
    keys: tuple[str, ...] = ()
    folded: tuple[str, ...] = ()
    assignments: tuple[tuple[TopicPath, ...], ...] = ()
    # By key and by alias.
    index_of: Mapping[str, int] = field(default_factory=dict)
    # By "site" and by "engine".
    groupings: Mapping[str, tuple[Topic, ...]] = field(default_factory=dict)
    # In the tree, and held back: by the filters, or in a topic that the user hid.
    shown: Sequence[int] = ()
    hidden: Sequence[int] = ()
    source_titles: Mapping[str, str] = field(default_factory=dict)
    # What edits call the topics, the topics that edits hid, and the places of the edits that changed nothing.
    refs: Mapping[TopicPath, TopicRef] = field(default_factory=dict)
    hidden_topics: tuple[HiddenTopic, ...] = ()
    idle_edits: tuple[int, ...] = ()
    # The results that have several copies, and the pairs that may be duplicates.
    merged: Sequence[int] = ()
    possible_pairs: Sequence[tuple[int, int]] = ()

    @cached_property
    def results(self) -> tuple[Result, ...]:
        """The tree's results, then those that the filters held back."""
        return (*self.tree.results, *self.filtered_out)

    def groups(self, grouping: str = "topic") -> tuple[Topic, ...]:
        return self.groupings.get(grouping, self.tree.topics)

    def topic_at(self, path: TopicPath, grouping: str = "topic") -> Topic:
        topic = self.groups(grouping)[path[0]]
        for index in path[1:]:
            topic = topic.subtopics[index]
        return topic

    def present_keys(self, keys: Iterable[str]) -> frozenset[str]:
        """The keys that the results named by these have now. A result that has gained a copy may have its key."""
        return frozenset(self.keys[self.index_of[key]] for key in keys if key in self.index_of)

    def keys_of(self, topic: Topic) -> list[str]:
        return [self.keys[member.result] for member in topic.members]


EMPTY_TREE = IndexedTree(TopicTree("", (), ()), TopicTree("", (), ()))


def walk(topics: Sequence[Topic], parent: TopicPath = ()) -> Iterator[tuple[TopicPath, Topic]]:
    for index, topic in enumerate(topics):
        yield (*parent, index), topic
        yield from walk(topic.subtopics, (*parent, index))
