"""The orders, facets and years of the list on show. They are built after its tree, which never waits for them."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal

from searchgrove.model import Result
from searchgrove.options import Options
from searchgrove.ui.runtime.background import TaskSlot
from searchgrove.ui.runtime.packing import LONG
from searchgrove.ui.runtime.worker import Worker, shared_worker
from searchgrove.ui.search.state import jobs
from searchgrove.ui.search.state.indexed_tree import EMPTY_TREE, IndexedTree, ListIndex

# A longer list gets a process of its own for the while, or it would hold up highlights and edits.
_MOST_SHARED = 20_000


class ListIndexer(QObject):
    arrived = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.task = TaskSlot(self)
        self._asked: Sequence[Result] = ()
        self._index: ListIndex | None = None
        self._keys: Sequence[str] = ()
        self._worker: Worker | None = None

    def index_for(self, indexed: IndexedTree, options: Options, sources: Sequence[str]) -> ListIndex | None:
        """The index of a tree's list, or None until `arrived`. Asking starts the work."""
        results = indexed.tree.results
        if results is not self._asked and indexed is not EMPTY_TREE:
            # An index of the same results in the same order serves until its successor comes.
            if indexed.keys != self._keys:
                self._index = None
            if self._index is None or len(results) >= LONG or results != self._asked:
                self._start(indexed, options, sources)
            self._asked, self._keys = results, indexed.keys
        return self._index

    def close(self) -> None:
        self._stop()
        self._asked, self._index, self._keys = (), None, ()

    def _start(self, indexed: IndexedTree, options: Options, sources: Sequence[str]) -> None:
        self._stop()
        self._worker = Worker() if len(indexed.keys) > _MOST_SHARED else None
        arguments = (indexed.tree.results, indexed.filtered_out, options, sources)
        self.task.start(jobs.index_list, *arguments, done=self._receive, worker=self._worker or shared_worker())

    def _stop(self) -> None:
        self.task.cancel()
        if self._worker:
            self._worker.close()
        self._worker = None

    def _receive(self, index: ListIndex) -> None:
        self._stop()
        self._index = index
        self.arrived.emit()
