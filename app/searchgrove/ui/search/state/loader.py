"""Reading files into one search, in the worker, and asking about columns where that is needed."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from searchgrove.errors import SearchgroveError
from searchgrove.options import Options
from searchgrove.ui.runtime.background import TaskSlot
from searchgrove.ui.runtime.worker import shared_worker
from searchgrove.ui.search.state.file_jobs import OpenedFiles, open_files, open_recovery_copy
from searchgrove.ui.search.state.search_file import SearchFile
from searchgrove.ui.search.state.search_state import SearchState

# Given a path and options, it lets the user choose columns, and passes the new options to the function.
ColumnChooser = Callable[[str, Options, Callable[[Options], None]], object]


class Loader:
    def __init__(self, search: SearchState, file: SearchFile, take: Callable[[OpenedFiles, str], None]) -> None:
        """`take` receives what was read, with the path to save it to if it is a saved search."""
        self._search, self._file, self._take = search, file, take
        self.task = TaskSlot(search)

    def load(
        self,
        paths: Sequence[str],
        choose_columns: ColumnChooser,
        mapped: Mapping[str, Options],
        done: Callable[[OpenedFiles], object] = lambda _: None,
    ) -> None:
        """`mapped` has the columns that were chosen for some of the files."""
        search = self._search

        def arrived(outcome: OpenedFiles | str) -> None:
            if isinstance(outcome, str):
                search.changed.emit()
                choose_columns(outcome, search.options, partial(again, outcome))
            else:
                self._take(outcome, paths[0])
                done(outcome)

        def again(path: str, chosen: Options) -> None:
            if not search.closed:
                self.load(paths, choose_columns, {**mapped, path: chosen}, done)

        # Standard input is this process's alone.
        worker, failed = None if "-" in paths else shared_worker(), partial(self._refuse, paths)
        self.task.start(open_files, paths, search.options, mapped, done=arrived, failed=failed, worker=worker)
        search.fail("")

    def recover(self, path: Path, done: Callable[[OpenedFiles], object], refused: Callable[[], object]) -> None:
        search = self._search

        def arrived(opened: OpenedFiles) -> None:
            self._take(opened, "")
            done(opened)

        def failed(error: SearchgroveError) -> None:
            self._refuse([str(path)], error)
            refused()

        self.task.start(open_recovery_copy, path, search.options, done=arrived, failed=failed, worker=shared_worker())
        search.changed.emit()

    def _refuse(self, paths: Sequence[str], error: SearchgroveError) -> None:
        search = self._search
        if not search.state.batches:
            self._file.name = ", ".join(Path(path).name for path in paths)
        search.dismissed.discard(str(error))
        search.fail(str(error))
