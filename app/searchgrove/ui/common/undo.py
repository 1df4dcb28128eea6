"""Undo and redo over immutable values."""

from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")
MOST_STEPS = 200


class UndoStack(Generic[T]):
    """The values before and after the present one. A step's name may be empty; None means that there is no step."""

    def __init__(self) -> None:
        self._past: list[tuple[str, T]] = []
        self._future: list[tuple[str, T]] = []
        self._gesture: object = None

    @property
    def undo_name(self) -> str | None:
        return self._past[-1][0] if self._past else None

    @property
    def redo_name(self) -> str | None:
        return self._future[-1][0] if self._future else None

    @property
    def last(self) -> T | None:
        """The value that Undo would bring back."""
        return self._past[-1][1] if self._past else None

    def forget_last(self) -> None:
        self._past.pop()

    def record(self, before: T, name: str = "", gesture: object = None) -> None:
        """Add a step. Changes in a row with one `gesture`, such as a drag of a slider, are a single step."""
        if gesture is None or gesture != self._gesture:
            self._past = [*self._past[1 - MOST_STEPS :], (name, before)]
        self._gesture = gesture
        self._future.clear()

    def rewrite(self, change: Callable[[T], T]) -> None:
        """Make a change in every step, so that Undo and Redo leave it alone."""
        self._past, self._future = (
            [(name, change(each)) for name, each in steps] for steps in (self._past, self._future)
        )

    def end_gesture(self) -> None:
        self._gesture = None

    def undo(self, present: T) -> T:
        return self._step(self._past, self._future, present)

    def redo(self, present: T) -> T:
        return self._step(self._future, self._past, present)

    def _step(self, source: list[tuple[str, T]], target: list[tuple[str, T]], present: T) -> T:
        self.end_gesture()
        if not source:
            return present
        name, value = source.pop()
        target.append((name, present))
        return value
