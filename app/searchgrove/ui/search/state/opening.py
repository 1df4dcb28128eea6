"""Files into a search: as its first lists, as further ones, or as a saved search that is put back as it was."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from searchgrove.errors import SearchgroveError
from searchgrove.options import Options
from searchgrove.translation import tr
from searchgrove.ui.runtime.background import Task, shared_worker
from searchgrove.ui.search.state.document import Choices, Search
from searchgrove.ui.search.state.engine_query import Batch
from searchgrove.ui.search.state.file_jobs import Opened, open_files
from searchgrove.ui.search.state.selection import reading_from

# Given a path and options, it lets the user choose columns, and passes the new options to the function.
ColumnChooser = Callable[[str, Options, Callable[[Options], None]], object]


def load(
    search: Search,
    paths: Sequence[str],
    choose_columns: ColumnChooser,
    done: Callable[[Opened], object],
    mapped: Mapping[str, Options] | None = None,
    refused: Callable[[], object] | None = None,
) -> None:
    known = mapped or {}

    def arrived(outcome: Opened | str) -> None:
        search.loading = None
        if isinstance(outcome, str):
            search.changed.emit()
            choose_columns(outcome, search.options, lambda chosen: again({**known, outcome: chosen}))
            return
        if search.choices.batches:
            search.add(Batch(outcome.lists, outcome.notes), tr("Add files"))
        else:
            _begin(search, outcome, paths[0])
        done(outcome)

    def again(choices: Mapping[str, Options]) -> None:
        if not search.closed:
            load(search, paths, choose_columns, done, choices)

    def failed(error: SearchgroveError) -> None:
        search.loading, search.failure = None, str(error)
        if not search.choices.batches:
            search.file_name = ", ".join(Path(path).name for path in paths)
        search.dismissed.discard(search.failure)
        search.changed.emit()
        if refused:
            refused()

    if search.loading:
        search.loading.cancel()
    # Standard input is this process's alone.
    worker = None if "-" in paths else shared_worker()
    search.failure = ""
    search.loading = Task(search, open_files, paths, search.options, known, done=arrived, failed=failed, worker=worker)
    search.changed.emit()


def _begin(search: Search, opened: Opened, path: str) -> None:
    search.query, search.file_name = opened.query, opened.name
    batch, arrangement = Batch(opened.lists, opened.notes), opened.arrangement
    if not (arrangement and opened.options):
        search.add(batch)
        return
    from searchgrove.files.saved_search import with_own_setup

    options = with_own_setup(opened.options, search.options)
    search.saved = search.choices = Choices(options, (batch,), opened.edits, opened.stars)
    search.path = str(Path(path).absolute())
    search.titles, search.new = dict(arrangement.source_titles), opened.new
    search.shown, search.reading = arrangement, reading_from(opened.view, arrangement)
    search.arranger.adopt(search.order(), arrangement, outdated=bool(opened.view.get("outdated")))
    search.changed.emit()
