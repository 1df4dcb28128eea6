"""A query put to several engines at once. Results stream in, and an engine that fails costs the others nothing."""

import math
import time
from collections.abc import Callable
from dataclasses import replace

from searchgrove.engines.catalogue import Catalogue
from searchgrove.errors import OptionError, SearchgroveError
from searchgrove.metasearch.engine_run import EngineRun, EngineState
from searchgrove.metasearch.merging import merge
from searchgrove.model import ResultList, SourceList
from searchgrove.net.exchange import Fetcher, Reply
from searchgrove.options import Options
from searchgrove.text.cleaning import one_line
from searchgrove.translation import tr


class Metasearch:
    """One query's search of several engines.

    Every method may be called from any thread. `on_update` is called on the engines' threads.

    `browser` loads the engines that answer with web pages; without it they too are asked with plain requests.
    """

    def __init__(
        self,
        query: str,
        options: Options,
        *,
        on_update: Callable[[EngineState], None] | None = None,
        browser: Fetcher | None = None,
    ) -> None:
        self.query = one_line(query)
        self.options = options
        if not self.query:
            raise OptionError(tr("The query is empty."))
        catalogue = Catalogue()
        engines = catalogue.choose(options, browser=browser is not None)
        if not engines:
            raise SearchgroveError(tr("No engine is chosen."))
        addresses = catalogue.addresses_in(options)
        self._problems = catalogue.problems
        self._runs = {
            engine.name: EngineRun(
                engine,
                self.query,
                options,
                share=math.ceil(options.results / len(engines)),
                most_pages=options.pages if engine.is_page else engine.most_pages,
                address=addresses.get(engine.name, ""),
                browser=browser,
                on_update=on_update,
            )
            for engine in engines
        }

    def start(self, *, fresh: bool = False) -> None:
        """Start all engines. `fresh` asks the engines even where an answer of the last minutes is at hand."""
        for run in self._runs.values():
            run.start(fresh=fresh)

    def stop(self) -> None:
        """Stop at once, and keep what has come."""
        for run in self._runs.values():
            run.stop()

    def resume(self, engine: str, reply: Reply | None = None) -> None:
        """Go on with a failed engine: from the page that the person reached past a wall, or by asking again."""
        if engine in self._runs:
            self._runs[engine].start(reply, insist=True)

    def wait(self, timeout: float | None = None) -> bool:
        """Whether every engine has ended in time. One that needs the user has ended, until it is resumed."""
        deadline = math.inf if timeout is None else time.monotonic() + timeout
        for run in self._runs.values():
            # In slices, since Ctrl+C cannot interrupt a wait on Windows.
            while not run.idle.wait(min(max(deadline - time.monotonic(), 0), 0.1)):
                if time.monotonic() >= deadline:
                    return False
        return True

    @property
    def running(self) -> bool:
        return any(state.running for state in self.states())

    def states(self) -> tuple[EngineState, ...]:
        return tuple(run.state for run in self._runs.values())

    def lists(self) -> tuple[SourceList, ...]:
        """A list for each engine, even a failed one, since the rank counts an engine's place in the user's order."""
        return tuple(SourceList(state.engine, state.results) for state in self.states())

    def notes(self) -> tuple[str, ...]:
        return (*self._problems, *(remark for state in self.states() for remark in state.remarks))

    def merged(self, options: Options | None = None) -> ResultList:
        return replace(merge(self.query, self.lists(), options or self.options), notes=self.notes())

    def run(self, *, fresh: bool = False, must_answer: bool = True) -> None:
        """Start and wait. Raises SearchgroveError if no engine answered, and one must."""
        self.start(fresh=fresh)
        try:
            self.wait()
        finally:
            self.stop()
        if must_answer and all(state.failed and not state.results for state in self.states()):
            raise SearchgroveError("\n".join((tr("No engine answered."), *self.notes())))


def search_and_merge(query: str, options: Options) -> ResultList:
    search = Metasearch(query, options)
    search.run()
    return search.merged()
