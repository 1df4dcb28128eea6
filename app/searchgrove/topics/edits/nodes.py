"""The tree while edits are applied to it. It holds no leftover topic: that is whatever the root's children lack."""

from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import replace
from typing import Any

from searchgrove.topics.edits.kept import KeptTopic, Members


class Node:
    """A topic that can be changed. Its members include its children's; `topic` has all else about it."""

    def __init__(self, topic: KeptTopic, parent: "Node | None" = None) -> None:
        self.topic, self.parent = topic, parent
        self.members = topic.members.by_result()
        self.children = [Node(subtopic, self) for subtopic in topic.subtopics]

    def change(self, **changes: Any) -> None:
        self.topic = replace(self.topic, **changes)

    def lineage(self) -> list["Node"]:
        """This node and its ancestors, without the root."""
        return [self, *self.parent.lineage()] if self.parent else []

    def descendants(self) -> Iterator["Node"]:
        for child in self.children:
            yield child
            yield from child.descendants()

    def in_children(self) -> set[int]:
        return set().union(*(child.members for child in self.children))

    def shown(self) -> set[int]:
        """Its members, less those that only hidden subtopics have."""
        visible = (child.shown() for child in self.children if not child.topic.hidden)
        return (self.members.keys() - self.in_children()).union(*visible)

    def is_worked_on(self) -> bool:
        return any(node.topic.edited or node.topic.hidden for node in (self, *self.descendants()))

    def add(self, weights: Mapping[int, float]) -> None:
        for node in self.lineage():
            node.members = {**weights, **node.members}

    def remove(self, results: Set[int]) -> None:
        """Take results out of this node and its descendants."""
        for node in (self, *self.descendants()):
            for result in node.members.keys() & results:
                del node.members[result]

    def adopt(self, nodes: Iterable["Node"], place: int | None = None) -> None:
        nodes = list(nodes)
        for node in nodes:
            node.parent = self
            self.add(node.members)
        place = len(self.children) if place is None else place
        self.children[place:place] = nodes

    def replace_with(self, nodes: Iterable["Node"]) -> None:
        """Put other nodes in this one's place. Its ancestors keep their members."""
        assert self.parent
        place = self.parent.children.index(self)
        del self.parent.children[place]
        self.parent.adopt(nodes, place)

    def absorb(self, other: "Node") -> None:
        """Take over the results and subtopics of a node that is not an ancestor."""
        if self in other.lineage():
            other.replace_with(other.children)
            return
        self.add(other.members)
        self.adopt(other.children)
        other.replace_with([])
        for ancestor in other.lineage()[1:]:
            if ancestor not in self.lineage():
                ancestor.remove(other.members.keys() - ancestor.in_children())

    def kept(self) -> KeptTopic:
        """The topic as it now is, without subtopics that were left empty."""
        subtopics = tuple(child.kept() for child in self.children if child.members)
        return replace(self.topic, members=Members(self.members), subtopics=subtopics)
