"""The marks that a search puts on results by their keys: new, starred, and the user's notes."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from searchgrove.identity import key_index
from searchgrove.model import TopicTree


def new_keys(known: Collection[str], keys: Sequence[str], index_of: Mapping[str, int]) -> frozenset[str]:
    """Those of a list's keys whose results answer to none of the `known` keys. `index_of` is the list's `key_index`."""
    earlier = set(map(index_of.get, known))
    return frozenset(key for index, key in enumerate(keys) if index not in earlier)


def notes_by_index(notes: Mapping[str, str], index_of: Mapping[str, int]) -> dict[int, str]:
    """Each result's note. Results that were merged have the notes of all."""
    found: dict[int, list[str]] = {}
    for key, note in notes.items():
        if key in index_of:
            found.setdefault(index_of[key], []).append(note)
    return {index: _joined(each) for index, each in found.items()}


def with_notes(tree: TopicTree, notes: Mapping[str, str], index_of: Mapping[str, int] | None = None) -> TopicTree:
    """The tree with the user's notes after those that its results came with, where the exports look for them."""
    if not notes:
        return tree
    results = list(tree.results)
    for index, note in notes_by_index(notes, index_of or key_index(results)).items():
        if index < len(results):
            fields = results[index].fields
            results[index] = replace(results[index], fields={**fields, "notes": _joined([fields.get("notes"), note])})
    return replace(tree, results=tuple(results))


def _joined(notes: Iterable[str | None]) -> str:
    return "\n".join(dict.fromkeys(filter(None, notes)))
