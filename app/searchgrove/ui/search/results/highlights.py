"""Which words of a text to highlight. Stemming is done in the worker, whose dictionaries are already loaded."""

from collections.abc import Iterable

from PySide6.QtCore import QObject, Signal

from searchgrove.ui.runtime.background import Task, shared_worker
from searchgrove.ui.search.state import jobs
from searchgrove.ui.search.views.painting import LONGEST_TEXT, Span

_MOST_KEPT = 4000
# Text, phrases and language.
Question = tuple[str, tuple[str, ...], str]


class Highlights(QObject):
    arrived = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._known: dict[Question, list[Span]] = {}
        self.task: Task | None = None

    def spans(self, text: str, phrases: tuple[str, ...], language: str) -> list[Span]:
        """Empty until an answer to `fetch` has arrived."""
        return self._known.get((text[:LONGEST_TEXT], phrases, language), [])

    def fetch(self, texts: Iterable[str], phrase_sets: Iterable[tuple[str, ...]], language: str) -> None:
        """One batch at a time: `arrived` leads to a repaint, which asks for what is still missing."""
        if self.task and self.task.running:
            return
        if len(self._known) > _MOST_KEPT:
            self._known.clear()
        sets = [phrases for phrases in phrase_sets if any(phrases)]
        asked = ((text[:LONGEST_TEXT], phrases, language) for text in texts if text for phrases in sets)
        if missing := [question for question in asked if question not in self._known]:
            self.task = Task(
                self,
                jobs.find_spans,
                missing,
                done=lambda answers: self._learn(missing, answers),
                failed=lambda _: self._learn(missing, [[]] * len(missing)),
                worker=shared_worker(),
            )

    def _learn(self, questions: list[Question], answers: list[list[Span]]) -> None:
        self._known.update(zip(questions, answers, strict=True))
        self.arrived.emit()
