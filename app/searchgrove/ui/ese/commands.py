"""The analyst's menus and toolbar."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QBoxLayout, QDialog, QMainWindow, QMenu, QWidget

from searchgrove.ese import loading
from searchgrove.ese.project import Project
from searchgrove.options.declaration import declarations
from searchgrove.options.ese import EseOptions
from searchgrove.translation import tr
from searchgrove.ui.common import plain
from searchgrove.ui.common.controls import STRETCH, action_button, column, push_button, row
from searchgrove.ui.common.options_form import OptionsForm
from searchgrove.ui.common.theme import icon
from searchgrove.ui.ese.corrections import Corrections
from searchgrove.ui.ese.intake import Intake
from searchgrove.ui.ese.parts import menu_button
from searchgrove.ui.ese.project_files import ProjectFiles
from searchgrove.ui.ese.session import Session

_Key = QKeySequence.StandardKey
_IN_TOOLBAR = ("method", "clusters")


class Commands:
    def __init__(
        self,
        window: QMainWindow,
        session: Session,
        intake: Intake,
        files: ProjectFiles,
        corrections: Corrections,
        finder: QWidget,
    ) -> None:
        self._window, self._session, self._intake = window, session, intake
        self.add_files = self._action(tr("Add files…"), intake.ask_for_files, "Ctrl+I", "document")
        self.add_folder = self._action(tr("Add a folder…"), intake.ask_for_folder, "Ctrl+Shift+I", "folder")
        self.add_addresses = self._action(tr("Add addresses…"), intake.ask_for_addresses, "Ctrl+L", "globe")
        self.open = self._action(tr("Open a project…"), files.ask_to_open, _Key.Open)
        self.sample = self._action(tr("Open the sample"), files.open_sample)
        self.save = self._action(tr("Save"), files.save, _Key.Save)
        self.save_as = self._action(tr("Save as…"), files.save_as, "Ctrl+Shift+S")
        self.export = self._action(tr("Export…"), files.ask_to_export, "Ctrl+E")
        self.undo = self._action(tr("Undo"), session.undo, _Key.Undo, "undo")
        self.redo = self._action(tr("Redo"), session.redo, _Key.Redo, "redo")
        self.import_seeds = self._import(tr("Seeds (file or url, domain)"), loading.import_seeds)
        self.import_labels = self._import(tr("Known domains (file or url, domain)"), loading.import_labels)
        self.import_concepts = self._import(tr("Concepts (concept, file or url)"), loading.import_concepts)
        import_rates = self._import(tr("Currency rates (currency, rate)"), loading.import_rates)
        self.form = OptionsForm(session.project.options, _IN_TOOLBAR, window)
        self.form.hide()  # its editors stand in the toolbar
        self.form.changed.connect(self._set_options)

        bar = window.menuBar()
        menu = bar.addMenu(tr("&File"))
        menu.addActions([self._action(tr("New project"), files.new, _Key.New), self.open, self.sample])
        menu.addSeparator()
        menu.addActions([self.add_files, self.add_folder, self.add_addresses])
        tables = menu.addMenu(tr("Import a table"))
        tables.addActions([self.import_seeds, self.import_labels, self.import_concepts, import_rates])
        menu.addSeparator()
        menu.addActions([self.save, self.save_as, self.export])
        menu.addSeparator()
        menu.addAction(self._action(tr("Close"), window.close, "Ctrl+W"))
        menu = bar.addMenu(tr("&Edit"))
        menu.addActions([self.undo, self.redo, self._action(tr("Find a page"), finder.setFocus, _Key.Find)])
        menu.addSeparator()
        corrections.fill(menu)
        menu.addSeparator()
        menu.addAction(self._action(tr("Currency rates…"), intake.ask_for_rates))
        menu.addAction(self._action(tr("Options…"), self._ask_for_options, "Ctrl+,"))

    def toolbar(self) -> QBoxLayout:
        adding = QMenu(tr("Add pages"), self._window)
        adding.addActions([self.add_files, self.add_folder, self.add_addresses])
        buttons = [action_button(each, show_text=True) for each in (self.save, self.export)]
        history = [action_button(each) for each in (self.undo, self.redo)]
        toolbar = row(menu_button(adding), *buttons, 8, *history, STRETCH)
        for editor in self.form.editors.values():
            toolbar.addLayout(row(12, plain.label(editor.widget.accessibleName()), editor.widget))
        return toolbar

    def refresh(self) -> None:
        session = self._session
        for action in (self.save, self.save_as):
            action.setEnabled(bool(session.project.pages or session.project.problems))
        for action in (self.export, self.import_labels):
            action.setEnabled(bool(session.project.pages))
        self.undo.setEnabled(session.can_undo)
        self.redo.setEnabled(session.can_redo)
        if self.form.options() != session.project.options:
            self.form.set_options(session.project.options)

    def _action(self, text: str, run: Callable[[], object], keys: str | _Key = "", icon_name: str = "") -> QAction:
        action = QAction(text, self._window)
        action.setShortcuts(keys if isinstance(keys, _Key) else [QKeySequence(keys)])
        if icon_name:
            action.setIcon(icon(icon_name))
        action.triggered.connect(lambda: run())
        return action

    def _import(self, title: str, read: Callable[[Project, str], Project]) -> QAction:
        return self._action(f"{title}…", lambda: self._intake.import_table(title, read))

    def _set_options(self, options: EseOptions) -> None:
        self._session.edit(lambda project: project.with_options(options))

    def _ask_for_options(self) -> None:
        dialog = QDialog(self._window)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle(tr("Options"))
        form = OptionsForm(self._session.project.options, list(declarations(EseOptions)))
        form.more.setChecked(True)
        form.changed.connect(self._set_options)
        dialog.setLayout(column(form, row(STRETCH, push_button(tr("Close"), dialog.accept)), margins=(14, 12, 14, 12)))
        dialog.open()
