"""One engine's key and server address, and a test of it."""

import os

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from searchgrove.engines.catalogue import Catalogue
from searchgrove.engines.definition import Definition
from searchgrove.engines.keys import key_for, key_variable, store_key
from searchgrove.engines.templates import needs_address
from searchgrove.errors import SearchgroveError
from searchgrove.options import Options
from searchgrove.translation import tr
from searchgrove.ui.common import plain
from searchgrove.ui.common.controls import column, push_button, row
from searchgrove.ui.engines.browsers import EngineBrowsers
from searchgrove.ui.engines.trial_panel import TrialPanel
from searchgrove.ui.runtime.background import Task


class EngineDetails(QWidget):
    changed = Signal()

    def __init__(self, browsers: EngineBrowsers | None, options: Options) -> None:
        super().__init__()
        self._engine = Definition(name="", address="")
        self.title, self.about = plain.label(role="heading", wrap=True), plain.label(role="muted", wrap=True)
        self.address = QLineEdit()
        self.address.setToolTip(
            plain.tooltip(tr("Replaces the engine's scheme, host and port: a mirror, or your own server."))
        )
        self.key = QLineEdit(echoMode=QLineEdit.EchoMode.Password)
        self.key.setAccessibleName(tr("Key"))
        self.key_state = plain.label(role="muted", wrap=True, selectable=True)
        self.problem = plain.label(role="error", wrap=True, selectable=True)
        self.remove_key = push_button(tr("Remove"), lambda: self._store_key(""))
        self._key_row = row(self.key, self.remove_key)
        self._form = QFormLayout()
        self._form.addRow(tr("Server"), self.address)
        self._form.addRow(tr("Key"), self._key_row)
        self._form.addRow(self.key_state)
        self.trial = TrialPanel(lambda: self._engine, browsers, options)
        self.setLayout(column(self.title, self.about, 4, self._form, self.problem, 4, self.trial, grow=self.trial))
        self.address.editingFinished.connect(self._store_address)
        self.key.editingFinished.connect(lambda: self._store_key(self.key.text()) if self.key.text().strip() else None)

    def show_engine(self, engine: Definition, catalogue: Catalogue) -> None:
        if engine != self._engine:
            self.trial.reset()
        self._engine = engine
        self.title.setText(engine.label)
        about = tr(engine.about) if catalogue.origin(engine.name) != "own" else engine.about
        self.about.setText(f"{about} {tr('On the command line: {name}', name=engine.name)}".strip())
        self.address.setText(catalogue.addresses.get(engine.name, ""))
        self.address.setPlaceholderText(
            tr("Needed, such as {address}", address="http://localhost:8080")
            if needs_address(engine)
            else tr("The engine's own")
        )
        self.key.clear()
        self.problem.hide()
        self._form.setRowVisible(self._key_row, engine.takes_key)
        self._form.setRowVisible(self.key_state, engine.takes_key)
        if engine.takes_key:
            self._show_key(engine, False)
            self._find_key(engine)

    def _find_key(self, engine: Definition) -> None:
        """Look for the key on a thread, since the keyring can be slow and ask to be unlocked."""
        Task(self, lambda: bool(key_for(engine.name, required=False)), done=lambda has: self._show_key(engine, has))

    def _show_key(self, engine: Definition, has_key: bool) -> None:
        if engine.name != self._engine.name:
            return
        variable = key_variable(engine.name)
        from_variable = bool(os.environ.get(variable, "").strip())
        if from_variable:
            state = tr("The key in the variable {name} is used.", name=variable)
        elif has_key:
            state = tr("A key is in the system keyring.")
        else:
            state = tr("It goes to the system keyring, never to a file. Or set the variable {name}.", name=variable)
        self.key_state.setText(state)
        wish = tr("Needed") if engine.needs_key else tr("Optional")
        self.key.setPlaceholderText(tr("Type another to replace it") if has_key else wish)
        self.remove_key.setEnabled(has_key and not from_variable)

    def _store_key(self, key: str) -> None:
        engine = self._engine
        self.key.clear()
        self.problem.hide()
        Task(self, store_key, engine.name, key, done=lambda _: self._find_key(engine), failed=self._refuse)

    def _store_address(self) -> None:
        if not self.address.isModified():
            return
        try:
            Catalogue().set_address(self._engine.name, self.address.text())
        except SearchgroveError as error:
            self._refuse(error)
        else:
            self.address.setModified(False)
            self.problem.hide()
            self.changed.emit()

    def _refuse(self, error: SearchgroveError) -> None:
        plain.show_text(self.problem, str(error))
