"""What Back and Forward reach within one tab."""

from typing import Generic, TypeVar

MOST_PLACES = 15
T = TypeVar("T")


class TabHistory(Generic[T]):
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
        """Go to a new place, and return those that are lost by it: any ahead, and the oldest of too many."""
        behind, ahead = [*self.places[: self._at + 1], place], self.places[self._at + 1 :]
        self.places = behind[-MOST_PLACES:]
        self._at = len(self.places) - 1
        return behind[:-MOST_PLACES] + ahead
