"""Kept topics from a saved search of version 1, which has the tree as shown, the tree as clustered, and the edits."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, Literal, TypedDict

from searchgrove.identity import result_keys
from searchgrove.model import Topic, TopicTree
from searchgrove.store.versions import from_json
from searchgrove.topics.edits.kept import LEFTOVERS, KeptTopic, KeptTopics, Members, kept_from
from searchgrove.topics.edits.kinds import Edit, Hide, Merge, Move, Rename, Split
from searchgrove.topics.edits.nodes import Node


@dataclass(frozen=True)
class _Named:
    """A topic as the user saw it. Its sets of results are places in the stored "sets"."""

    label: str
    members: int | None = None
    # The members that were in another topic too.
    shared: int | None = None
    depth: int = 0
    leftover: bool = False


@dataclass(frozen=True)
class _Record:
    edit: Literal["rename", "merge", "split", "hide", "show", "move", "regroup"]
    topic: _Named = _Named("")
    topics: tuple[_Named, ...] = ()
    label: str = ""
    results: int | None = None


class _Stored(TypedDict):
    keys: list[str]
    sets: list[list[int]]
    edits: list[_Record]


class FirstEdits:
    def __init__(self, stored: Any, renamed: Mapping[str, str], index_of: Mapping[str, int]) -> None:
        """`renamed` has today's key for each stored one, and `index_of` the index for each of today's."""
        edits = from_json(stored, _Stored)
        self._records, self._index_of = edits["edits"], index_of
        keys = [renamed.get(key, key) for key in edits["keys"]]
        if not all(0 <= place < len(keys) for places in edits["sets"] for place in places):
            raise ValueError("an edit names an impossible result")
        self._sets = {number: frozenset(keys[place] for place in each) for number, each in enumerate(edits["sets"])}

    def kept(self, tree: TopicTree, found: TopicTree, keys: tuple[str, ...]) -> KeptTopics:
        """The tree as shown, with the topics that were hidden and with marks on those that were edited."""
        kept = kept_from(tree, keys)
        root, ids = Node(KeptTopic(LEFTOVERS, "", Members({}), subtopics=kept.topics)), count(kept.next_id)
        clustered = {topic.label: topic for topic in found.walk()}
        written = {each.topic.label if each.edit == "move" else each.label for each in self._records}
        for node in root.descendants():
            label = node.topic.label
            node.change(edited=label in written or label not in clustered, named=label in written)

        unseen = set(range(len(tree.results))).difference(*map(_members, tree.topics))
        places = [self._index_of.get(key, -1) for key in result_keys(found.results)]
        families = [{places[each] for each in _members(topic)} for topic in found.topics if not topic.other]
        hidden = {each: self._indices(each.members) for each in self._hidden() if not each.leftover}
        leftovers_hidden = len(hidden) < len(self._hidden()) and not any(topic.other for topic in tree.topics)
        later = unseen.difference(*hidden.values())
        for named, members in hidden.items():
            family = max(families, key=lambda each: len(each & members), default=set())
            # Results that came after the hiding went with the topic if they were clustered with its own.
            own = (members & (unseen | self._indices(named.shared))) | (later & family)
            if own & unseen or (own and all(node.topic.label != named.label for node in root.descendants())):
                known = clustered.get(named.label, Topic("", "", ()))
                weights = dict.fromkeys(own, 1.0) | {places[m.result]: m.weight for m in known.members}
                members_kept = Members({result: weights[result] for result in own})
                topic = KeptTopic(next(ids), named.label, members_kept, known.description, known.terms, hidden=True)
                parent = _parent(root, family - members) if named.depth else root
                parent.adopt([Node(replace(topic, colour=len(parent.children), named=named.label in written))])
        homeless = frozenset(() if leftovers_hidden else unseen - root.in_children())
        topics, lost = root.kept().subtopics, homeless if hidden else frozenset()
        return replace(
            kept,
            topics=topics,
            next_id=next(ids),
            leftovers_hidden=leftovers_hidden,
            hidden_results=lost,
            unfiled=kept.unfiled | (homeless - lost),
        )

    def pending(self, kept: KeptTopics) -> list[Edit]:
        """The last edits, if the file was saved before they had been made: they still name topics that it shows."""
        ids = {(each.label, frozenset(each.members.results)): each.id for each in kept.walk() if not each.hidden}
        edits: list[Edit] = []
        for record in reversed(self._records):
            found = [
                LEFTOVERS if each.leftover else ids.get((each.label, frozenset(self._indices(each.members))), -1)
                for each in record.topics or (record.topic,)
            ]
            is_new = record.edit == "move" and all(topic.label != record.topic.label for topic in kept.walk())
            if record.edit == "show" or (-1 in found and record.edit != "regroup" and not is_new):
                break
            moved = self._sets.get(record.results or 0, frozenset())
            kinds: dict[str, Edit] = {
                "rename": Rename(found[0], record.label),
                "merge": Merge(tuple(found)),
                "split": Split(found[0]),
                "regroup": Split(LEFTOVERS),
                "hide": Hide(found[0]),
                "move": Move(moved, record.topic.label if -1 in found else found[0]),
            }
            edits.insert(0, kinds[record.edit])
        return edits

    def _hidden(self) -> Sequence[_Named]:
        hidden: list[_Named] = []
        for record in self._records:
            if record.edit in ("hide", "show"):
                hidden = [each for each in hidden if each != record.topic] + [record.topic] * (record.edit == "hide")
        return hidden

    def _indices(self, number: int | None) -> set[int]:
        keys: Iterable[str] = () if number is None else self._sets.get(number, ())
        return {self._index_of[key] for key in keys if key in self._index_of}


def _members(topic: Topic) -> set[int]:
    return {member.result for member in topic.members}


def _parent(root: Node, relatives: set[int]) -> Node:
    """The topic that a hidden subtopic was under: the one that has most of the results it was clustered with."""
    shown = (node for node in root.children if not node.topic.hidden and node.members.keys() & relatives)
    return max(shown, key=lambda node: len(node.members.keys() & relatives), default=root)
