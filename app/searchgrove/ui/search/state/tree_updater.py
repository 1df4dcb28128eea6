"""Keeps one search's tree up to date: one job at a time, always the newest, with deep topics following quick ones."""

from functools import cache, partial

from PySide6.QtCore import QObject, Signal

from searchgrove.errors import SearchgroveError
from searchgrove.options.methods import METHODS
from searchgrove.translation import tr
from searchgrove.ui.runtime.background import TaskSlot
from searchgrove.ui.runtime.worker import Worker, shared_worker
from searchgrove.ui.search.state import jobs
from searchgrove.ui.search.state.indexed_tree import EMPTY_TREE, IndexedTree
from searchgrove.ui.search.state.jobs import ClusterRequest


@cache
def deep_worker() -> Worker:
    return Worker()


class TreeUpdater(QObject):
    # The tree, and whether the user's own action led to it.
    arrived = Signal(object, bool)
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.newest = EMPTY_TREE
        self.failure = ""
        # Why deep cannot run: "not downloaded" or "not installed".
        self.model_problem = ""
        # What `newest` was made from, and what was last asked for.
        self.made_from: ClusterRequest | None = None
        self._wanted: ClusterRequest | None = None
        self._prompted = False
        self._refined = False
        self._quick, self._deep = TaskSlot(self), TaskSlot(self)

    @property
    def sorting(self) -> bool:
        return self._quick.running

    @property
    def refining(self) -> bool:
        return self._deep.running

    def ask(self, request: ClusterRequest, *, prompted: bool) -> None:
        if request != self._wanted:
            self._wanted, self.failure = request, ""
            self._prompted |= prompted
            self._advance()

    def adopt(self, request: ClusterRequest, indexed: IndexedTree, *, outdated: bool) -> None:
        """Take a stored tree as it is."""
        self.newest, self.made_from, self._wanted = indexed, None if outdated else request, request
        self._refined, self._prompted = True, outdated
        self._advance()

    def retry(self) -> None:
        self.failure, self.model_problem, self._refined, self._prompted = "", "", False, True
        self._advance()

    def start_over(self) -> None:
        self.made_from = None
        self.retry()

    def stop(self) -> None:
        self._deep.cancel()
        self._quick.cancel()
        if self._wanted != self.made_from:
            self.failure = tr("Sorting into topics was stopped.")

    def close(self) -> None:
        self.stop()
        self.newest, self.made_from, self._wanted = EMPTY_TREE, None, None

    def _advance(self) -> None:
        request, last = self._wanted, self.made_from
        if request is None or self.sorting:
            return
        self._deep.cancel()
        needs_model = METHODS[request.options.method].quick
        if not needs_model:
            self.model_problem = ""
        same_lists = last is not None and (last.lists, last.decisions) == (request.lists, request.decisions)
        if request == last:
            if needs_model and not self._refined:
                self._refine(request)
            else:
                self._prompted = False
        elif last and same_lists and last.options == request.options:
            self._sort(request, self._refined, jobs.edit, self.newest.found, self.newest.filtered_out, request)
        elif same_lists and needs_model and request.options.method == self.newest.tree.method:
            # Going by way of the quick tree would make the topics flicker.
            self._refine(request)
        else:
            self._sort(request, False, jobs.cluster, jobs.with_quick_method(request))
        self.changed.emit()

    def _sort(self, request: ClusterRequest, refined: bool, job: jobs.Job, *arguments: object) -> None:
        prompted, self._prompted = self._prompted, False
        done = partial(self._deliver, request, prompted=prompted, refined=refined)
        self._quick.start(job, *arguments, done=done, failed=self._fail, worker=shared_worker())

    def _refine(self, request: ClusterRequest) -> None:
        def done(outcome: IndexedTree | str) -> None:
            self.model_problem = outcome if isinstance(outcome, str) else ""
            if isinstance(outcome, IndexedTree):
                prompted, self._prompted = self._prompted, False
                self._deliver(request, outcome, prompted, True)
            elif request != self.made_from:
                self._sort(request, True, jobs.cluster, jobs.with_quick_method(request))
            self.changed.emit()

        self._deep.start(jobs.cluster_deeply, request, done=done, failed=self._fail, worker=deep_worker())

    def _deliver(self, request: ClusterRequest, indexed: IndexedTree, prompted: bool, refined: bool) -> None:
        self.newest, self.made_from, self._refined = indexed, request, refined
        self._advance()
        self.arrived.emit(indexed, prompted)

    def _fail(self, error: SearchgroveError) -> None:
        self.failure = str(error)
        self.changed.emit()
