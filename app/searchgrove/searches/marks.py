"""The marks that a search puts on results by their keys: new, starred, and the user's notes."""

from collections.abc import Collection, Mapping, Sequence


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
    return {index: "\n".join(dict.fromkeys(filter(None, each))) for index, each in found.items()}
