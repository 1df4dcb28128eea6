"""The user's edits of a tree, and their stored form. They name results by key, so they outlast any one tree."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

from searchgrove.errors import SearchgroveError
from searchgrove.store.versions import from_json
from searchgrove.translation import tr

_VERSION = 1


class Keys(frozenset[str]):
    """A set of results, by their keys. It has a type of its own because a file holds only the set's number."""


_NO_KEYS = Keys()


@dataclass(frozen=True, slots=True)
class TopicRef:
    """A topic as the user saw it. With a label alone, it is a new topic to move results to."""

    label: str
    members: Keys = _NO_KEYS
    # The members that were in another topic too.
    shared: Keys = _NO_KEYS
    # The whole list at the time, which tells a result that was left out of the topic from one that came later.
    known: Keys = _NO_KEYS
    depth: int = 0
    leftover: bool = False


@dataclass(frozen=True, slots=True)
class Rename:
    topic: TopicRef
    label: str


@dataclass(frozen=True, slots=True)
class Merge:
    """Join topics into one. Without a label, it is named after its parts."""

    topics: tuple[TopicRef, ...]
    label: str = ""


@dataclass(frozen=True, slots=True)
class Split:
    """Replace a topic with the topics found among its results."""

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
    """Take results out of all their topics and put them in this one."""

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
    """The edits' stored form. Each key and each set of keys is written once, however many edits name it."""
    sets: dict[frozenset[str], int] = {}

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


def edits_from_json(data: Any, renamed: Mapping[str, str] | None = None) -> tuple[Edit, ...]:
    """Read stored edits. `renamed` has the keys that have changed since."""
    try:
        if data["version"] > _VERSION:
            raise SearchgroveError(tr("The topic edits were saved by a newer release of Searchgrove."))
        keys = {place: (renamed or {}).get(key, key) for place, key in enumerate(from_json(data["keys"], list[str]))}
        sets = {place: Keys(map(keys.__getitem__, numbers)) for place, numbers in enumerate(data["sets"])}
        return tuple(from_json(each, _KINDS[each["edit"]], custom=lambda _, n: sets[n]) for each in data["edits"])
    except (KeyError, TypeError, ValueError) as error:
        raise SearchgroveError(tr("The saved topic edits are damaged.")) from error
