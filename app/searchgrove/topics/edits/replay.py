"""Applying the user's edits to a tree as clustered, which gives the tree to show."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from searchgrove.identity import result_keys
from searchgrove.model import Topic, TopicTree
from searchgrove.options import Options
from searchgrove.topics.edits.kinds import Edit, Keys, Show, TopicRef
from searchgrove.topics.edits.nodes import Node

Path = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class HiddenTopic:
    topic: Topic
    # The edit that brings it back.
    show: Show


@dataclass(frozen=True, slots=True)
class EditedTree:
    """A tree after the user's edits. Every result is in a topic of `tree` or of `hidden`."""

    tree: TopicTree
    hidden: tuple[HiddenTopic, ...]
    # The places of the edits that found nothing to do.
    idle: tuple[int, ...]
    keys: tuple[str, ...]
    refs: Mapping[Path, TopicRef]

    def ref(self, path: Sequence[int]) -> TopicRef:
        """What an edit calls a topic. The path is its place in the tree: (2, 0) is the third topic's first subtopic."""
        return self.refs[tuple(path)]

    def keys_of(self, results: Iterable[int]) -> Keys:
        return _keys_of(self.keys, results)


def apply_edits(tree: TopicTree, edits: Sequence[Edit], options: Options) -> EditedTree:
    """Replay the edits, in order, on a tree that has had none."""
    # Imported here, so that the window can receive a Steered without loading the clustering.
    from searchgrove.topics.branches import other_topics
    from searchgrove.topics.edits.editor import Editor

    keys = tuple(result_keys(tree.results))
    editor = Editor(tree, keys, options)
    idle = tuple(place for place, edit in enumerate(edits) if not editor.apply(edit))
    editor.relabel()

    known = Keys(keys)
    topics = [node.to_topic() for node in editor.root.visible_children()]
    refs = dict(_refs(editor.root, (), set(), keys, known))
    hidden = list(_hidden(editor.root))
    if left := editor.leftovers():
        leftover = other_topics(left)
        if editor.leftovers_hidden_by:
            hidden.append(HiddenTopic(leftover, Show(editor.leftovers_hidden_by)))
        else:
            refs[(len(topics),)] = TopicRef(leftover.label, _keys_of(keys, left), known=known, leftover=True)
            topics.append(leftover)
    return EditedTree(replace(tree, topics=tuple(topics)), tuple(hidden), idle, keys, refs)


def _keys_of(keys: Sequence[str], results: Iterable[int]) -> Keys:
    return Keys(map(keys.__getitem__, results))


def _refs(
    parent: Node, path: Path, shared: set[int], keys: Sequence[str], known: Keys
) -> Iterator[tuple[Path, TopicRef]]:
    uses = Counter(result for child in parent.children for result in child.members)
    shared = shared | {result for result, count in uses.items() if count > 1}
    for place, node in enumerate(parent.visible_children()):
        shown = node.shown()
        # The results of its hidden subtopics are neither in it nor left out of it.
        seen = Keys(known - _keys_of(keys, node.members - shown)) if len(shown) < len(node.members) else known
        ref = TopicRef(node.topic.label, _keys_of(keys, shown), _keys_of(keys, shown & shared), seen, len(path))
        yield (*path, place), ref
        yield from _refs(node, (*path, place), shared & shown, keys, known)


def _hidden(parent: Node) -> Iterator[HiddenTopic]:
    for node in parent.children:
        if node.hidden_by and node.shown():
            yield HiddenTopic(node.to_topic(), Show(node.hidden_by))
        yield from _hidden(node)
