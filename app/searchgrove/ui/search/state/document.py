"""One search: its lists, what the user has made of them, and the tree that is on show."""

import os
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from searchgrove.errors import SearchgroveError
from searchgrove.model import MergeDecision, Result, SourceList
from searchgrove.options import Options
from searchgrove.topics.edits.kinds import Edit, Hide
from searchgrove.translation import tr
from searchgrove.ui.common.autosave import Autosave, RecoveryCopy
from searchgrove.ui.common.undo import UndoStack
from searchgrove.ui.runtime.background import TaskSlot
from searchgrove.ui.runtime.packing import forget_pickles
from searchgrove.ui.runtime.worker import shared_worker
from searchgrove.ui.search.state import jobs
from searchgrove.ui.search.state.engine_query import Batch, EngineQuery, narrowed
from searchgrove.ui.search.state.indexed_tree import EMPTY_TREE, IndexedTree
from searchgrove.ui.search.state.jobs import ClusterRequest, OpenedFiles, clustering_options
from searchgrove.ui.search.state.selection import Selection, follow, in_subset, keep_order, rows, stored_selection
from searchgrove.ui.search.state.tree_updater import TreeUpdater

if TYPE_CHECKING:
    from searchgrove.ui.engines.browsers import EngineBrowsers

# Given a path and options, it lets the user choose columns, and passes the new options to the function.
ColumnChooser = Callable[[str, Options, Callable[[Options], None]], object]
# A list that has been on show this long is being read, even if the user has touched nothing.
READ_AFTER_SECONDS = 3.0


@dataclass(frozen=True)
class UndoState:
    """All that Undo takes back."""

    options: Options
    batches: tuple[Batch, ...] = ()
    edits: tuple[Edit, ...] = ()
    stars: frozenset[str] = frozenset()
    decisions: tuple[MergeDecision, ...] = ()


class SearchDocument(QObject):
    """One search. Views read its attributes; only its own operations change them."""

    changed = Signal()
    # A line for the status bar.
    said = Signal(str)
    # The options before and after.
    options_changed = Signal(object, object)
    # The number of results, when the engines are asked and again when they have all ended.
    queried = Signal(int)

    def __init__(self, parent: QObject, options: Options, query: str = "") -> None:
        super().__init__(parent)
        self.query = query
        self.state = UndoState(options)
        self.undo_stack: UndoStack[UndoState] = UndoStack()
        self.shown = EMPTY_TREE
        self.selection = Selection()
        self.failure = ""
        self.dismissed: set[str] = set()
        # The title of each engine that was asked.
        self.titles: dict[str, str] = {}
        # The keys that an earlier run lacked, and those that it had.
        self.new: frozenset[str] = frozenset()
        self._earlier: frozenset[str] | None = None
        # The file that it came from, the file that Save writes to, and what that held.
        self.file_name = self.path = ""
        self._saved: UndoState | None = None
        self.updater = TreeUpdater(self)
        self.updater.arrived.connect(self._receive)
        self.updater.changed.connect(self.changed)
        self._queries: list[EngineQuery] = []
        self._loading = TaskSlot(self)
        # A later run of this search, with the state that it took over.
        self._rerun: tuple[SearchDocument, UndoState] | None = None
        self._slot = os.urandom(6).hex()
        self._recovered = self._closed = self._deepening = False
        self._shown_since, self._rows_seen = 0.0, 0
        self._listed: list[str] | None = None

    @property
    def options(self) -> Options:
        return self.state.options

    @property
    def title(self) -> str:
        return self.query or self.file_name or tr("New search")

    @property
    def loading(self) -> bool:
        return self._loading.running

    @property
    def blank(self) -> bool:
        return not (self.state.batches or self.loading or self.failure)

    @property
    def lists(self) -> tuple[SourceList, ...]:
        return tuple(each for batch in self.state.batches for each in batch.lists)

    @property
    def live(self) -> list[EngineQuery]:
        """The queries to engines that have not been undone."""
        return [each for each in self._queries if each.batch in self.state.batches]

    @property
    def searching(self) -> bool:
        return any(each.running for each in self.live)

    @property
    def answered(self) -> bool:
        """Whether the tree holds anything from the engines, rather than only what an earlier run passed on."""
        return bool(self.shown.results) and any(found.results for each in self.live for found in each.batch.lists)

    @property
    def busy(self) -> bool:
        return self.loading or self.searching or self.updater.sorting or self.updater.refining

    @property
    def waiting(self) -> IndexedTree | None:
        """A newer tree, held back because it would move the topic that the user is reading."""
        return None if self.updater.newest is self.shown else self.updater.newest

    @property
    def unsaved(self) -> bool:
        """Whether closing would lose something that the user made."""
        now = self.state
        if self._rerun and self._rerun[1] == now and self._rerun[0].answered:
            return False
        made = self.path or self._recovered or now.edits or now.stars or now.decisions or len(now.batches) > 1
        return bool(made and self.updater.newest.results) and now != self._saved

    @property
    def recovered(self) -> bool:
        """Whether it is work from an earlier run of the program, and has not been saved since."""
        return self._recovered and self.unsaved and not self._saved

    @property
    def has_unsaved_answers(self) -> bool:
        return bool(self.live and self.shown.results) and self.state != self._saved

    @property
    def current(self) -> Result | None:
        index = self.shown.index_of.get(self.selection.current)
        return None if index is None else self.shown.results[index]

    @property
    def stars(self) -> frozenset[str]:
        """The keys of the starred results in the tree on show."""
        return self.shown.present_keys(self.state.stars)

    @property
    def out_of_order(self) -> bool:
        """Whether late results were listed last, to leave the others where they were."""
        return self._listed is not None and (listed := self.rows()) != sorted(listed)

    def request(self) -> ClusterRequest:
        options, titles = clustering_options(self.options), tuple(self.titles.items())
        return ClusterRequest(self.query, self.lists, options, self.state.edits, titles, self.state.decisions)

    def rows(self) -> list[int]:
        listed = rows(self.shown, self.selection, self.state.stars, self.new)
        return listed if self._listed is None else keep_order(self._listed, self.shown, listed)

    def ask(self, browsers: "EngineBrowsers", *, fresh: bool = False) -> None:
        """Send the query to the engines. With `fresh`, no cached answer is used."""
        query = self._start_query(self.query, browsers, "", fresh)

        def note_end() -> None:
            if not query.running:
                self.queried.emit(sum(engine.count for engine in query.states))

        query.changed.connect(note_end)
        self.queried.emit(0)

    def ask_again(self, earlier: "SearchDocument", browsers: "EngineBrowsers") -> None:
        """Repeat an earlier run. Its edits and stars carry over, and what it lacked is marked as new."""
        before, stars = earlier.updater.newest, earlier.state.stars
        self.state = replace(self.state, edits=earlier.state.edits, stars=stars, decisions=earlier.state.decisions)
        self._earlier, self.path = frozenset(before.index_of).union(earlier._earlier or ()) or None, earlier.path
        earlier._rerun = (self, earlier.state)
        self.ask(browsers, fresh=True)
        # Files and deeper searches that were added stay, and no starred result is lost.
        added = [each for each in earlier.lists if earlier.titles and each.source not in earlier.titles]
        kept = [each for each in added if each.source != tr("Starred earlier")]
        if starred := [before.results[index] for index in in_subset(before, "starred", stars, ())]:
            kept.append(SourceList(tr("Starred earlier"), tuple(replace(each, sources=(), rank=0) for each in starred)))
        if kept:
            self._add(Batch(tuple(kept)))

    def search_deeper(self, topic: str, browsers: "EngineBrowsers") -> None:
        self._earlier, self._deepening = frozenset(self.updater.newest.keys) - self.new, True
        self._start_query(narrowed(self.query, topic), browsers, topic, False)

    def load(
        self,
        paths: Sequence[str],
        choose_columns: ColumnChooser,
        mapped: Mapping[str, Options],
        done: Callable[[OpenedFiles], object] = lambda _: None,
        refused: Callable[[], object] = lambda: None,
    ) -> None:
        """Read files: as the first lists, as further ones, or as a saved search. `mapped` has chosen columns."""

        def arrived(outcome: OpenedFiles | str) -> None:
            if isinstance(outcome, str):
                self.changed.emit()
                choose_columns(outcome, self.options, partial(again, outcome))
            else:
                self._take_files(outcome, paths[0])
                done(outcome)

        def again(path: str, chosen: Options) -> None:
            if not self._closed:
                self.load(paths, choose_columns, {**mapped, path: chosen}, done)

        def failed(error: SearchgroveError) -> None:
            if not self.state.batches:
                self.file_name = ", ".join(Path(path).name for path in paths)
            self.dismissed.discard(str(error))
            self.fail(str(error))
            refused()

        # Standard input is this process's alone.
        worker = None if "-" in paths else shared_worker()
        self._loading.start(jobs.open_files, paths, self.options, mapped, done=arrived, failed=failed, worker=worker)
        self.failure = ""
        self.changed.emit()

    def save(self, path: Path, autosave: Autosave, then: Callable[[], object]) -> None:
        state, lists = self.state, self.lists

        def saved() -> None:
            if not self._closed:
                self.path, self._saved = str(path), state if lists == self.lists else None
                self.said.emit(tr("Saved as {path}", path=path))
                self.changed.emit()

        autosave.save(partial(jobs.write_search, path, self._saved_fields(), private=False), saved, then)

    def recovery_copy(self) -> RecoveryCopy:
        write = partial(jobs.write_search, parts=self._saved_fields(path=self.path, name=self.file_name), private=True)
        return RecoveryCopy(self._slot, (self.state, self.updater.newest, self.path), write)

    def mark_recovered(self, slot: str, view: Mapping[str, Any]) -> None:
        """Go on as the unsaved work that was just loaded from a recovery slot."""
        self._slot, self._saved, self._recovered = slot, None, True
        self.path, self.file_name = str(view.get("path", "")), str(view.get("name", ""))
        self.changed.emit()

    def fail(self, text: str) -> None:
        self.failure = text
        self.changed.emit()

    def dismiss(self, notice: str) -> None:
        self.dismissed.add(notice)
        self.changed.emit()

    def set_options(self, name: str, *, gesture: object = None, **changes: Any) -> None:
        self._change(name, gesture, options=replace(self.options, **changes))

    def edit(self, name: str, *edits: Edit) -> None:
        self._change(name, edits=(*self.state.edits, *edits))

    def hide_selected(self) -> None:
        edits = [Hide(self.shown.refs[path]) for path in self.selection.paths]
        self.selection = replace(self.selection, paths=(), current="", top="")
        self.edit(tr("Hide"), *edits)

    def toggle_stars(self, keys: Iterable[str]) -> None:
        chosen, stars = frozenset(keys), self.state.stars
        if chosen <= self.stars:
            self._change(
                tr("Star"), stars=frozenset(key for key in stars if not self.shown.present_keys([key]) & chosen)
            )
        else:
            self._change(tr("Star"), stars=stars | chosen)

    def decide(self, name: str, decision: MergeDecision) -> None:
        """Merge records or keep them apart."""
        self._change(name, decisions=(*self.state.decisions, decision))

    def undo(self) -> None:
        self._take(self.undo_stack.undo(self.state))

    def redo(self) -> None:
        self._take(self.undo_stack.redo(self.state))

    def select(self, **changes: Any) -> None:
        """Go to another topic, subset, grouping or filter."""
        before = self.selection
        self.selection = replace(before, **changes)
        if self.selection == before:
            return
        self.selection, self._listed, self._deepening = replace(self.selection, top=""), None, False
        if self.waiting and not self._in_a_topic:
            self._show(self.waiting)
        self.changed.emit()

    def select_group(self, grouping: str, label: str) -> None:
        places = [(index,) for index, group in enumerate(self.shown.groups(grouping)) if group.label == label]
        self.select(grouping=grouping, subset="all", paths=tuple(places), current="")

    def note_place(self, current: str, top: str, rows_seen: int) -> None:
        self.selection, self._rows_seen = replace(self.selection, current=current, top=top), rows_seen

    def catch_up(self) -> None:
        """Show the newest tree, in rank order."""
        self._listed = None
        self._show(self.updater.newest)
        self.changed.emit()

    def stop(self) -> None:
        """Stop the engines and the reading of files or, when neither runs, the clustering."""
        if self.loading:
            self._loading.cancel()
        elif not self.searching:
            self.updater.stop()
        for query in self._queries:
            if query.running:
                query.stop()
        self.changed.emit()

    def close(self) -> None:
        self._closed = True
        self.blockSignals(True)
        self.stop()
        for query in self._queries:
            query.changed.disconnect()
            query.stop()
        self.updater.close()
        # Let go of the lists now: the cycle collector comes late to what has been here a while.
        self.state, self.undo_stack, self._queries = UndoState(self.options), UndoStack(), []
        self.shown, self.selection, self._saved, self._rerun, self._earlier = EMPTY_TREE, Selection(), None, None, None
        forget_pickles()
        self.deleteLater()

    @property
    def _in_a_topic(self) -> bool:
        return bool(self.selection.paths) and self.selection.grouping == "topic"

    def _change(self, name: str, gesture: object = None, **changes: Any) -> None:
        if (state := replace(self.state, **changes)) != self.state:
            self.undo_stack.record(self.state, name, gesture)
            self._take(state)

    def _add(self, batch: Batch, name: str = "", decisions: tuple[MergeDecision, ...] = ()) -> None:
        """Add lists. With a name, that is a step that Undo can take back."""
        if name:
            self.undo_stack.record(self.state, name)
        self._take(
            replace(self.state, batches=(*self.state.batches, batch), decisions=(*decisions, *self.state.decisions))
        )

    def _start_query(self, text: str, browsers: "EngineBrowsers", topic: str, fresh: bool) -> EngineQuery:
        self._queries.append(query := EngineQuery(self, text, self.options, browsers, topic, fresh))
        query.changed.connect(self._query_changed)
        self._add(query.batch, tr("Search deeper") if topic else "")
        return query

    def _take_files(self, opened: OpenedFiles, path: str) -> None:
        batch, indexed = Batch(opened.lists, opened.notes), opened.indexed
        if self.state.batches:
            self._add(batch, tr("Add files"), opened.decisions)
            return
        self.query, self.file_name = opened.query, opened.name
        if not (indexed and opened.options):
            self._add(batch, decisions=opened.decisions)
            return
        self._saved = self.state = UndoState(opened.options, (batch,), opened.edits, opened.stars, opened.decisions)
        self.path, self.titles, self.new = str(Path(path).absolute()), dict(indexed.source_titles), opened.new
        self.shown, self.selection = indexed, stored_selection(opened.view, indexed)
        self.updater.adopt(self.request(), indexed, outdated=bool(opened.view.get("outdated")))
        self.changed.emit()

    def _saved_fields(self, **view: object) -> dict[str, Any]:
        """The fields of a `SavedSearch`. A tree that lags behind the lists or edits is made anew when it is opened."""
        newest = self.updater.newest
        view |= follow(self.selection, self.shown, newest).as_json()
        return {
            "query": self.query,
            "options": self.options,
            "lists": self.lists,
            "tree": newest.tree,
            "found": newest.found if self.state.edits else None,
            "edits": self.state.edits,
            "stars": self.state.stars,
            "new": self.new,
            "decisions": self.state.decisions,
            "hidden": newest.filtered_out,
            "view": {**view, "titles": self.titles, "outdated": self.updater.made_from != self.request()},
        }

    def _take(self, state: UndoState) -> None:
        before, self.state = self.state, state
        for query in self._queries:
            if query.running and query.batch not in state.batches:
                query.stop()
        if before.options != state.options:
            self.options_changed.emit(before.options, state.options)
        self._update_tree(prompted=True)

    def _query_changed(self) -> None:
        self.titles |= {engine.engine: engine.title for each in self._queries for engine in each.states}
        if self._saved and self.updater.made_from and self.updater.made_from.lists != self.lists:
            self._saved = None
        self._update_tree(prompted=False)

    def _update_tree(self, *, prompted: bool) -> None:
        if self.shown is not EMPTY_TREE or any(each.results for each in self.lists):
            self.updater.ask(self.request(), prompted=prompted)
        self.changed.emit()

    def _receive(self, indexed: IndexedTree, prompted: bool) -> None:
        made_from, edits = self.updater.made_from, self.state.edits
        if prompted and made_from and made_from.edits == edits and len(edits) - 1 in indexed.idle_edits:
            self._drop_idle_edit()
        if self.shown is EMPTY_TREE:
            self._shown_since = time.monotonic()
        selection = self.selection
        # Someone who asked for more of a topic, and has not begun to read it, wants to see it grow.
        awaited = self._deepening and not (selection.current or selection.top)
        if prompted or awaited:
            self._listed = None
            self._show(indexed)
        elif not self._in_a_topic:
            being_read = selection.engaged or time.monotonic() - self._shown_since > READ_AFTER_SECONDS
            listed = [self.shown.keys[index] for index in self.rows()] if being_read else []
            self._listed = None
            self._show(indexed)
            # Rank order can stay where it changes nothing down to the last row in sight.
            seen = listed[: self._rows_seen]
            if seen and seen != [indexed.keys[index] for index in self.rows()[: len(seen)]]:
                self._listed = listed
        self.changed.emit()

    def _drop_idle_edit(self) -> None:
        """Take back an edit that changed nothing, if it is the last step: an older one may find its topic again."""
        before = self.undo_stack.last
        if before and before == replace(self.state, edits=self.state.edits[:-1]):
            self.undo_stack.forget_last()
            self._take(before)
            self.said.emit(tr("Nothing changed: no further topics were found among these results."))

    def _show(self, indexed: IndexedTree) -> None:
        self.selection = follow(self.selection, self.shown, indexed)
        self.shown = indexed
        if self._earlier is not None:
            self.new = frozenset(indexed.keys) - indexed.present_keys(self._earlier)
        elif self.new:
            self.new = frozenset(key for key in self.new if key not in indexed.index_of) | indexed.present_keys(
                self.new
            )
