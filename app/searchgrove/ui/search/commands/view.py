"""Moving about: between searches, panes, groupings and the other windows."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from searchgrove.translation import INTERFACE_LANGUAGES, tr
from searchgrove.ui.common import plain
from searchgrove.ui.common.commands import Commands
from searchgrove.ui.search.state.document import Search
from searchgrove.ui.search.views import advice
from searchgrove.ui.search.views.side_panel import OVERVIEW
from searchgrove.version import VERSION
from searchgrove_resources.samples import SAMPLES

if TYPE_CHECKING:
    from searchgrove.ui.search.window import MainWindow


class ViewCommands:
    def __init__(self, commands: Commands, window: "MainWindow") -> None:
        self._window, self._commands = window, commands
        self._workspace = window.workspace
        self._add_searching()
        self._add_panes()
        self._add_looks()

    @property
    def _search(self) -> Search:
        return self._workspace.search

    def _add_searching(self) -> None:
        add, workspace, standard = self._commands.add, self._workspace, QKeySequence.StandardKey
        add("query", tr("New &query"), lambda: _edit(self._window.bar.query), ["Ctrl+L", "Ctrl+K"])
        add("again", tr("Search &again"), workspace.ask_again, ["F5", "Ctrl+R"], enabled=lambda: self._search.query)
        add("stop", tr("&Stop"), lambda: self._search.stop(), "Ctrl+.", enabled=lambda: self._search.busy)
        add("escape", "", self._escape, "Esc")
        add(
            "catch_up",
            tr("Show &newer results"),
            self._catch_up,
            "Ctrl+U",
            enabled=lambda: advice.pending(self._search),
        )
        for name, text, step, keys in (
            ("back", tr("&Back"), -1, "Alt+Left"),
            ("forward", tr("&Forward"), 1, "Alt+Right"),
        ):
            add(name, text, partial(workspace.step, step), keys, enabled=partial(self._can_step, step), picture=name)
        add("next_tab", tr("Next tab"), lambda: workspace.turn_to(workspace.at + 1), ["Ctrl+Tab", "Ctrl+PgDown"])
        add(
            "last_tab", tr("Previous tab"), lambda: workspace.turn_to(workspace.at - 1), ["Ctrl+Shift+Tab", "Ctrl+PgUp"]
        )
        add("filter", tr("&Filter the results"), self._filter, standard.Find, enabled=self._filled)
        add("pick_engines", tr("&Choose engines"), lambda: self._window.bar.engines.animateClick(), "Ctrl+Shift+E")
        add("engines", tr("&Manage engines and profiles…"), self._manage_engines)
        add("browsers", tr("Engine bro&wsers"), lambda: workspace.browsers.show_window())
        add("ese", tr("ESE &mode"), lambda: self._window.shell.show_ese(), "Ctrl+Shift+M", picture="shop")
        self._commands["ese"].setToolTip(plain.tooltip(tr("Cluster e-commerce search engines")))
        add("sample", tr("Open a sample"), self._open_sample)

    def _add_panes(self) -> None:
        add = self._commands.add
        groupings = {"topic": tr("Group by &topic"), "site": tr("Group by &site"), "engine": tr("Group by &engine")}
        for number, (name, text) in enumerate(groupings.items(), 1):
            grouped = partial(self._grouped_by, name)
            add(
                f"by_{name}",
                text,
                partial(self.group_by, name),
                f"Ctrl+{number}",
                enabled=self._filled,
                checked=grouped,
            )
        for page, text, keys, picture in (
            ("options", tr("&Options"), "Ctrl+,", "options"),
            ("inspect", tr("&Inspect"), "Ctrl+I", ""),
        ):
            add(page, text, partial(self._toggle, page), keys, checked=partial(self._shows, page), picture=picture)
        add(
            "map",
            tr("Map and &details"),
            self._toggle_overview,
            "F9",
            checked=lambda: self._window.panes.overview_wanted,
        )
        add("next_pane", tr("Next &pane"), self._next_pane, "F6")

    def _add_looks(self) -> None:
        add, shell = self._commands.add, self._window.shell
        for name, text in (("system", tr("As the system")), ("light", tr("Light")), ("dark", tr("Dark"))):
            add(f"theme_{name}", text, partial(shell.set_theme, name), checked=partial(self._has_theme, name))
        for code, text in INTERFACE_LANGUAGES.items():
            add(f"language_{code}", text, partial(shell.set_language, code), checked=partial(self._speaks, code))
        add("shortcuts", tr("&Keyboard shortcuts"), self._show_shortcuts, "F1")
        add("about", tr("&About Searchgrove"), self._show_about)

    def group_by(self, grouping: str) -> None:
        if not self._grouped_by(grouping):
            self._search.read(grouping=grouping, paths=())

    def _grouped_by(self, grouping: str) -> bool:
        return self._search.reading.grouping == grouping

    def _has_theme(self, name: str) -> bool:
        return self._window.shell.theme == name

    def _speaks(self, code: str) -> bool:
        return self._window.shell.language == code

    def _can_step(self, step: int) -> bool:
        return self._workspace.trail.can_step(step)

    def _filled(self) -> bool:
        return bool(self._search.shown.results)

    def _shows(self, page: str) -> bool:
        return self._window.panes.side.page == page

    def _catch_up(self) -> None:
        self._search.catch_up()

    def _filter(self) -> None:
        _edit(self._window.panes.results.filter)

    def _toggle(self, page: str) -> None:
        self._window.show_side(OVERVIEW if self._shows(page) else page)

    def _toggle_overview(self) -> None:
        self._window.panes.overview_wanted ^= True
        self._window.show_side(OVERVIEW)

    def _escape(self) -> None:
        """One step back at each press."""
        search, results = self._search, self._window.panes.results
        if results.filter.hasFocus() and search.reading.filter:
            search.read(filter="")
        elif not self._shows(OVERVIEW):
            self._window.show_side(OVERVIEW)
        elif search.busy:
            search.stop()
        elif search.reading.current:
            results.list.clearSelection()
        else:
            search.read(paths=(), shelf="all", filter="")

    def _next_pane(self) -> None:
        panes = self._window.panes
        side = panes.side.treemap if self._shows(OVERVIEW) else panes.side
        stops: list[QWidget] = [self._window.bar.query, panes.topics.tree, panes.results.list, side]
        stops, focus = [each for each in stops if each.isVisible()], QApplication.focusWidget()
        at = next(
            (place for place, each in enumerate(stops) if focus and (each is focus or each.isAncestorOf(focus))), -1
        )
        target = stops[(at + 1) % len(stops)]
        inside = (each for each in (target, *target.findChildren(QWidget)) if each.isVisible())
        next((each for each in inside if each.focusPolicy() & Qt.FocusPolicy.TabFocus), target).setFocus()

    def _open_sample(self) -> None:
        sample = next(each for each in SAMPLES if self._speaks(each.language))
        self._workspace.open_files([str(sample.path)], remembered=False)

    def _manage_engines(self) -> None:
        from searchgrove.ui.engines.dialog import EnginesDialog

        dialog = EnginesDialog(self._workspace.browsers, self._search.options, self._window)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.open()

    def _show_shortcuts(self) -> None:
        from searchgrove.ui.search.dialogs.shortcuts import ShortcutsDialog

        ShortcutsDialog(self._commands.actions.values(), self._window).open()

    def _show_about(self) -> None:
        about = tr("Ask several search engines at once, and read the results by topic.")
        stored = tr("Settings and history are kept in {folder}.", folder=self._workspace.settings.path.parent)
        plain.show_message(self._window, f"Searchgrove {VERSION}\n\n{about}\n\n{stored}")


def _edit(line: QLineEdit) -> None:
    line.setFocus()
    line.selectAll()
