"""Writing a tree, or chosen topics of it, in another program's format."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from os import PathLike

from searchgrove.errors import OptionError
from searchgrove.files.formats import EXPORT_FORMATS, FORMATS, format_of, imported
from searchgrove.identity import key_index
from searchgrove.model import POSSIBLE_DUPLICATE, Member, Topic, TopicTree
from searchgrove.store.atomic import write_atomically
from searchgrove.translation import tr

NEW, STARRED = "new", "starred"


def export(tree: TopicTree, path: str | PathLike[str], format: str = "") -> None:
    """Write a tree to a file, in the format that is given or that the name's ending asks for."""
    write_atomically(path, render(tree, format or format_of(path)))


def render(tree: TopicTree, format: str) -> bytes:
    if format not in EXPORT_FORMATS:
        raise OptionError(f"format must be one of {', '.join(EXPORT_FORMATS)}, not {format!r}")
    return bytes(imported("writers", FORMATS[format].writer)(tree))


def only_topics(tree: TopicTree, chosen: Sequence[Topic]) -> TopicTree:
    """A tree of these topics, with their subtopics and only their results. One inside another is not repeated."""
    inside = {inner for topic in chosen for inner in replace(tree, topics=topic.subtopics).walk()}
    topics = sorted((topic for topic in dict.fromkeys(chosen) if topic not in inside), key=lambda topic: topic.other)
    kept = sorted({member.result for topic in replace(tree, topics=tuple(topics)).walk() for member in topic.members})
    places = {old: new for new, old in enumerate(kept)}

    def renumbered(topic: Topic) -> Topic:
        members = tuple(Member(places[member.result], member.weight) for member in topic.members)
        return replace(topic, members=members, subtopics=tuple(map(renumbered, topic.subtopics)))

    return replace(tree, results=tuple(tree.results[old] for old in kept), topics=tuple(map(renumbered, topics)))


def with_marks(tree: TopicTree, stars: Collection[str] = (), new: Collection[str] = ()) -> TopicTree:
    """The tree with stars and "new" marks as its results' flags, which the exports show."""
    if not stars and not new:
        return tree
    index_of = key_index(tree.results)
    marked = {flag: set(map(index_of.get, keys)) for flag, keys in ((STARRED, stars), (NEW, new))}
    results = []
    for index, result in enumerate(tree.results):
        marks = [flag for flag, indices in marked.items() if index in indices]
        results.append(replace(result, flags=tuple(dict.fromkeys((*result.flags, *marks)))) if marks else result)
    return replace(tree, results=tuple(results))


def flag_names() -> dict[str, str]:
    return {STARRED: tr("starred"), NEW: tr("new"), POSSIBLE_DUPLICATE: tr("possible duplicate")}
