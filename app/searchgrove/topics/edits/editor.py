"""What each edit does to a tree."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, zip_longest

from searchgrove.identity import key_index
from searchgrove.model import ResultList, Topic, TopicTree
from searchgrove.options import Options
from searchgrove.text.cleaning import one_line
from searchgrove.text.words import folded_words
from searchgrove.topics.clustering import describe_groups, find_topics
from searchgrove.topics.edits.kinds import Edit, Hide, Merge, Move, Regroup, Rename, Show, Split, TopicRef
from searchgrove.topics.edits.matching import FEWEST_MEMBERS, Target, closest, find_or_assemble
from searchgrove.topics.edits.nodes import Node, empty_node, node_from_topic

# A move does not fix its target as the other edits do: it follows the closest topic that is at least this alike.
_LEAST_SIMILARITY_FOR_A_MOVE = 0.25
_MOST_JOINED_LABELS = 3
_MOST_JOINED_TERMS = 6


class Editor:
    def __init__(self, tree: TopicTree, keys: Sequence[str], options: Options) -> None:
        self._tree = tree
        self._options = options
        self._index = key_index(tree.results, keys)
        self.root = empty_node("")
        self.root.add_children(node_from_topic(topic, range(len(keys))) for topic in tree.topics if not topic.other)
        self.leftovers_hidden_by: TopicRef | None = None

    def leftovers(self) -> list[int]:
        return sorted(set(range(len(self._tree.results))) - self.root.in_children())

    def apply(self, edit: Edit) -> bool:
        """Make an edit. False if it found nothing to do."""
        match edit:
            case Rename(topic, label):
                return self._rename(topic, one_line(label))
            case Merge(topics, label):
                return self._merge(tuple(dict.fromkeys(topics)), one_line(label))
            case Split(topic):
                return self._regroup() if topic.leftover else self._split(topic)
            case Regroup():
                return self._regroup()
            case Hide(topic):
                return self._hide(topic)
            case Show(topic):
                return self._show(topic)
            case Move(results, topic):
                return self._move(self._indices(results), topic)

    def relabel(self) -> None:
        """Describe anew the topics that were cut or put together to make room for the edits."""
        stale = [node for node in self.root.descendants() if node.stale]
        if not stale:
            return
        near = chain.from_iterable(level.parent.children for node in stale for level in node.lineage() if level.parent)
        avoid = sorted({node.topic.label for node in near if node.named_by_user or not node.stale})
        listing = ResultList(self._tree.query, self._tree.results)
        described = describe_groups(listing, [sorted(node.members) for node in stale], self._options, avoid=avoid)
        for node, topic in zip(stale, described, strict=True):
            node.topic = replace(topic, label=node.topic.label) if node.named_by_user else topic

    def _rename(self, topic: TopicRef, label: str) -> bool:
        if not label or not (node := self._find_or_assemble(topic)):
            return False
        _name(node, label)
        return True

    def _merge(self, topics: tuple[TopicRef, ...], label: str) -> bool:
        if len(topics) < 2:
            return False
        found = {
            node: topic
            for topic in topics
            if not topic.leftover and (node := closest(self.root, self._target(topic), 1))
        }
        if len(found) == len(topics):
            node, *rest = sorted(found, key=lambda each: len(each.lineage()))
            parts = [each for each in found if node not in each.lineage()[1:]]
            topics = tuple(found[part] for part in parts)
            node.topic = _with_joined_terms(node.topic, [part.topic for part in parts])
            for other in rest:
                node.absorb(other)
        elif assembled := self._find_or_assemble(*topics):
            node = assembled
        else:
            return False
        # The labels that the user saw, so that reclustering does not rename the merged topic.
        labels = [topic.label for topic in topics if not topic.leftover and self._may_show(topic.label)]
        if label or labels:
            more = " + …" if len(labels) > _MOST_JOINED_LABELS else ""
            _name(node, label or " + ".join(labels[:_MOST_JOINED_LABELS]) + more)
        return True

    def _split(self, topic: TopicRef) -> bool:
        if not (node := self._find_or_assemble(topic)):
            return False
        # Subtopics that the user has worked on are the parts. Others are only the fallback: they cover less.
        if not (node.visible_children() and any(each.edited for each in node.descendants())):
            if found := self._cluster(node.shown(), node.parent or self.root, fewest=2):
                node.children = [child for child in node.children if child.hidden_by]
                node.add_children(found)
            elif not node.visible_children():
                return False
        parts, node.children = node.children, []
        node.members.difference_update(*(part.members for part in parts))
        node.replace_with([*parts, node] if len(node.members) >= FEWEST_MEMBERS else parts)
        return True

    def _regroup(self) -> bool:
        parts = self._cluster(self.leftovers(), self.root, fewest=1)
        self.root.add_children(parts)
        return bool(parts)

    def _hide(self, topic: TopicRef) -> bool:
        if topic.leftover:
            self.leftovers_hidden_by = topic
        elif node := self._find_or_assemble(topic):
            node.hidden_by = topic
        else:
            return False
        return True

    def _show(self, topic: TopicRef) -> bool:
        if topic == self.leftovers_hidden_by:
            self.leftovers_hidden_by = None
            return True
        nodes = [node for node in self.root.descendants() if node.hidden_by == topic]
        for node in nodes:
            node.hidden_by = None
        return bool(nodes)

    def _move(self, results: set[int], topic: TopicRef) -> bool:
        if not results:
            return False
        if topic.leftover:
            for node in self.root.children:
                node.remove(results)
            self.root.children = [node for node in self.root.children if node.members]
            return True
        target = closest(self.root, self._target(topic), _LEAST_SIMILARITY_FOR_A_MOVE) or self._find_or_assemble(topic)
        if not target:
            target = empty_node(one_line(topic.label))
            target.stale, target.named_by_user = True, bool(target.topic.label)
            self.root.add_children([target])
        target.remove(results)
        target.add(results, {})
        for level in target.lineage():
            level.remove_from_siblings(results)
        return True

    def _indices(self, keys: frozenset[str]) -> set[int]:
        return set(map(self._index.__getitem__, self._index.keys() & keys))

    def _target(self, *topics: TopicRef) -> Target:
        members = frozenset().union(*(topic.members for topic in topics))
        shared = frozenset().union(*(topic.shared for topic in topics))
        known = frozenset.intersection(*(topic.known for topic in topics))
        inside = self._indices(members)
        return Target(
            {topic.label for topic in topics},
            min(topic.depth for topic in topics),
            inside,
            self._indices(members - shared),
            # Two results that the user saw apart may have been merged since.
            self._indices(known - members) - inside,
        )

    def _find_or_assemble(self, *topics: TopicRef) -> Node | None:
        wanted = self._target(*topics)
        return find_or_assemble(self.root, wanted) if wanted.members else None

    def _may_show(self, label: str) -> bool:
        return set(folded_words(label)).isdisjoint(folded_words(" ".join(self._options.banned_words)))

    def _cluster(self, results: Iterable[int], parent: Node, *, fewest: int) -> list[Node]:
        """Topics for `parent` among some results, or none if there are too few."""
        indices = sorted(results)
        listing = ResultList(self._tree.query, tuple(self._tree.results[index] for index in indices))
        avoid = tuple(node.topic.label for node in [*parent.lineage(), *parent.children])
        for clusters in (None, 2) if len(indices) > 1 else ():
            topics = _topics_among(listing, replace(self._options, clusters=clusters), avoid)
            if len(topics) >= fewest:
                return [node_from_topic(topic, indices) for topic in topics]
        return []


# Each new edit replays the earlier ones.
@lru_cache(maxsize=32)
def _topics_among(listing: ResultList, options: Options, avoid: tuple[str, ...]) -> list[Topic]:
    # Asked for more topics than a few results hold, a method may give the same one twice.
    distinct: dict[tuple[int, ...], Topic] = {}
    for topic in find_topics(listing, options, avoid=avoid).topics:
        if not topic.other:
            distinct.setdefault(tuple(member.result for member in topic.members), topic)
    return list(distinct.values())


def _name(node: Node, label: str) -> None:
    node.topic, node.named_by_user = replace(node.topic, label=label, other=False), True


def _with_joined_terms(topic: Topic, parts: list[Topic]) -> Topic:
    in_turn = chain.from_iterable(zip_longest(*(part.terms for part in parts)))
    terms = tuple(dict.fromkeys(filter(None, in_turn)))[:_MOST_JOINED_TERMS]
    return replace(topic, description=", ".join(terms), terms=terms) if len(parts) > 1 else topic
