"""Writing a tree, or a part of it, in another program's format."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike

from searchgrove.errors import OptionError
from searchgrove.files.formats import EXPORT_FORMATS, FORMATS, format_of, imported
from searchgrove.identity import key_index
from searchgrove.model import MISSING, POSSIBLE_DUPLICATE, Member, Provenance, Result, Topic, TopicTree
from searchgrove.store.atomic import write_atomically
from searchgrove.translation import tr

NEW, STARRED = "new", "starred"
# The extra that holds the user's note on a result. As a column's name it stays English.
NOTE = "My note"


def export(tree: TopicTree, path: str | PathLike[str], format: str = "") -> None:
    """Write a tree to a file, in the format that is given or that the name's ending asks for."""
    if not (format := format or format_of(path)):
        endings = ", ".join(FORMATS[name].writes[0] for name in EXPORT_FORMATS)
        raise OptionError(f"the file's name must end in one of {endings}, or else a format must be given")
    write_atomically(path, render(tree, format))


def render(tree: TopicTree, format: str) -> bytes:
    if format not in EXPORT_FORMATS:
        raise OptionError(f"format must be one of {', '.join(EXPORT_FORMATS)}, not {format!r}")
    return bytes(imported("writers", FORMATS[format].writer)(tree))


def only_topics(tree: TopicTree, chosen: Sequence[Topic]) -> TopicTree:
    """A tree of these topics, with their subtopics and only their results. One inside another is not repeated."""
    inside = {inner for topic in chosen for inner in replace(tree, topics=topic.subtopics).walk()}
    topics = sorted((topic for topic in dict.fromkeys(chosen) if topic not in inside), key=lambda topic: topic.other)
    kept = {member.result for topic in replace(tree, topics=tuple(topics)).walk() for member in topic.members}
    return _part(tree, topics, kept, ", ".join(topic.label for topic in topics))


def only_results(tree: TopicTree, chosen: Iterable[int], about: str = "") -> TopicTree:
    """A tree of these results, by their indices, in the topics that hold any. `about` tells a report which they are.

    A chosen result that is in no topic, since the user hid it, joins the leftover topic.
    """
    kept = set(map(int, chosen))
    if outside := [index for index in kept if not 0 <= index < len(tree.results)]:
        raise OptionError(f"there is no result {outside[0]} among {len(tree.results)}, counted from 0")
    topics = list(tree.topics)
    if topics and (unplaced := kept - placed_results(tree)):
        rest = topics.pop() if topics[-1].other else Topic(tr("Other topics"), "", (), other=True)
        members = sorted((*rest.members, *(Member(index, 0.0) for index in unplaced)), key=lambda each: each.result)
        topics.append(replace(rest, members=tuple(members)))
    return _part(tree, topics, kept, about or tr("Chosen results"))


def _part(tree: TopicTree, topics: Sequence[Topic], kept: Collection[int], about: str) -> TopicTree:
    places = {old: new for new, old in enumerate(sorted(kept))}

    def narrowed(topics: Sequence[Topic]) -> tuple[Topic, ...]:
        return tuple(
            replace(topic, members=members, subtopics=narrowed(topic.subtopics))
            for topic in topics
            if (members := tuple(Member(places[m.result], m.weight) for m in topic.members if m.result in places))
        )

    whole = provenance_of(tree)
    provenance = replace(whole, part=" · ".join(filter(None, (whole.part, about))))
    # A topic keeps its colour, and a subtopic that now stands alone takes that of the topic above it.
    palette = dict(enumerate(tree.colours))
    colour_of = {
        id(inner): palette.get(index, index)
        for index, top in enumerate(tree.topics)
        for inner in replace(tree, topics=(top,)).walk()
    }
    parts = [
        (part, colour_of.get(id(topic), place)) for place, topic in enumerate(topics) for part in narrowed([topic])
    ]
    return replace(
        tree,
        results=tuple(tree.results[old] for old in places),
        topics=tuple(part for part, _ in parts),
        colours=tuple(colour for _, colour in parts),
        provenance=provenance,
    )


def placed_results(tree: TopicTree) -> set[int]:
    """The results that are in a topic, which leaves out those that the user hid. All, if there are no topics."""
    if not tree.topics:
        return set(range(len(tree.results)))
    return {member.result for topic in tree.topics for member in topic.members}


def with_provenance(
    tree: TopicTree, hidden: Sequence[Result] = (), edited: bool = False, titles: Mapping[str, str] | None = None
) -> TopicTree:
    """The whole tree with what a report cannot tell from it: what the filters held back, whether the user has edited
    the topics, and the engines' titles by their names."""
    return replace(tree, provenance=replace(_counted(tree, hidden, titles or {}), edited=edited))


def provenance_of(tree: TopicTree) -> Provenance:
    return tree.provenance or _counted(tree, (), {})


def _counted(tree: TopicTree, hidden: Sequence[Result], titles: Mapping[str, str]) -> Provenance:
    results = (*tree.results, *hidden)
    # A record of our own output stands for as many as it has sources.
    named = [[each.source for each in record.sources] for result in results for record in result.records]
    counts = Counter(name for names in named for name in names)
    read = sum(len(names) or 1 for names in named)
    sources = tuple((titles.get(name, name), count) for name, count in counts.items())
    return Provenance(sources, read, read - len(results), len(results) - len(placed_results(tree)))


def with_marks(
    tree: TopicTree,
    stars: Collection[str] = (),
    new: Collection[str] = (),
    notes: Mapping[str, str] | None = None,
) -> TopicTree:
    """The tree with the marks as its results' flags and the user's notes as an extra. All go by key."""
    if not (stars or new or notes):
        return tree
    index_of, results = key_index(tree.results), list(tree.results)
    for flag, keys in ((STARRED, stars), (NEW, new)):
        for index in {index_of[key] for key in keys if key in index_of}:
            results[index] = replace(results[index], flags=tuple(dict.fromkeys((*results[index].flags, flag))))
    # Two noted results may have been merged since.
    noted: dict[int, list[str]] = {}
    for key, note in (notes or {}).items():
        if note and key in index_of:
            noted.setdefault(index_of[key], []).append(note)
    for index, texts in noted.items():
        extras = results[index].extras  # an export that was opened again has brought its notes
        joined = "\n".join(filter(None, dict.fromkeys((extras.get(NOTE), *texts))))
        results[index] = replace(results[index], extras={**extras, NOTE: joined})
    return replace(tree, results=tuple(results))


def flag_names() -> dict[str, str]:
    return {
        STARRED: tr("starred"),
        NEW: tr("new"),
        MISSING: tr("no longer found"),
        POSSIBLE_DUPLICATE: tr("possible duplicate"),
    }
