"""Stored JSON: its mark of format and version, and its conversion to typed values."""

import json
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from searchgrove.errors import SearchgroveError
from searchgrove.translation import tr

T = TypeVar("T")
_ENCODER = json.JSONEncoder(ensure_ascii=False)


class NewerVersion(SearchgroveError):
    """Raised for a file that a later release wrote, which must be left alone."""


class DamagedFile(SearchgroveError):
    def __init__(self, name: str, cause: object) -> None:
        super().__init__(tr("{name} is damaged: {cause}.", name=name, cause=cause))
        self._parts = name, str(cause)

    def __reduce__(self) -> tuple[Any, ...]:
        # It comes back from worker processes, and an exception is rebuilt from its message alone.
        return type(self), self._parts


def encode_versioned(kind: str, version: int, body: Mapping[str, Any]) -> bytes:
    return _encode({"format": kind, "version": version, **body}) + b"\n"


def encode_in_pieces(value: Any) -> Iterator[bytes]:
    """A value's JSON, on one line. An iterator stands for a list, and is never held whole: nor is the text."""
    if isinstance(value, dict) and any(isinstance(each, dict | Iterator) for each in value.values()):
        for place, (name, each) in enumerate(value.items()):
            yield (b", " if place else b"{") + _encode(str(name)) + b": "
            yield from encode_in_pieces(each)
        yield b"}"
    elif isinstance(value, Iterator):
        yield b"["
        for place, each in enumerate(value):
            yield b", " * bool(place)
            is_lazy = isinstance(each, dict) and any(isinstance(inner, Iterator) for inner in each.values())
            yield from encode_in_pieces(each) if is_lazy else [_encode(each)]
        yield b"]"
    else:
        yield _encode(value)


def _encode(value: Any) -> bytes:
    # A lone surrogate, as in an undecodable file name, becomes the JSON escape for it.
    return _ENCODER.encode(value).encode("utf-8", "backslashreplace")


def parse_versioned(data: bytes, kind: str, version: int, name: str) -> dict[str, Any]:
    try:
        document = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise DamagedFile(name, error) from error
    return check_versioned(document, kind, version, name)


def check_versioned(document: Any, kind: str, version: int, name: str) -> dict[str, Any]:
    if not isinstance(document, dict) or document.get("format") != kind or type(document.get("version")) is not int:
        raise DamagedFile(name, tr("it is not marked as {kind}", kind=kind))
    if document["version"] > version:
        raise newer_version(name)
    return document


def newer_version(name: str) -> NewerVersion:
    return NewerVersion(
        tr("{name} comes from a newer Searchgrove and was left untouched. Update to open it.", name=name)
    )


def from_json(value: Any, kind: type[T], custom: Callable[[type, Any], Any] | None = None) -> T:
    """Build a typed value from JSON's or TOML's plain ones. A mismatch raises a ValueError that names its place."""
    import msgspec  # not every run reads a stored file

    return msgspec.convert(value, kind, dec_hook=custom)
