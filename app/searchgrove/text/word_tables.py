"""Bundled tables with a row for each word. They are mapped into memory, so only the rows that are used are read."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

import searchgrove_resources
from searchgrove.text.arrays import Indices

_BUCKET_BITS = 14


def keys_of(words: Sequence[str]) -> NDArray[np.uint32]:
    """The checksums that stand for the words in a table. A sorted array of them needs no parsing, as words would."""
    return np.fromiter(map(crc32, map(str.encode, words)), np.uint32, len(words))


def rows_of(table: str, words: Sequence[str]) -> Indices:
    """Each word's row in a table, or -1."""
    known, keys = column(table, "keys"), keys_of(words)
    # Keys are evenly spread, so each is among the few that follow the start of its bucket.
    starts, longest = _buckets(table)
    first = starts.take(keys >> _BUCKET_BITS)
    found = known.take(first[:, None] + np.arange(longest), mode="clip") == keys[:, None]
    offset = found.argmax(axis=1)
    return np.where(found[np.arange(len(keys)), offset], first + offset, -1)


@cache
def _buckets(table: str) -> tuple[Indices, int]:
    """The first row for each value of the keys' upper bits, and the most rows that share one."""
    sizes = np.bincount(column(table, "keys") >> _BUCKET_BITS, minlength=1 << 32 - _BUCKET_BITS)
    return np.cumsum(sizes) - sizes, int(sizes.max())


@cache
def column(table: str, name: str) -> NDArray[Any]:
    """One column of a table. Its last row, which -1 picks, holds the value for unknown words."""
    return np.asarray(np.load(file_of(table, name), mmap_mode="r"))


def file_of(table: str, name: str) -> Path:
    return searchgrove_resources.FOLDER / "tables" / f"{table}.{name}.npy"
