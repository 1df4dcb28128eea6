"""The search window: it puts the views together, shows them the current search, and passes their signals on."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QByteArray, QPoint, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QMouseEvent
from PySide6.QtWidgets import QAbstractScrollArea, QMainWindow, QMenu, QWidget

from searchgrove.translation import tr
from searchgrove.ui.common import plain
from searchgrove.ui.common.commands import SEPARATOR, Commands
from searchgrove.ui.common.controls import STRETCH, action_button, column, frame, row
from searchgrove.ui.runtime.background import in_order
from searchgrove.ui.search.commands import results, topics
from searchgrove.ui.search.commands.deep import DeepCommands
from searchgrove.ui.search.commands.files import FileCommands
from searchgrove.ui.search.commands.menus import fill_menu_bar
from searchgrove.ui.search.commands.view import ViewCommands
from searchgrove.ui.search.state.arrangement import TopicPath
from searchgrove.ui.search.state.document import Search
from searchgrove.ui.search.views import advice
from searchgrove.ui.search.views.engine_strip import EngineStrip
from searchgrove.ui.search.views.notices import Notice, NoticeBar
from searchgrove.ui.search.views.panes import Panes
from searchgrove.ui.search.views.search_bar import SearchBar
from searchgrove.ui.search.views.side_panel import OVERVIEW
from searchgrove.ui.search.views.start_page import MOST_RECENT
from searchgrove.ui.search.views.status import Status
from searchgrove.ui.search.views.tabs import Tabs

if TYPE_CHECKING:
    from searchgrove.ui.shell import Shell


class MainWindow(QMainWindow):
    def __init__(self, shell: "Shell") -> None:
        super().__init__()
        self.shell, self.workspace = shell, shell.workspace
        self._showing: tuple[Search, bool] | None = None
        self.commands = commands = Commands(self)
        self.files = FileCommands(commands, self.workspace, self)
        self.steering = topics.TopicCommands(commands, self.workspace, self)
        self.result_commands = results.ResultCommands(commands, self.workspace, self, self._selected, self._preview)
        self.view = ViewCommands(commands, self)
        self.deep = DeepCommands(commands, self.workspace, self)
        fill_menu_bar(self.menuBar(), commands)

        self.tabs, self.bar, self.strip = Tabs(self.workspace), SearchBar(commands), EngineStrip()
        self.notices, self.panes, self.status = NoticeBar(), Panes(commands), Status(commands["stop"].trigger)
        top = row(
            self.tabs, action_button(commands["new_tab"]), STRETCH, action_button(commands["ese"], show_text=True)
        )
        layout = column(top, self.bar, 2, margins=(10, 0, 10, 4))
        layout.addWidget(self.panes, 1)
        # Below the panes, what arrives late moves nothing that is being read.
        layout.addWidget(self.notices)
        layout.addLayout(bottom := row())
        bottom.addWidget(self.strip)
        bottom.addWidget(self.status, 1)
        self.setCentralWidget(frame("", layout))
        self.setAcceptDrops(True)
        self._connect_frame()
        self._connect_panes()
        self.refresh()
        self._fetch_recent()

    @property
    def search(self) -> Search:
        return self.workspace.search

    def refresh(self) -> None:
        search = self.search
        if self._showing and self._showing[0] is not search and self.panes.side.page == "preview":
            self.panes.side.turn_to(OVERVIEW, search)
        self.setWindowTitle("Searchgrove" if search.blank else f"{search.title.replace('[*]', '[*][*]')} – Searchgrove")
        self.tabs.show_tabs()
        self.bar.show_search(search)
        self.strip.show_search(search)
        general = [Notice(note, alert=True) for note in (*self.workspace.settings.notes, *self.shell.warnings)]
        notices = [*general, *advice.notices(search, self.commands, self._tell, self._show_engine)]
        self.notices.show_notices(
            [each for each in notices if each.text not in search.dismissed | self.shell.dismissed]
        )
        self.panes.show_search(search, lambda: advice.placeholder(search, self.commands, self._show_engine))
        self.status.show_activity(advice.activity(search))
        self._refresh_choice()
        self._move_focus(search)

    def show_side(self, page: str) -> None:
        had_focus = self.panes.side.isAncestorOf(self.focusWidget() or self)
        self.panes.side.turn_to(page, self.search)
        self.refresh()
        if had_focus and page == OVERVIEW:
            (self.panes.results.list if self.search.shown.results else self.bar.query).setFocus()

    def layout_state(self) -> dict[str, Any]:
        return {"geometry": bytes(self.saveGeometry().toBase64().data()).decode(), **self.panes.layout_state()}

    def restore_layout(self, stored: dict[str, Any]) -> None:
        self.panes.restore_layout(stored)
        if not self.restoreGeometry(QByteArray.fromBase64(str(stored.get("geometry")).encode(errors="replace"))):
            room = self.screen().availableGeometry()
            self.resize(min(room.width(), 1360), min(room.height() - 30, 860))

    def _refresh_choice(self) -> None:
        self.commands.refresh()
        self.panes.side.show_search(self.search)

    def _move_focus(self, search: Search) -> None:
        """To the query box of an empty tab, and on to the topics when they come, unless the user is typing."""
        showing = (search, bool(search.shown.results))
        if showing != self._showing:
            self._showing = showing
            if not search.shown.results:
                self.bar.query.setFocus()
            elif search.draft is None and self.focusWidget() in (self.bar.query, self.bar.go, None):
                self.panes.topics.tree.setFocus()

    def _connect_frame(self) -> None:
        workspace, start = self.workspace, self.panes.start
        workspace.changed.connect(self.refresh)
        workspace.said.connect(self.status.say)
        workspace.history_changed.connect(self._fetch_recent)
        self.tabs.tabCloseRequested.connect(lambda index: self.files.close_tab(workspace.tabs[index]))
        self.bar.asked.connect(workspace.ask)
        self.bar.engines.chosen.connect(
            lambda profile, names: self._set_options({"profile": profile, "engines": names})
        )
        self.strip.browser_wanted.connect(self._show_engine)
        self.notices.dismissed.connect(self._dismiss)
        start.sample_chosen.connect(lambda path: workspace.open_files([path], remembered=False))
        start.entry_chosen.connect(self.files.reopen)

    def _connect_panes(self) -> None:
        left, middle, side, run = self.panes.topics, self.panes.results, self.panes.side, self.commands.run
        left.grouping_chosen.connect(self.view.group_by)
        left.undo.clicked.connect(lambda: run("undo"))
        left.redo.clicked.connect(lambda: run("redo"))
        left.automatic.clicked.connect(lambda: run("automatic"))
        left.count_chosen.connect(lambda count: self.steering.set_count(count, joins=True))
        left.slider.sliderReleased.connect(lambda: self.search.history.end_run())
        left.tree.chosen.connect(self._choose)
        left.tree.entered_list.connect(middle.list.enter)
        left.tree.results_dropped.connect(self.result_commands.move_to)
        left.tree.topics_dropped.connect(self.steering.merge)
        middle.filter.textChanged.connect(lambda text: self.search.read(filter=text))
        middle.ranking_chosen.connect(lambda ranking: self._set_options({"ranking": ranking}))
        middle.catch_up.clicked.connect(lambda: run("catch_up"))
        middle.list.moved.connect(self._note_place)
        middle.list.opened.connect(lambda: run("preview"))
        middle.list.star_clicked.connect(lambda key: self.search.toggle_stars([key]))
        side.treemap.chosen.connect(lambda paths: self._choose("all", paths))
        side.details.topic_chosen.connect(lambda path: self.search.read(grouping="topic", paths=(path,), current=""))
        side.details.term_filtered.connect(middle.filter.setText)
        side.details.term_banned.connect(self.steering.ban)
        side.options_changed.connect(self._set_options)
        side.close_wanted.connect(lambda: self.show_side(OVERVIEW))
        for widget in (left.tree, side.treemap):
            self._give_menu(widget, (*topics.MENU, "unhide", SEPARATOR, "export"))
        self._give_menu(middle.list, results.MENU)
        # Elsewhere the keys for Copy go on copying the selected text.
        self.commands["copy"].setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        middle.list.addAction(self.commands["copy"])

    def _give_menu(self, widget: QWidget, names: Iterable[str]) -> None:
        menu = self.commands.fill(QMenu(widget), names)
        area = widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget

        def pop_up(point: QPoint) -> None:
            menu.popup(area.mapToGlobal(point))

        widget.customContextMenuRequested.connect(pop_up)

    def _choose(self, shelf: str, paths: tuple[TopicPath, ...]) -> None:
        self.search.read(shelf=shelf, paths=paths, current="")
        # The tree may have selected what cannot be: nothing at all, or a shelf together with topics.
        self.panes.topics.tree.show_choice(self.search.reading.shelf, self.search.reading.paths)

    def _selected(self) -> list[str]:
        return self.panes.results.list.selected_keys()

    def _note_place(self) -> None:
        before = self.search.reading.current
        listed = self.panes.results.list
        self.search.note_place(*listed.place(), listed.rows_seen())
        if self.search.reading.current != before:
            self._refresh_choice()

    def _preview(self, url: str) -> None:
        self.show_side("preview")
        if preview := self.panes.side.preview:
            preview.open(url)

    def _set_options(self, changes: dict[str, Any]) -> None:
        """Unlike the slider's, a number of topics from the options holds for later searches too."""
        self.search.set_options(tr("Options"), **changes)
        if "clusters" in changes:
            self.workspace.set_defaults(clusters=changes["clusters"])

    def _show_engine(self, engine: str) -> None:
        self.workspace.browsers.show_engine(engine)

    def _tell(self, text: str) -> None:
        plain.show_message(self, text)

    def _dismiss(self, text: str) -> None:
        general = text in (*self.workspace.settings.notes, *self.shell.warnings)
        (self.shell.dismissed if general else self.search.dismissed).add(text)
        self.refresh()

    def _fetch_recent(self) -> None:
        in_order(self, self.workspace.history.search, "", MOST_RECENT, done=self.panes.start.show_recent)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if name := {Qt.MouseButton.BackButton: "back", Qt.MouseButton.ForwardButton: "forward"}.get(event.button()):
            self.commands.run(name)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            # Never a move: the file manager would delete the original.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if self.search.shown.results:
            answers = [
                (tr("Open in a new tab"), lambda: self.shell.open(paths)),
                (tr("Add to this search"), lambda: self.workspace.add_files(paths)),
                (tr("Cancel"), None),
            ]
            plain.ask(self, tr("Where should the dropped files go?"), answers)
        else:
            self.shell.open(paths)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.shell.let_close(self))
