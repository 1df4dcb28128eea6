"""Saving, and the copies that bring unsaved work back after a crash or a quit."""

from collections.abc import Callable, Iterable
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QTimer, Signal

from searchgrove.errors import SearchgroveError
from searchgrove.translation import tr
from searchgrove.ui.runtime.background import Task
from searchgrove.ui.runtime.worker import Worker
from searchgrove.ui.search.state.document import Search
from searchgrove.ui.search.state.file_jobs import write_search
from searchgrove.ui.search.state.selection import follow

if TYPE_CHECKING:
    from searchgrove.store.recovery import Recovery

COPY_AFTER_MILLISECONDS = 700


@cache
def _writer() -> Worker:
    """Writes go through one queue, so they land in order and never wait for clustering."""
    return Worker()


class Keeper(QObject):
    failed = Signal(str)

    def __init__(self, parent: QObject, searches: Callable[[bool], Iterable[Search]]) -> None:
        """`searches` gives those to keep against a crash (True) or over a quit (False)."""
        super().__init__(parent)
        self._searches = searches
        # What each slot on disk holds.
        self._copied: dict[str, object] = {}
        # For each save in the queue, a function that makes it at once.
        self._saving: list[Callable[[], None]] = []
        self._writes: list[Task] = []
        self._timer = QTimer(self, singleShot=True, interval=COPY_AFTER_MILLISECONDS)
        self._timer.timeout.connect(self._copy)

    @cached_property
    def recovery(self) -> "Recovery":
        from searchgrove.store.recovery import Recovery

        return Recovery("searches")

    @property
    def idle(self) -> bool:
        return not (self._timer.isActive() or any(task.running for task in self._writes))

    def notice_change(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def save(self, search: Search, path: Path, then: Callable[[], object] | None = None) -> None:
        choices, lists, parts = search.choices, search.lists, _parts(search)

        def note_saved() -> None:
            search.path, search.saved = str(path), choices if lists == search.lists else None

        def done(_: None) -> None:
            self._saving.remove(pending)
            if not search.closed:
                note_saved()
                search.said.emit(tr("Saved as {path}", path=path))
                search.changed.emit()
            if then:
                then()

        def failed(error: SearchgroveError) -> None:
            self._saving.remove(pending)
            self.failed.emit(str(error))

        def pending() -> None:
            write_search(path, parts, False)
            note_saved()

        self._saving.append(pending)
        self._write(write_search, path, parts, False, done=done, failed=failed)

    def adopt(self, search: Search, slot: str, view: dict[str, Any]) -> None:
        """A recovered search goes on in the slot that it came from."""
        search.slot, search.saved, search.recovered = slot, None, True
        search.path, search.file_name = str(view.get("path", "")), str(view.get("name", ""))
        self._copied[slot] = _state(search)

    def close(self) -> None:
        """Finish what is under way, here and now. Raises SearchgroveError if work would be lost."""
        for task in self._writes:
            task.cancel()
        self._timer.stop()
        if self._writes:
            _writer().close()
            _writer.cache_clear()
        self._writes, self._copied = [], dict.fromkeys(self._copied)
        while self._saving:
            self._saving.pop(0)()
        unsaved = list(self._searches(False))
        for search in unsaved:
            write_search(self.recovery.path_for(search.slot), _parts(search, copy=True), True)
        for slot in self._copied.keys() - {search.slot for search in unsaved}:
            self.recovery.drop(slot)
        if "recovery" in vars(self):
            self.recovery.close()

    def _copy(self) -> None:
        wanted = {search.slot: search for search in self._searches(True)}
        try:
            for slot in self._copied.keys() - wanted.keys():
                # The slot is forgotten only once it is gone, since a quit cancels what is still in the queue.
                self._copied[slot] = None
                self._write(Path.unlink, self.recovery.path_for(slot), True, done=lambda _, slot=slot: self._gone(slot))
            for slot, search in wanted.items():
                if self._copied.get(slot) != _state(search):
                    self._copied[slot] = _state(search)
                    self._write(write_search, self.recovery.path_for(slot), _parts(search, copy=True), True)
        except SearchgroveError as error:
            self._warn(error)

    def _gone(self, slot: str) -> None:
        if self._copied.get(slot) is None:
            self._copied.pop(slot, None)

    def _warn(self, error: SearchgroveError) -> None:
        for search in self._searches(False):
            search.failure = tr("Unsaved work cannot be protected against a crash. {cause}", cause=error)
            search.changed.emit()
        self._timer.stop()

    def _write(self, job: Callable[..., None], *arguments: object, **callbacks: Any) -> None:
        task = Task(self, job, *arguments, worker=_writer(), **{"failed": self._warn, **callbacks})
        self._writes = [*(each for each in self._writes if each.running), task]


def _state(search: Search) -> object:
    return search.choices, search.arranger.newest, search.path


def _parts(search: Search, copy: bool = False) -> dict[str, Any]:
    """The fields of a `SavedSearch`. A tree that lags behind the lists or edits is made anew when it is opened."""
    newest = search.arranger.newest
    view = {
        **follow(search.reading, search.shown, newest).as_json(),
        "titles": search.titles,
        "outdated": search.arranger.made_from != search.order(),
        **({"path": search.path, "name": search.file_name} if copy else {}),
    }
    return {
        "query": search.query,
        "options": search.options,
        "lists": search.lists,
        "tree": newest.tree,
        "found": newest.found if search.choices.edits else None,
        "edits": search.choices.edits,
        "stars": search.choices.stars,
        "new": search.new,
        "hidden": newest.filtered_out,
        "view": view,
    }
