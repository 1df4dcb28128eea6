"""The dialog in which engines are added, edited, ordered, tested and deleted. Each change is stored at once."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import Event

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QMenu, QTabWidget, QWidget

from searchgrove.engines.catalogue import Catalogue, built_in
from searchgrove.engines.definition import Definition
from searchgrove.engines.keys import store_key
from searchgrove.errors import SearchgroveError
from searchgrove.metasearch.discovery import import_opensearch
from searchgrove.options import Options
from searchgrove.translation import tr
from searchgrove.ui.common import plain
from searchgrove.ui.common.choosing import choose_file
from searchgrove.ui.common.controls import STRETCH, column, frame, menu_button, push_button, row
from searchgrove.ui.common.dialogs import Dialog, ask_text, confirm, show_error
from searchgrove.ui.engines.browsers import EngineBrowsers
from searchgrove.ui.engines.details import EngineDetails
from searchgrove.ui.engines.editor import EngineEditor
from searchgrove.ui.engines.ordered_list import OrderedList
from searchgrove.ui.engines.profiles import ProfilesTab
from searchgrove.ui.runtime.background import Task, run_with_dialog


class EnginesDialog(Dialog):
    def __init__(self, browsers: EngineBrowsers | None, options: Options, parent: QWidget | None = None) -> None:
        super().__init__(parent, tr("Engines"), (960, 620))
        self._browsers, self._options = browsers, options
        self._catalogue = Catalogue()
        self.list = OrderedList(tr("Engines"))
        self.details = EngineDetails(browsers, options)
        self.profiles = ProfilesTab(self._change)
        self.problems = plain.label(role="warning", wrap=True, selectable=True)
        self.add_menu = QMenu(tr("Add"), self)
        add = menu_button(self.add_menu)
        self.edit_button = push_button(tr("Edit…"), self._edit_current)
        self.delete_button = push_button(tr("Delete"), self._delete)
        self.restore_button = push_button(tr("Go back to the built-in definition"), self._restore, "link")
        self.cookies_button = push_button(tr("Clear the engines' cookies"), self._clear_cookies)
        self.cookies_button.setVisible(browsers is not None)
        self.cookies_state = plain.label(role="muted")

        buttons = row(add, self.edit_button, self.delete_button, STRETCH, self.list.up, self.list.down)
        left = column(self.list, self.restore_button, buttons)
        engines = frame("", row(left, self.details, spacing=16, margins=(0, 10, 0, 0), grow=self.details))
        self.tabs = QTabWidget()
        self.tabs.addTab(engines, tr("Engines"))
        self.tabs.addTab(self.profiles, tr("Profiles"))
        footer = row(self.cookies_button, self.cookies_state, STRETCH, push_button(tr("Close"), self.accept))
        self.lay_out(self.tabs, self.problems, 6, footer, auto_default=False)

        self.list.currentRowChanged.connect(self._show_current)
        self.list.itemActivated.connect(self._edit_current)
        self.list.reordered.connect(lambda: self._change(lambda catalogue: catalogue.reorder(self.list.entries())))
        self.details.changed.connect(self._reread)
        self._show_catalogue()
        self.list.setFocus()

    def select(self, name: str) -> None:
        if item := self.list.entries().get(name):
            self.list.setCurrentItem(item)

    def add_from_opensearch(self, source: str) -> None:
        """Start a new engine from a file, a description's address, or a site that announces one."""

        def read() -> Definition:
            return import_opensearch(source, self._options, stop=stop)

        stop = Event()
        self.finished.connect(lambda: stop.set())
        run_with_dialog(self, tr("Reading the description…"), read, done=lambda found: self._edit(found, True))

    def _change(self, change: Callable[[Catalogue], object]) -> None:
        try:
            change(self._catalogue)
        except SearchgroveError as error:
            show_error(self, str(error))
        self._show_catalogue()

    def _reread(self, name: str = "") -> None:
        self._catalogue = Catalogue()
        if name:
            self._show_catalogue()
            self.select(name)

    def _show_catalogue(self) -> None:
        current, place, scrolled = self.list.current, self.list.currentRow(), self.list.verticalScrollBar().value()
        with QSignalBlocker(self.list):
            self.list.clear()
            for engine in self._catalogue.engines:
                texts = {
                    "own": tr("{engine} (yours)", engine=engine.label),
                    "changed": tr("{engine} (changed)", engine=engine.label),
                }
                self.list.add(engine.name, texts.get(self._catalogue.origin(engine.name), engine.label))
            self.list.setCurrentRow(max(0, min(place, self.list.count() - 1)))
            self.list.verticalScrollBar().setValue(scrolled)
            self.select(current)
        self._show_current()
        self._fill_add_menu()
        self.profiles.show_catalogue(self._catalogue)
        plain.show_text(self.problems, "\n".join(self._catalogue.problems[:3]))

    def _show_current(self) -> None:
        name = self.list.current
        for widget in (self.details, self.edit_button, self.delete_button):
            widget.setEnabled(bool(name))
        self.restore_button.setVisible(bool(name) and self._catalogue.origin(name) == "changed")
        if name:
            self.details.show_engine(self._catalogue.get(name), self._catalogue)

    def _fill_add_menu(self) -> None:
        menu = self.add_menu
        menu.clear()
        menu.addAction(tr("From an address template…"), lambda: self._edit(Definition(name="", address=""), True))
        menu.addAction(tr("From a site's OpenSearch description…"), self._ask_for_site)
        menu.addAction(tr("From an OpenSearch file…"), self._ask_for_file)
        menu.addSeparator()
        for name in self._catalogue.deleted:
            text = plain.menu_text(tr("Bring back {engine}", engine=built_in()[name].label))
            menu.addAction(text, partial(self._bring_back, name))

    def _ask_for_site(self) -> None:
        prompt = tr("The address of the site, or of its description")
        ask_text(self, tr("New engine"), prompt, "", self.add_from_opensearch)

    def _ask_for_file(self) -> None:
        choose_file(self, tr("New engine"), "", {"OpenSearch": (".xml", ".osdx")}, self.add_from_opensearch)

    def _edit_current(self) -> None:
        self._edit(self._catalogue.get(self.list.current), False)

    def _edit(self, definition: Definition, is_new: bool) -> None:
        editor = EngineEditor(definition, is_new, self._browsers, self._options, self)
        editor.saved.connect(self._reread)
        editor.open()

    def _bring_back(self, name: str) -> None:
        self._change(lambda catalogue: catalogue.restore(name))
        self.select(name)

    def _restore(self) -> None:
        engine = self._catalogue.get(self.list.current)
        question = tr("Discard your changes to {engine}?", engine=engine.label)
        confirm(self, question, tr("Discard"), lambda: self._bring_back(engine.name))

    def _delete(self) -> None:
        engine = self._catalogue.get(self.list.current)
        is_built_in = engine.name in built_in()

        def forget_key() -> None:
            with suppress(SearchgroveError):  # without a keyring there is no key in it
                store_key(engine.name, "")

        def delete() -> None:
            self._change(lambda catalogue: catalogue.delete(engine.name))
            # Or a later engine of the same name would be sent this one's key.
            if engine.takes_key and not is_built_in:
                Task(self, forget_key)

        if is_built_in:
            question = tr("Delete {engine}? The Add menu can bring back its built-in definition.", engine=engine.label)
        else:
            question = tr("Delete {engine} for good?", engine=engine.label)
        confirm(self, question, tr("Delete"), delete)

    def _clear_cookies(self) -> None:
        if self._browsers and self._browsers.clear_cookies():
            self.cookies_state.setText(tr("Cleared. Engines may ask for consent again."))
        else:
            self.cookies_state.setText(tr("Another running Searchgrove is using them. Clear them there."))
