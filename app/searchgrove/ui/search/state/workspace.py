"""All the open searches, tab by tab, with the settings and the history that they share."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import fields, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from searchgrove.errors import OptionError
from searchgrove.model import SourceList
from searchgrove.options import Options
from searchgrove.store.history import History
from searchgrove.store.settings import Settings
from searchgrove.text.cleaning import one_line
from searchgrove.translation import tr
from searchgrove.ui.runtime.background import Task, in_order
from searchgrove.ui.search.state import opening
from searchgrove.ui.search.state.autosave import Keeper
from searchgrove.ui.search.state.document import Search
from searchgrove.ui.search.state.engine_query import Batch, Gathering
from searchgrove.ui.search.state.file_jobs import Opened, read_search
from searchgrove.ui.search.state.trail import Trail

if TYPE_CHECKING:
    from searchgrove.ui.engines.browsers import EngineBrowsers

# Sites and words are added to what is stored, so that one tab cannot drop what another has added.
_GROWING_OPTIONS = ("blocked_sites", "raised_sites", "banned_words")


class Workspace(QObject):
    # Anything about the tabs or about the current search.
    changed = Signal()
    said = Signal(str)
    history_changed = Signal()

    def __init__(
        self,
        parent: QObject,
        settings: Settings,
        make_browsers: Callable[[], "EngineBrowsers"],
        choose_columns: opening.ColumnChooser,
        given: Mapping[str, object],
    ) -> None:
        super().__init__(parent)
        self.settings, self.history = settings, History(settings)
        # Options given on the command line are among the defaults of this run, but are never stored.
        self._stored = settings.options()
        self.defaults = _replaced(self._stored, given)
        self.keeper = Keeper(self, self._worth_keeping)
        self.tabs = [Trail(self._new_search(self.defaults))]
        self.at = 0
        self._make_browsers, self._choose_columns = make_browsers, choose_columns

    @cached_property
    def browsers(self) -> "EngineBrowsers":
        return self._make_browsers()

    @property
    def trail(self) -> Trail[Search]:
        return self.tabs[self.at]

    @property
    def search(self) -> Search:
        return self.trail.current

    def searches(self) -> list[Search]:
        return [search for trail in self.tabs for search in trail.places]

    def new_tab(self) -> None:
        self.tabs.append(Trail(self._new_search(self.defaults)))
        self.turn_to(len(self.tabs) - 1)

    def turn_to(self, tab: int) -> None:
        self.at = tab % len(self.tabs)
        self.changed.emit()

    def move_tab(self, source: int, target: int) -> None:
        current = self.trail
        self.tabs.insert(target, self.tabs.pop(source))
        self.turn_to(self.tabs.index(current))

    def close_tab(self, trail: Trail[Search]) -> None:
        current = self.trail
        self.tabs.remove(trail)
        for search in trail.places:
            search.close()
        self.tabs = self.tabs or [Trail(self._new_search(self.defaults))]
        self.keeper.notice_change()
        self.turn_to(self.tabs.index(current) if current in self.tabs else min(self.at, len(self.tabs) - 1))

    def step(self, step: int) -> None:
        self.trail.step(step)
        self.changed.emit()

    def ask(self, query: str) -> None:
        """Search with the options on show; the number of topics belongs to one list, and is not passed on."""
        if not (query := one_line(query)):
            return
        if query == self.search.query and self.search.titles:
            self.ask_again()
            return
        lasting = {name: getattr(self.defaults, name) for name in ("clusters", *_GROWING_OPTIONS)}
        search = self._visit(self._new_search(_replaced(self.search.options, lasting), query))
        self._gather(search)

    def ask_again(self) -> None:
        """Edits and stars carry over, and what the earlier run lacked is marked as new."""
        earlier = self.search
        before = earlier.arranger.newest
        search = self._new_search(earlier.options, earlier.query)
        search.choices = replace(search.choices, edits=earlier.choices.edits, stars=earlier.choices.stars)
        search.earlier, search.path = frozenset(before.keys).union(earlier.earlier or ()) or None, earlier.path
        earlier.rerun = (search, earlier.choices)
        self._gather(self._visit(search), fresh=True)
        # Files and deeper searches that were added stay, and no starred result is lost.
        added = [each for each in earlier.lists if earlier.titles and each.source not in earlier.titles]
        kept = [each for each in added if each.source != tr("Starred earlier")]
        starred = [before.results[index] for index, key in enumerate(before.keys) if key in earlier.choices.stars]
        if starred:
            kept.append(SourceList(tr("Starred earlier"), tuple(replace(each, sources=(), rank=0) for each in starred)))
        if kept:
            search.add(Batch(tuple(kept)))

    def dig(self, topic: str) -> None:
        search = self.search
        search.gather(Gathering(narrowed(search.query, topic), search.options, self.browsers, topic=topic))

    def open_files(
        self, paths: Sequence[str], *, remembered: bool = True, mapped: Mapping[str, Options] | None = None
    ) -> None:
        """In this tab if it is empty, else in a new one."""
        if self.search.choices.batches or self.search.loading:
            self.new_tab()
        search = self._visit(self._new_search(self.defaults))

        def done(opened: Opened) -> None:
            if remembered and len(paths) == 1 and paths[0] != "-":
                count = sum(len(each.results) for each in opened.lists)
                self.remember(opened.query, count, path=str(Path(paths[0]).absolute()))

        opening.load(search, paths, self._choose_columns, done, mapped)

    def open_by_columns(self, path: str) -> None:
        self._choose_columns(path, self.defaults, lambda chosen: self.open_files([path], mapped={path: chosen}))

    def add_files(self, paths: Sequence[str]) -> None:
        if self.search.choices.batches:
            opening.load(self.search, paths, self._choose_columns, lambda _: None)
        else:
            self.open_files(paths)

    def save(self, search: Search, path: Path, then: Callable[[], object] | None = None) -> None:
        def done() -> None:
            self.remember(search.query, len(search.shown.results), path=str(path))
            if then:
                then()

        self.keeper.save(search, path, done)

    def recover(self) -> None:
        """Work that was left unsaved comes back in tabs of its own."""
        keeper = self.keeper
        Task(self, lambda: keeper.recovery.adopt_abandoned(), done=self._recover)

    def remember(self, query: str, results: int, engines: Collection[str] = (), path: str = "") -> None:
        in_order(
            self, self.history.add, query, results, list(engines), path, done=lambda _: self.history_changed.emit()
        )

    def set_defaults(self, **changes: object) -> None:
        self.defaults, self._stored = _replaced(self.defaults, changes), _replaced(self._stored, changes)
        in_order(self, self.settings.set_options, self._stored, done=lambda _: self.changed.emit())

    def close(self) -> None:
        for search in self.searches():
            search.close()
        if "browsers" in vars(self):
            self.browsers.close()

    def _worth_keeping(self, crash: bool) -> list[Search]:
        """A crash should not cost the searches on show either, unless the user wants no record of them."""
        on_show = [trail.current for trail in self.tabs] if crash and self.history.enabled else []
        gathered = [each for each in on_show if each.live and each.shown.results and each.choices != each.saved]
        return [search for search in self.searches() if search.unsaved or search in gathered]

    def _recover(self, slots: list[str]) -> None:
        for slot in slots:
            search = self._new_search(self.defaults)
            self.tabs.append(Trail(search))

            def done(opened: Opened, search: Search = search, slot: str = slot) -> None:
                self.keeper.adopt(search, slot, dict(opened.view))
                search.changed.emit()

            # Loading it the store's own way sets a damaged copy aside, so that it is not offered again.
            examine = partial(in_order, self, self.keeper.recovery.load, slot, read_search)
            opening.load(
                search, [str(self.keeper.recovery.path_for(slot))], self._choose_columns, done, refused=examine
            )
        if slots and self.search.blank and len(self.trail.places) == 1:
            self.close_tab(self.trail)

    def _gather(self, search: Search, fresh: bool = False) -> None:
        gathering = Gathering(search.query, search.options, self.browsers, fresh=fresh)

        def note_end() -> None:
            if not gathering.running:
                self.remember(search.query, sum(state.count for state in gathering.states), search.titles)

        search.gather(gathering)
        gathering.changed.connect(note_end)
        self.remember(search.query, 0)

    def _new_search(self, options: Options, query: str = "") -> Search:
        search = Search(options, query)
        search.setParent(self)
        search.changed.connect(self.changed)
        search.changed.connect(self.keeper.notice_change)
        search.said.connect(self.said)
        search.options_changed.connect(self._keep_as_defaults)
        return search

    def _visit(self, search: Search) -> Search:
        if self.search.searching:
            self.search.stop()
        for dropped in self.trail.visit(search):
            if dropped.unsaved:
                self.tabs.append(Trail(dropped))
            else:
                dropped.close()
        self.changed.emit()
        return search

    def _keep_as_defaults(self, before: Options, after: Options) -> None:
        names = (each.name for each in fields(after) if each.name != "clusters")
        changes = {name: getattr(after, name) for name in names if getattr(after, name) != getattr(before, name)}
        for name in changes.keys() & _GROWING_OPTIONS:
            dropped = set(getattr(before, name)) - set(changes[name])
            joined = dict.fromkeys((*getattr(self.defaults, name), *changes[name]))
            changes[name] = tuple(each for each in joined if each not in dropped)
        if changes:
            self.set_defaults(**changes)


def narrowed(query: str, topic: str) -> str:
    """The query, with those words of a topic's label that it lacks."""
    present = set(query.casefold().split())
    return " ".join([query, *(word for word in topic.split() if word.casefold() not in present | {"+"})]).strip()


def _replaced(options: Options, changes: Mapping[str, object]) -> Options:
    try:
        return replace(options, **changes)  # type: ignore[arg-type]
    except OptionError:
        # A number of topics that suited one method may be too many for another.
        return replace(options, **{**changes, "clusters": None})  # type: ignore[arg-type]
