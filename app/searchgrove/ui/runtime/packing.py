"""Long lists that go back and forth between the window and its workers, and are packed and unpacked only once.

Pickling 10,000 results holds the interpreter lock for a tenth of a second, and each edit would do it three times.
"""

import pickle
from dataclasses import fields
from functools import cached_property, lru_cache
from multiprocessing.reduction import ForkingPickler
from operator import attrgetter
from typing import Any, TypeVar

from searchgrove.model import Member, Result, Source

T = TypeVar("T")
# Fewer results than this are sent as they are.
LONG = 1000
# Enough for the parts of one search, before and after an edit.
_MOST_REMEMBERED = 12


class PickledTuple(tuple[T, ...]):
    """A tuple of immutable values that keeps its pickle. A process that has seen that pickle reuses what it made."""

    @cached_property
    def packed(self) -> bytes:
        return bytes(ForkingPickler.dumps(tuple(self)))

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpack, (self.packed,)


def pickled(values: tuple[T, ...], results: int) -> tuple[T, ...]:
    """Make the values a `PickledTuple` if `results`, the length of the list that they belong to, is long."""
    return values if results < LONG or isinstance(values, PickledTuple) else PickledTuple(values)


def forget_pickles() -> None:
    _unpack.cache_clear()


@lru_cache(_MOST_REMEMBERED)
def _unpack(packed: bytes) -> PickledTuple[Any]:
    made = PickledTuple(pickle.loads(packed))
    made.packed = packed
    return made


def _send_as_arguments(kind: type) -> None:
    """Pickle a frozen class with slots as a call, several times faster than field by field in Python."""
    values = attrgetter(*(each.name for each in fields(kind)))
    ForkingPickler.register(kind, lambda instance: (kind, values(instance)))


for _kind in (Member, Result, Source):
    _send_as_arguments(_kind)
