"""The user's edits of a tree, and their stored form. They name results by key, so they outlast any one tree."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

from searchgrove.errors import SearchgroveError
from searchgrove.translation import tr

Keys = frozenset[str]
_VERSION = 1


@dataclass(frozen=True, slots=True)
class TopicRef:
    """A topic as the user saw it. With a label alone, it is a new topic to move results to."""

    label: str
    members: Keys = frozenset()
    # The members that were in another topic too.
    shared: Keys = frozenset()
    # The whole list at the time, which tells a result that was left out of the topic from one that came later.
    known: Keys = frozenset()
    depth: int = 0
    leftover: bool = False


@dataclass(frozen=True, slots=True)
class Rename:
    topic: TopicRef
    label: str


@dataclass(frozen=True, slots=True)
class Merge:
    """Without a label, the merged topic is named after its parts."""

    topics: tuple[TopicRef, ...]
    label: str = ""


@dataclass(frozen=True, slots=True)
class Split:
    """The topics found among its results take the topic's place."""

    topic: TopicRef


@dataclass(frozen=True, slots=True)
class Hide:
    topic: TopicRef


@dataclass(frozen=True, slots=True)
class Show:
    """Takes back the `Hide` of the same topic."""

    topic: TopicRef


@dataclass(frozen=True, slots=True)
class Move:
    """The results leave all their topics for this one."""

    results: Keys
    topic: TopicRef


@dataclass(frozen=True, slots=True)
class Regroup:
    """Look for topics among the leftover results."""


Edit = Rename | Merge | Split | Hide | Show | Move | Regroup

_KINDS: dict[str, type[Edit]] = {
    "rename": Rename,
    "merge": Merge,
    "split": Split,
    "hide": Hide,
    "show": Show,
    "move": Move,
    "regroup": Regroup,
}


def edits_to_json(edits: Sequence[Edit]) -> dict[str, Any]:
    """Each key and each set of keys is written once, however many edits name it."""
    sets: dict[Keys, int] = {}

    def stored(value: Any) -> Any:
        if isinstance(value, frozenset):
            return sets.setdefault(value, len(sets))
        if isinstance(value, tuple):
            return [stored(item) for item in value]
        if isinstance(value, TopicRef | Edit):
            return {each.name: stored(getattr(value, each.name)) for each in fields(value)}
        return value

    names = {kind: name for name, kind in _KINDS.items()}
    records = [{"edit": names[type(edit)], **stored(edit)} for edit in edits]
    places = {key: place for place, key in enumerate(sorted(frozenset().union(*sets)))}
    numbered = [sorted(map(places.__getitem__, keys)) for keys in sets]
    return {"version": _VERSION, "keys": list(places), "sets": numbered, "edits": records}


def edits_from_json(data: Any) -> tuple[Edit, ...]:
    def read(kind: Any, value: Any) -> Any:
        if kind == Keys:
            return sets[value]
        if kind == tuple[TopicRef, ...]:
            return tuple(read(TopicRef, item) for item in value)
        if kind not in (str, int, bool):
            return kind(**{each.name: read(each.type, value[each.name]) for each in fields(kind)})
        if type(value) is not kind:
            raise TypeError(value)
        return value

    try:
        if data["version"] > _VERSION:
            raise SearchgroveError(tr("The topic edits were saved by a newer release of Searchgrove."))
        keys = {place: read(str, key) for place, key in enumerate(data["keys"])}
        sets = {place: frozenset(map(keys.__getitem__, numbers)) for place, numbers in enumerate(data["sets"])}
        return tuple(read(_KINDS[record["edit"]], record) for record in data["edits"])
    except (KeyError, TypeError) as error:
        raise SearchgroveError(tr("The saved topic edits are damaged.")) from error
