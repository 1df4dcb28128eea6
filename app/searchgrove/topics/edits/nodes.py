"""The tree while edits are applied to it. It holds no leftover topic: that is whatever the root's children lack."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace

from searchgrove.model import Member, Topic
from searchgrove.topics.edits.kinds import TopicRef


@dataclass(eq=False, slots=True)
class Node:
    """A topic that can be changed. Its members include its children's, hidden or not; `topic` gives its texts."""

    topic: Topic
    members: set[int]
    parent: "Node | None" = None
    children: list["Node"] = field(default_factory=list)
    weights: dict[int, float] = field(default_factory=dict)
    named_by_user: bool = False
    # Its label was made for other results than it now has.
    stale: bool = False
    hidden_by: TopicRef | None = None

    @property
    def edited(self) -> bool:
        return self.named_by_user or self.hidden_by is not None

    def lineage(self) -> list["Node"]:
        """This node and its ancestors, without the root."""
        return [self, *self.parent.lineage()] if self.parent else []

    def descendants(self, *, hidden: bool = True) -> Iterator["Node"]:
        """All descendants, each before its own."""
        for child in self.children:
            if hidden or not child.hidden_by:
                yield child
                yield from child.descendants(hidden=hidden)

    def in_children(self) -> set[int]:
        return set().union(*(child.members for child in self.children))

    def shown(self) -> set[int]:
        """Its members, less those that only hidden subtopics have."""
        visible = (child.shown() for child in self.children if not child.hidden_by)
        return (self.members - self.in_children()).union(*visible)

    def add(self, results: Set[int], weights: Mapping[int, float]) -> None:
        for node in self.lineage():
            node.weights.update({result: weights.get(result, 1.0) for result in results - node.members})
            node.members |= results

    def remove(self, results: Set[int]) -> None:
        """Take results out of this node and its descendants. Those left empty go."""
        if gone := self.members & results:
            self.members -= gone
            for child in self.children:
                child.remove(gone)
            self.children = [child for child in self.children if child.members]

    def remove_from_siblings(self, results: Set[int]) -> None:
        assert self.parent
        for sibling in self.parent.children:
            if sibling is not self:
                sibling.remove(results)
        self.parent.children = [node for node in self.parent.children if node.members]

    def add_children(self, nodes: Iterable["Node"], place: int | None = None) -> None:
        nodes = list(nodes)
        for node in nodes:
            node.parent = self
            self.add(node.members, node.weights)
        place = len(self.children) if place is None else place
        self.children[place:place] = nodes

    def replace_with(self, nodes: Iterable["Node"]) -> None:
        """Put other nodes in this one's place. Its ancestors keep their members."""
        assert self.parent
        place = self.parent.children.index(self)
        del self.parent.children[place]
        self.parent.add_children(nodes, place)

    def absorb(self, other: "Node") -> None:
        """Take over the results and subtopics of a node that is not an ancestor."""
        own = self.lineage()
        if self in other.lineage():
            other.replace_with(other.children)
            return
        self.add(other.members, other.weights)
        self.add_children(other.children)
        other.replace_with([])
        for ancestor in other.lineage()[1:]:
            if ancestor not in own:
                ancestor.members -= other.members - ancestor.in_children()
                if not ancestor.members:
                    ancestor.replace_with([])

    def to_topic(self) -> Topic:
        """The topic as it is shown."""
        members = tuple(Member(result, self.weights[result]) for result in sorted(self.shown()))
        subtopics = tuple(child.to_topic() for child in self.visible_children())
        return replace(self.topic, members=members, subtopics=subtopics)

    def visible_children(self) -> list["Node"]:
        nodes = [child for child in self.children if not child.hidden_by and child.shown()]
        return sorted(nodes, key=lambda node: node.topic.other)


def node_from_topic(topic: Topic, indices: Sequence[int]) -> Node:
    """A node for a topic. `indices` gives the place in the whole list of each result that it was found among."""
    weights = {indices[member.result]: member.weight for member in topic.members}
    node = Node(topic, set(weights), weights=weights)
    node.children = [node_from_topic(subtopic, indices) for subtopic in topic.subtopics]
    for child in node.children:
        child.parent = node
    return node


def empty_node(label: str) -> Node:
    return Node(Topic(label, "", ()), set())
