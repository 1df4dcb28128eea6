"""The envelope of everything stored as JSON: what it is, and the version of its format."""

import json
from collections.abc import Mapping
from typing import Any

from searchgrove.errors import SearchgroveError
from searchgrove.translation import tr


class NewerVersion(SearchgroveError):
    """The file must be left alone: a later release wrote it."""


class DamagedFile(SearchgroveError):
    def __init__(self, name: str, cause: object) -> None:
        super().__init__(tr("{name} is damaged: {cause}.", name=name, cause=cause))


def encode_document(kind: str, version: int, body: Mapping[str, Any]) -> bytes:
    document = {"format": kind, "version": version, **body}
    # A lone surrogate, as in an undecodable file name, becomes the JSON escape for it.
    return (json.dumps(document, ensure_ascii=False) + "\n").encode("utf-8", "backslashreplace")


def parse_document(data: bytes, kind: str, version: int, name: str) -> dict[str, Any]:
    try:
        document = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise DamagedFile(name, error) from error
    return check_document(document, kind, version, name)


def check_document(document: Any, kind: str, version: int, name: str) -> dict[str, Any]:
    if not isinstance(document, dict) or document.get("format") != kind or type(document.get("version")) is not int:
        raise DamagedFile(name, tr("it is not marked as {kind}", kind=kind))
    if document["version"] > version:
        raise newer_version(name)
    return document


def newer_version(name: str) -> NewerVersion:
    return NewerVersion(
        tr("{name} comes from a newer Searchgrove and was left untouched. Update to open it.", name=name)
    )
