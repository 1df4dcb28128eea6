"""Keeps one search's tree up to date: one job at a time, always the newest, with deep topics following quick ones."""

from functools import cache

from PySide6.QtCore import QObject, Signal

from searchgrove.errors import SearchgroveError
from searchgrove.options.methods import METHODS
from searchgrove.translation import tr
from searchgrove.ui.runtime.background import Task, shared_worker
from searchgrove.ui.runtime.worker import Worker
from searchgrove.ui.search.state import jobs
from searchgrove.ui.search.state.arrangement import NOTHING, Arrangement
from searchgrove.ui.search.state.jobs import Order


@cache
def deep_worker() -> Worker:
    return Worker()


class Arranger(QObject):
    # The arrangement, and whether the user's own action led to it.
    arrived = Signal(object, bool)
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.newest = NOTHING
        self.failure = ""
        # Why deep cannot run: "not downloaded" or "not installed".
        self.model_lack = ""
        # What `newest` was made from, and what was last asked for.
        self.made_from: Order | None = None
        self._wanted: Order | None = None
        self._prompted = False
        self._refined = False
        self._quick: Task | None = None
        self._deep: Task | None = None

    @property
    def sorting(self) -> bool:
        return self._quick is not None

    @property
    def refining(self) -> bool:
        return self._deep is not None

    def ask(self, order: Order, *, prompted: bool) -> None:
        if order != self._wanted:
            self._wanted, self.failure = order, ""
            self._prompted |= prompted
            self._advance()

    def adopt(self, order: Order, arrangement: Arrangement, *, outdated: bool) -> None:
        """Take a stored tree as it is."""
        self.newest, self.made_from, self._wanted = arrangement, None if outdated else order, order
        self._refined, self._prompted = True, outdated
        self._advance()

    def retry(self) -> None:
        self.failure, self.model_lack, self._refined, self._prompted = "", "", False, True
        self._advance()

    def start_over(self) -> None:
        self.made_from = None
        self.retry()

    def stop(self) -> None:
        self._cancel_deep()
        if self._quick:
            self._quick.cancel()
        self._quick = None
        if self._wanted != self.made_from:
            self.failure = tr("Sorting into topics was stopped.")

    def close(self) -> None:
        self.stop()
        self.newest, self.made_from, self._wanted = NOTHING, None, None

    def _cancel_deep(self) -> None:
        if self._deep:
            self._deep.cancel()
        self._deep = None

    def _advance(self) -> None:
        order, last = self._wanted, self.made_from
        if order is None or self._quick:
            return
        self._cancel_deep()
        needs_model = METHODS[order.options.method].quick
        if not needs_model:
            self.model_lack = ""
        same_lists = last is not None and last.lists == order.lists
        if order == last:
            if needs_model and not self._refined:
                self._refine(order)
            else:
                self._prompted = False
        elif last and same_lists and last.options == order.options:
            self._sort(order, self._refined, jobs.edit, self.newest.found, self.newest.filtered_out, order)
        elif same_lists and needs_model and order.options.method == self.newest.tree.method:
            # Going by way of the quick tree would make the topics flicker.
            self._refine(order)
        else:
            self._sort(order, False, jobs.arrange, jobs.quickly(order))
        self.changed.emit()

    def _sort(self, order: Order, refined: bool, job: jobs.Job, *arguments: object) -> None:
        prompted, self._prompted = self._prompted, False

        def done(arrangement: Arrangement) -> None:
            self._quick = None
            self._deliver(order, arrangement, prompted, refined)

        self._quick = Task(self, job, *arguments, done=done, failed=self._fail, worker=shared_worker())

    def _refine(self, order: Order) -> None:
        def done(outcome: Arrangement | str) -> None:
            self._deep, self.model_lack = None, outcome if isinstance(outcome, str) else ""
            if isinstance(outcome, Arrangement):
                prompted, self._prompted = self._prompted, False
                self._deliver(order, outcome, prompted, True)
            elif order != self.made_from:
                self._sort(order, True, jobs.arrange, jobs.quickly(order))
            self.changed.emit()

        self._deep = Task(self, jobs.arrange_deeply, order, done=done, failed=self._fail, worker=deep_worker())

    def _deliver(self, order: Order, arrangement: Arrangement, prompted: bool, refined: bool) -> None:
        self.newest, self.made_from, self._refined = arrangement, order, refined
        self._advance()
        self.arrived.emit(arrangement, prompted)

    def _fail(self, error: SearchgroveError) -> None:
        self._quick, self._deep, self.failure = None, None, str(error)
        self.changed.emit()
