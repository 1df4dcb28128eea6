"""One search: its lists, what the user has made of them, and the tree that is on show."""

import os
import time
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from searchgrove.model import Result, SourceList
from searchgrove.options import Options
from searchgrove.topics.edits.kinds import Edit
from searchgrove.translation import tr
from searchgrove.ui.common.undo import UndoStack
from searchgrove.ui.runtime.background import Task
from searchgrove.ui.runtime.packing import forget_parcels
from searchgrove.ui.search.state import selection as reading_of
from searchgrove.ui.search.state.arrangement import NOTHING, Arrangement
from searchgrove.ui.search.state.engine_query import Batch, Gathering
from searchgrove.ui.search.state.jobs import Order, for_arranging
from searchgrove.ui.search.state.selection import Reading
from searchgrove.ui.search.state.tree_updater import Arranger

# A list that has been on show this long is being read, even if the user has touched nothing.
READ_AFTER_SECONDS = 3.0


@dataclass(frozen=True)
class Choices:
    """All that Undo takes back."""

    options: Options
    batches: tuple[Batch, ...] = ()
    edits: tuple[Edit, ...] = ()
    stars: frozenset[str] = frozenset()


class Search(QObject):
    changed = Signal()
    # A line for the status bar.
    said = Signal(str)
    # The options before and after.
    options_changed = Signal(object, object)

    def __init__(self, options: Options, query: str = "") -> None:
        super().__init__()
        self.query = query
        # What has been typed over the query and not yet asked.
        self.draft: str | None = None
        self.choices = Choices(options)
        self.history: UndoStack[Choices] = UndoStack()
        self.shown = NOTHING
        self.reading = Reading()
        self.rows_seen = 0
        self.gatherings: list[Gathering] = []
        self.loading: Task | None = None
        self.failure = ""
        self.dismissed: set[str] = set()
        self.titles: dict[str, str] = {}
        # The keys that an earlier run had, and those that it lacked.
        self.earlier: frozenset[str] | None = None
        self.new: frozenset[str] = frozenset()
        # The file that it came from, the file that Save writes to, and what that held.
        self.file_name = ""
        self.path = ""
        self.saved: Choices | None = None
        # A later run of this search, with the choices that it took over.
        self.rerun: tuple[Search, Choices] | None = None
        self.recovered = self.closed = False
        self.slot = os.urandom(6).hex()
        self.arranger = Arranger(self)
        self.arranger.arrived.connect(self._receive)
        self.arranger.changed.connect(self.changed)
        self._shown_since = 0.0
        self._digging = False
        self._listed: list[str] | None = None

    @property
    def options(self) -> Options:
        return self.choices.options

    @property
    def title(self) -> str:
        return self.query or self.file_name or tr("New search")

    @property
    def blank(self) -> bool:
        return not (self.choices.batches or self.loading or self.failure)

    @property
    def lists(self) -> tuple[SourceList, ...]:
        return tuple(each for batch in self.choices.batches for each in batch.lists)

    @property
    def live(self) -> list[Gathering]:
        """The queries to engines that have not been undone."""
        return [each for each in self.gatherings if each.batch in self.choices.batches]

    @property
    def searching(self) -> bool:
        return any(each.running for each in self.live)

    @property
    def answered(self) -> bool:
        """Whether the tree holds anything from the engines, rather than only what an earlier run passed on."""
        return bool(self.shown.results) and any(found.results for each in self.live for found in each.batch.lists)

    @property
    def busy(self) -> bool:
        return bool(self.loading) or self.searching or self.arranger.sorting or self.arranger.refining

    @property
    def waiting(self) -> Arrangement | None:
        """A newer tree, held back because it would move the topic that the user is reading."""
        return None if self.arranger.newest is self.shown else self.arranger.newest

    @property
    def unsaved(self) -> bool:
        """Whether closing would lose something that the user made."""
        now = self.choices
        if self.rerun and self.rerun[1] == now and self.rerun[0].answered:
            return False
        made = self.path or self.recovered or now.edits or now.stars or len(now.batches) > 1
        return bool(made and self.arranger.newest.results) and now != self.saved

    @property
    def current(self) -> Result | None:
        index = self.shown.index_of.get(self.reading.current)
        return None if index is None else self.shown.results[index]

    @property
    def out_of_order(self) -> bool:
        """Whether late results were listed last, to leave the others where they were."""
        return self._listed is not None and (rows := self.rows()) != sorted(rows)

    def order(self) -> Order:
        return Order(
            self.query, self.lists, for_arranging(self.options), self.choices.edits, tuple(self.titles.items())
        )

    def rows(self) -> list[int]:
        rows = reading_of.rows(self.shown, self.reading, self.choices.stars, self.new)
        return rows if self._listed is None else reading_of.keep_order(self._listed, self.shown, rows)

    def add(self, batch: Batch, name: str = "") -> None:
        """With a name, it is a step that Undo can take back."""
        if name:
            self.change(name, batches=(*self.choices.batches, batch))
        else:
            self._take(replace(self.choices, batches=(*self.choices.batches, batch)))

    def gather(self, gathering: Gathering) -> None:
        gathering.setParent(self)
        gathering.changed.connect(self._gathered)
        self.gatherings.append(gathering)
        if gathering.topic:
            self.earlier = frozenset(self.arranger.newest.keys) - self.new
            self._digging = True
        self.add(gathering.batch, tr("Search deeper") if gathering.topic else "")

    def change(self, name: str, *, joins: bool = False, **changes: Any) -> None:
        if (choices := replace(self.choices, **changes)) != self.choices:
            self.history.record(name, self.choices, joins=joins)
            self._take(choices)

    def set_options(self, name: str, *, joins: bool = False, **changes: Any) -> None:
        self.change(name, joins=joins, options=replace(self.options, **changes))

    def edit(self, name: str, *edits: Edit) -> None:
        self.change(name, edits=(*self.choices.edits, *edits))

    def toggle_stars(self, keys: Iterable[str]) -> None:
        chosen, stars = frozenset(keys), self.choices.stars
        self.change(tr("Star"), stars=stars - chosen if chosen <= stars else stars | chosen)

    def undo(self) -> None:
        self._take(self.history.undo(self.choices))

    def redo(self) -> None:
        self._take(self.history.redo(self.choices))

    def read(self, **changes: Any) -> None:
        """Go to another topic, shelf, grouping or filter."""
        before = self.reading
        self.reading = replace(before, **changes)
        if self.reading == before:
            return
        self.reading, self._listed, self._digging = replace(self.reading, top=""), None, False
        if self.waiting and not self._in_a_topic:
            self._show(self.waiting)
        self.changed.emit()

    def read_group(self, grouping: str, label: str) -> None:
        places = [(index,) for index, group in enumerate(self.shown.groups(grouping)) if group.label == label]
        self.read(grouping=grouping, shelf="all", paths=tuple(places), current="")

    def note_place(self, current: str, top: str, rows_seen: int) -> None:
        self.reading, self.rows_seen = replace(self.reading, current=current, top=top), rows_seen

    def catch_up(self) -> None:
        """Show the newest tree, in rank order."""
        self._listed = None
        self._show(self.arranger.newest)
        self.changed.emit()

    def stop(self) -> None:
        """Engines and files first; the tree of what they gave is stopped only when nothing else runs."""
        if self.loading:
            self.loading.cancel()
            self.loading = None
        elif not self.searching:
            self.arranger.stop()
        for gathering in self.gatherings:
            if gathering.running:
                gathering.stop()
        self.changed.emit()

    def close(self) -> None:
        self.closed = True
        self.blockSignals(True)
        self.stop()
        for gathering in self.gatherings:
            gathering.changed.disconnect()
            gathering.stop()
        self.arranger.close()
        # Let go of the lists now: the cycle collector comes late to what has been here a while.
        self.choices, self.history, self.gatherings = Choices(self.options), UndoStack(), []
        self.shown, self.reading, self.saved, self.rerun, self.earlier = NOTHING, Reading(), None, None, None
        forget_parcels()
        self.deleteLater()

    @property
    def _in_a_topic(self) -> bool:
        return bool(self.reading.paths) and self.reading.grouping == "topic"

    def _take(self, choices: Choices) -> None:
        before, self.choices = self.choices, choices
        for gathering in self.gatherings:
            if gathering.running and gathering.batch not in choices.batches:
                gathering.stop()
        if before.options != choices.options:
            self.options_changed.emit(before.options, choices.options)
        self._arrange(prompted=True)

    def _gathered(self) -> None:
        self.titles |= {state.engine: state.title for each in self.gatherings for state in each.states}
        if self.saved and self.arranger.made_from and self.arranger.made_from.lists != self.lists:
            self.saved = None
        self._arrange(prompted=False)

    def _arrange(self, *, prompted: bool) -> None:
        if self.shown is not NOTHING or any(each.results for each in self.lists):
            self.arranger.ask(self.order(), prompted=prompted)
        self.changed.emit()

    def _receive(self, arrangement: Arrangement, prompted: bool) -> None:
        made_from, edits = self.arranger.made_from, self.choices.edits
        if prompted and made_from and made_from.edits == edits and len(edits) - 1 in arrangement.idle_edits:
            self._drop_idle_edit()
        if self.shown is NOTHING:
            self._shown_since = time.monotonic()
        reading = self.reading
        # Someone who asked for more of a topic, and has not begun to read it, wants to see it grow.
        awaited = self._digging and not (reading.current or reading.top)
        if prompted or awaited:
            self._listed = None
            self._show(arrangement)
        elif not self._in_a_topic:
            being_read = reading.engaged or time.monotonic() - self._shown_since > READ_AFTER_SECONDS
            listed = [self.shown.keys[index] for index in self.rows()] if being_read else []
            self._listed = None
            self._show(arrangement)
            # Rank order can stay where it changes nothing down to the last row in sight.
            seen = listed[: self.rows_seen]
            if seen and seen != [arrangement.keys[index] for index in self.rows()[: len(seen)]]:
                self._listed = listed
        self.changed.emit()

    def _drop_idle_edit(self) -> None:
        """Only if it is the very last step: an older edit may find its topic again in a later tree."""
        before = self.history.last
        if before and before == replace(self.choices, edits=self.choices.edits[:-1]):
            self.history.forget_last()
            self._take(before)
            self.said.emit(tr("Nothing changed: no further topics were found among these results."))

    def _show(self, arrangement: Arrangement) -> None:
        self.reading = reading_of.follow(self.reading, self.shown, arrangement)
        self.shown = arrangement
        if self.earlier is not None:
            self.new = frozenset(arrangement.keys) - self.earlier
