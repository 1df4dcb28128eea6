"""Where a search's lists come from: files that were read, or engines that are being asked."""

from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from searchgrove.errors import SearchgroveError
from searchgrove.model import SourceList
from searchgrove.options import Options
from searchgrove.searches.rerunning import Rerun
from searchgrove.ui.runtime.background import Task, post
from searchgrove.ui.search.state.jobs import packed_lists
from searchgrove.ui.search.state.undo_state import Batch

if TYPE_CHECKING:
    from searchgrove.metasearch.engine_run import EngineState
    from searchgrove.metasearch.searching import Metasearch
    from searchgrove.net.exchange import Fetcher
    from searchgrove.ui.engines.browsers import EngineBrowsers


class EngineQuery(QObject):
    """One query to the engines. `topic` names the topic that a deeper search narrows to.

    Given the `earlier` lists of a search, it is that search run again, and its batch has them all, brought up to date.
    """

    changed = Signal()

    def __init__(
        self,
        parent: QObject,
        query: str,
        options: Options,
        browsers: "EngineBrowsers",
        topic: str = "",
        earlier: tuple[SourceList, ...] = (),
    ) -> None:
        super().__init__(parent)
        self.batch = Batch(earlier)
        self.topic, self.options = topic, options
        self.states: tuple[EngineState, ...] = ()
        self.failure = ""
        self._browsers, self._rerun = browsers, Rerun(earlier) if earlier else None
        self._search: Metasearch | None = None
        self._starting = Task(self, self._make, query, options, browsers.fetcher(), done=self._start, failed=self._fail)

    @property
    def running(self) -> bool:
        return self._starting.running or any(state.running for state in self.states)

    def stop(self) -> None:
        self._starting.cancel()
        if self._search:
            self._search.stop()
        self._update()

    def retry(self, engine: str) -> None:
        if self._search:
            self._search.resume(engine)
            self._update()

    def _make(self, query: str, options: Options, browser: "Fetcher | None") -> "Metasearch":
        from searchgrove.metasearch.searching import Metasearch

        return Metasearch(query, options, on_update=lambda _: post(self, self._update), browser=browser)

    def _start(self, search: "Metasearch") -> None:
        self._search = search
        self._browsers.follow(search)
        search.start(fresh=self._rerun is not None)
        self._update()

    def _fail(self, error: SearchgroveError) -> None:
        self.failure = str(error)
        self.changed.emit()

    def _update(self) -> None:
        if self._search:
            # States first: a search must never look finished while its last results are missing.
            self.states = self._search.states()
            lists = self._search.lists()
            if self.topic:
                named = zip(lists, self.states, strict=True)
                lists = tuple(replace(each, source=f"{state.title} ({self.topic})") for each, state in named)
            self.batch.lists = packed_lists(self._rerun.lists(lists, self.states) if self._rerun else lists)
        self.changed.emit()


def narrowed(query: str, topic: str) -> str:
    """The query, with those words of a topic's label that it lacks."""
    present = set(query.casefold().split())
    return " ".join([query, *(word for word in topic.split() if word.casefold() not in present | {"+"})]).strip()
