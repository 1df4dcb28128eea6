"""Undo and redo over immutable values."""

from typing import Generic, TypeVar

T = TypeVar("T")
MOST_STEPS = 200


class UndoStack(Generic[T]):
    def __init__(self) -> None:
        self._past: list[tuple[str, T]] = []
        self._future: list[tuple[str, T]] = []
        self._run = ""

    @property
    def undo_name(self) -> str:
        return self._past[-1][0] if self._past else ""

    @property
    def redo_name(self) -> str:
        return self._future[-1][0] if self._future else ""

    @property
    def last(self) -> T | None:
        """The value that Undo would bring back."""
        return self._past[-1][1] if self._past else None

    def forget_last(self) -> None:
        self._past.pop()

    def record(self, name: str, before: T, *, joins: bool = False) -> None:
        """With `joins`, a run of changes of one name, such as a slider's, is a single step."""
        if not (joins and self._run == name):
            self._past = [*self._past[1 - MOST_STEPS :], (name, before)]
        self._run = name if joins else ""
        self._future.clear()

    def end_run(self) -> None:
        self._run = ""

    def undo(self, present: T) -> T:
        return self._step(self._past, self._future, present)

    def redo(self, present: T) -> T:
        return self._step(self._future, self._past, present)

    def _step(self, source: list[tuple[str, T]], target: list[tuple[str, T]], present: T) -> T:
        self.end_run()
        if not source:
            return present
        name, value = source.pop()
        target.append((name, present))
        return value
