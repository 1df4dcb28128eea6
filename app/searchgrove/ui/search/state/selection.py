"""Where the user is in a search: the chosen topics, the filter and the current result."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from searchgrove.model import Topic
from searchgrove.text.spelling import fold
from searchgrove.ui.search.state.arrangement import Arrangement, TopicPath, walk

GROUPINGS = ("topic", "site", "engine")
SHELVES = ("all", "starred", "new", "hidden")
_ROMANIAN_ENDING = re.compile(r"(?<=[a-z]{4})[aei]$")


@dataclass(frozen=True)
class Reading:
    grouping: str = "topic"
    # The shelf counts only while no topic is chosen.
    shelf: str = "all"
    paths: tuple[TopicPath, ...] = ()
    filter: str = ""
    # Keys of the current result, and of the one at the top of the list once that has been scrolled.
    current: str = ""
    top: str = ""

    @property
    def engaged(self) -> bool:
        return bool(self.paths or self.filter or self.current or self.top)

    def topics(self, arrangement: Arrangement) -> list[Topic]:
        return [arrangement.topic_at(path, self.grouping) for path in self.paths]

    def as_json(self) -> dict[str, Any]:
        return {**vars(self), "paths": [list(path) for path in self.paths]}


def reading_from(stored: Mapping[str, Any], arrangement: Arrangement) -> Reading:
    """What does not fit the arrangement is dropped."""
    texts = {name: value for name in ("filter", "current", "top") if isinstance(value := stored.get(name), str)}
    grouping = next((each for each in GROUPINGS if each == stored.get("grouping")), "topic")
    shelf = next((each for each in SHELVES if each == stored.get("shelf")), "all")
    wanted = paths if isinstance(paths := stored.get("paths"), list) else []
    found = tuple(path for path, _ in walk(arrangement.groups(grouping)) if list(path) in wanted)
    return Reading(grouping, shelf, found, texts.get("filter", ""), texts.get("current", ""), texts.get("top", ""))


def shelved(arrangement: Arrangement, shelf: str, stars: Collection[str], new: Collection[str]) -> Sequence[int]:
    if shelf in ("all", "hidden"):
        return arrangement.shown if shelf == "all" else arrangement.hidden
    marked = {
        arrangement.index_of[key] for key in (stars if shelf == "starred" else new) if key in arrangement.index_of
    }
    return sorted(marked if shelf == "starred" or not marked else marked.difference(arrangement.hidden))


@lru_cache(maxsize=1)
def matching(arrangement: Arrangement, text: str) -> set[int] | None:
    """The results that hold every typed word, whatever its case and diacritics. None if nothing is typed."""
    words = _sought(text, arrangement.tree.language)
    if not words:
        return None
    folded = arrangement.folded
    found: Sequence[int] = range(len(folded))
    for word in words:
        found = [index for index in found if word in folded[index]]
    return set(found)


def typed_spans(text: str, typed: str, language: str) -> list[tuple[int, int]]:
    """Where the filter's words stand in a text."""
    if not (words := _sought(typed, language)):
        return []
    folded = text.lower() if text.isascii() else "".join(fold(letter)[:1] or " " for letter in text)
    ending = "[aei]*" if language == "ro" else ""
    return [found.span() for found in re.finditer(f"(?:{'|'.join(map(re.escape, words))}){ending}", folded)]


def _sought(typed: str, language: str) -> list[str]:
    """A Romanian word changes its last vowel in almost every form: "lumina" must find "luminii"."""
    return [_ROMANIAN_ENDING.sub("", word) if language == "ro" else word for word in fold(typed).split()]


def rows(arrangement: Arrangement, reading: Reading, stars: Collection[str], new: Collection[str]) -> list[int]:
    """The results to list, in rank order."""
    if reading.paths:
        chosen: Sequence[int] = sorted({each.result for topic in reading.topics(arrangement) for each in topic.members})
    else:
        chosen = shelved(arrangement, reading.shelf, stars, new)
    matches = matching(arrangement, reading.filter)
    return list(chosen) if matches is None else [index for index in chosen if index in matches]


def follow(reading: Reading, old: Arrangement, new: Arrangement) -> Reading:
    """The same place in another tree: each chosen topic gives way to the one that shares most of its results."""
    if old is new:
        return reading
    heirs = (_heir(topic, old, new, reading.grouping) for topic in reading.topics(old))
    return replace(reading, paths=tuple(dict.fromkeys(path for path in heirs if path)))


def _heir(topic: Topic, old: Arrangement, new: Arrangement, grouping: str) -> TopicPath | None:
    before = {new.index_of.get(key) for key in old.keys_of(topic)}
    best, best_score = None, 0.0
    for path, candidate in walk(new.groups(grouping)):
        if shared := sum(member.result in before for member in candidate.members):
            score = shared / (len(before) + len(candidate.members) - shared) + (candidate.label == topic.label)
            if score > best_score:
                best, best_score = path, score
    return best


def keep_order(earlier_keys: Sequence[str], arrangement: Arrangement, indices: Sequence[int]) -> list[int]:
    """Results that were listed before keep their places, and newcomers follow them."""
    wanted = set(indices)
    kept = dict.fromkeys(index for key in earlier_keys if (index := arrangement.index_of.get(key, -1)) in wanted)
    return [*kept, *(index for index in indices if index not in kept)]
