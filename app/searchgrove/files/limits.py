"""The limits on what can be opened, and reading a file within them."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from searchgrove.errors import SearchgroveError
from searchgrove.store.atomic import read_failure
from searchgrove.translation import tr

MOST_BYTES = 500_000_000
# A saved search spells out every column's name in every record, so it can be far larger than the files it came from.
MOST_SAVED_BYTES = 4_000_000_000
MOST_RECORDS = 200_000
MOST_NESTING = 100
MOST_COLUMNS = 2_000
MOST_CELLS = 30_000_000
STANDARD_INPUT = "-"


class UnreadableFile(SearchgroveError):
    """A reader's refusal of a file. `errors_prefixed` puts the file's name in front."""


@contextmanager
def errors_prefixed(name: str) -> Iterator[None]:
    """Put the file's name in front of any refusal that lacks it."""
    try:
        yield
    except SearchgroveError as error:
        if not str(error).startswith(f"{name} "):
            error.args = (f"{name}: {error}",)
        raise


def read_bytes(path: str | PathLike[str]) -> bytes:
    """A whole file, or standard input for "-"."""
    try:
        if path == STANDARD_INPUT:
            return _read_stream(sys.stdin.buffer, path)
        _check_size(Path(path).stat().st_size, path)
        with Path(path).open("rb") as file:
            return _read_stream(file, path)
    except OSError as error:
        raise read_failure(path, error) from error


def check_record_count(count: int) -> None:
    if count > MOST_RECORDS:
        raise UnreadableFile(tr("There are more than {most} records, which is the limit.", most=f"{MOST_RECORDS:,}"))


def too_deep() -> UnreadableFile:
    return UnreadableFile(tr("It is nested more than {most} levels deep, which is the limit.", most=MOST_NESTING))


def too_many_cells() -> UnreadableFile:
    return UnreadableFile(tr("It spans more than {most} cells, which is the limit.", most=f"{MOST_CELLS:,}"))


def no_entities() -> UnreadableFile:
    return UnreadableFile(tr("It declares XML entities, which are refused: they can expand without limit."))


def _read_stream(stream: BinaryIO, path: str | PathLike[str]) -> bytes:
    chunks, size = [], 0
    while chunk := stream.read(1 << 22):  # a pipe tells no size beforehand
        chunks.append(chunk)
        size += len(chunk)
        _check_size(size, path)
    return b"".join(chunks)


def _check_size(size: int, path: str | PathLike[str]) -> None:
    most = MOST_SAVED_BYTES if Path(path).suffix.lower() == ".grove" else MOST_BYTES
    if size > most:
        raise SearchgroveError(
            tr("{path} is larger than {most} MB, which is the limit.", path=os.fspath(path), most=most // 10**6)
        )
