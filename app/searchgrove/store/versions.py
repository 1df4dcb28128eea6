"""Stored JSON: its mark of format and version, and its conversion to typed values."""

import json
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from searchgrove.errors import SearchgroveError
from searchgrove.translation import tr

T = TypeVar("T")


class NewerVersion(SearchgroveError):
    """Raised for a file that a later release wrote, which must be left alone."""


class DamagedFile(SearchgroveError):
    def __init__(self, name: str, cause: object) -> None:
        super().__init__(tr("{name} is damaged: {cause}.", name=name, cause=cause))


def encode_versioned(kind: str, version: int, body: Mapping[str, Any]) -> bytes:
    document = {"format": kind, "version": version, **body}
    # A lone surrogate, as in an undecodable file name, becomes the JSON escape for it.
    return (json.dumps(document, ensure_ascii=False) + "\n").encode("utf-8", "backslashreplace")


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
