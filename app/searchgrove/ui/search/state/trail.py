"""Back and forward within one tab."""

from typing import Generic, TypeVar

T = TypeVar("T")
MOST_PLACES = 15


class Trail(Generic[T]):
    def __init__(self, first: T) -> None:
        self.places = [first]
        self._at = 0

    @property
    def current(self) -> T:
        return self.places[self._at]

    def can_step(self, step: int) -> bool:
        return 0 <= self._at + step < len(self.places)

    def step(self, step: int) -> None:
        if self.can_step(step):
            self._at += step

    def visit(self, place: T) -> list[T]:
        """Returns the places that can no longer be reached: those ahead, and the oldest of a long trail."""
        behind, ahead = [*self.places[: self._at + 1], place], self.places[self._at + 1 :]
        self.places = behind[-MOST_PLACES:]
        self._at = len(self.places) - 1
        return behind[:-MOST_PLACES] + ahead
