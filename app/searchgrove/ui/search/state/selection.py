"""Where the user is in a search: the selected topics, the filter and the current result."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from searchgrove.model import Topic
from searchgrove.text.spelling import fold
from searchgrove.ui.search.state.indexed_tree import IndexedTree, TopicPath, walk

GROUPINGS = ("topic", "site", "engine")
SUBSETS = ("all", "starred", "new", "missing", "hidden")
_ROMANIAN_ENDING = re.compile(r"(?<=[a-z]{4})[aei]$")


@dataclass(frozen=True)
class Selection:
    grouping: str = "topic"
    # The subset counts only while no topic is chosen.
    subset: str = "all"
    paths: tuple[TopicPath, ...] = ()
    filter: str = ""
    # Keys of the current result, and of the one at the top of the list once that has been scrolled.
    current: str = ""
    top: str = ""

    @property
    def engaged(self) -> bool:
        return bool(self.paths or self.filter or self.current or self.top)

    def topics(self, indexed: IndexedTree) -> list[Topic]:
        return [indexed.topic_at(path, self.grouping) for path in self.paths]

    def as_json(self) -> dict[str, Any]:
        stored = {**vars(self), "paths": [list(path) for path in self.paths]}
        stored["shelf"] = stored.pop("subset")  # its name in saved searches
        return stored


def stored_selection(stored: Mapping[str, Any], indexed: IndexedTree) -> Selection:
    """Read a stored selection, dropping what does not fit the tree."""
    texts = {name: value for name in ("filter", "current", "top") if isinstance(value := stored.get(name), str)}
    grouping = next((each for each in GROUPINGS if each == stored.get("grouping")), "topic")
    subset = next((each for each in SUBSETS if each == stored.get("shelf")), "all")
    wanted = paths if isinstance(paths := stored.get("paths"), list) else []
    found = tuple(path for path, _ in walk(indexed.groups(grouping)) if list(path) in wanted)
    return Selection(grouping, subset, found, texts.get("filter", ""), texts.get("current", ""), texts.get("top", ""))


def in_subset(indexed: IndexedTree, subset: str, stars: Collection[str], new: Collection[str]) -> Sequence[int]:
    if subset in ("all", "hidden"):
        return indexed.shown if subset == "all" else indexed.hidden
    if subset == "missing":
        return indexed.missing
    marked = {indexed.index_of[key] for key in (stars if subset == "starred" else new) if key in indexed.index_of}
    return sorted(marked if subset == "starred" or not marked else marked.difference(indexed.hidden))


@lru_cache(maxsize=1)
def matching(indexed: IndexedTree, text: str) -> set[int] | None:
    """The results that hold every typed word, whatever its case and diacritics. None if nothing is typed."""
    words = _filter_words(text, indexed.tree.language)
    if not words:
        return None
    folded = indexed.folded
    found: Sequence[int] = range(len(folded))
    for word in words:
        found = [index for index in found if word in folded[index]]
    return set(found)


def typed_spans(text: str, typed: str, language: str) -> list[tuple[int, int]]:
    """Where the filter's words stand in a text."""
    if not (words := _filter_words(typed, language)):
        return []
    folded = text.lower() if text.isascii() else "".join(fold(letter)[:1] or " " for letter in text)
    ending = "[aei]*" if language == "ro" else ""
    return [found.span() for found in re.finditer(f"(?:{'|'.join(map(re.escape, words))}){ending}", folded)]


def _filter_words(typed: str, language: str) -> list[str]:
    """The typed words, folded. A Romanian one loses its last vowel, so that "lumina" finds "luminii"."""
    return [_ROMANIAN_ENDING.sub("", word) if language == "ro" else word for word in fold(typed).split()]


def rows(indexed: IndexedTree, selection: Selection, stars: Collection[str], new: Collection[str]) -> list[int]:
    """The results to list, in rank order."""
    if selection.paths:
        chosen: Sequence[int] = sorted({each.result for topic in selection.topics(indexed) for each in topic.members})
    else:
        chosen = in_subset(indexed, selection.subset, stars, new)
    matches = matching(indexed, selection.filter)
    return list(chosen) if matches is None else [index for index in chosen if index in matches]


def follow(selection: Selection, old: IndexedTree, new: IndexedTree, *, same_ids: bool = False) -> Selection:
    """The same place in another tree: the chosen topics that it still has, or else those that share most results."""
    if old is new:
        return selection
    paths = {topic: path for path, topic in new.ids.items()} if same_ids and selection.grouping == "topic" else {}
    successors = [paths.get(old.ids.get(path, -1)) for path in selection.paths]
    if not any(successors):
        successors = [_successor(topic, old, new, selection.grouping) for topic in selection.topics(old)]
    current, top = (
        new.keys[new.index_of[key]] if key in new.index_of else key for key in (selection.current, selection.top)
    )
    return replace(selection, paths=tuple(dict.fromkeys(path for path in successors if path)), current=current, top=top)


def _successor(topic: Topic, old: IndexedTree, new: IndexedTree, grouping: str) -> TopicPath | None:
    before = {new.index_of.get(key) for key in old.keys_of(topic)}
    best, best_score = None, 0.0
    for path, candidate in walk(new.groups(grouping)):
        if shared := sum(member.result in before for member in candidate.members):
            score = shared / (len(before) + len(candidate.members) - shared) + (candidate.label == topic.label)
            if score > best_score:
                best, best_score = path, score
    return best


def keep_order(earlier_keys: Sequence[str], indexed: IndexedTree, indices: Sequence[int]) -> list[int]:
    """Results that were listed before keep their places, and newcomers follow them."""
    wanted = set(indices)
    kept = dict.fromkeys(index for key in earlier_keys if (index := indexed.index_of.get(key, -1)) in wanted)
    return [*kept, *(index for index in indices if index not in kept)]
