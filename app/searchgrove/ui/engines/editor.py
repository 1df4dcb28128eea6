"""Edits one engine: the usual fields as a form, or the whole definition as text."""

import re
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QFormLayout, QLineEdit, QPlainTextEdit, QTabWidget, QWidget

from searchgrove.engines.catalogue import Catalogue, built_in
from searchgrove.engines.definition import Definition
from searchgrove.engines.definition_files import check_definition, definition_text, load_definition
from searchgrove.engines.keys import store_key
from searchgrove.errors import SearchgroveError
from searchgrove.net.addresses import host_of
from searchgrove.options import Options
from searchgrove.text.spelling import fold
from searchgrove.translation import tr
from searchgrove.ui.common import plain
from searchgrove.ui.common.controls import STRETCH, combo_box, push_button, row, select_value
from searchgrove.ui.common.dialogs import Dialog, ask
from searchgrove.ui.engines.browsers import EngineBrowsers
from searchgrove.ui.engines.trial_panel import TrialPanel
from searchgrove.ui.runtime.background import Task

_PATHS = ("items", "link", "heading", "snippet", "next")
_EXAMPLES = {
    "html": ("div.result", "h3 a", "h3", "p.summary", "a.next"),
    "json": ("data.results", "url", "title", "description", "links.next"),
    "xml": ("item", "link", "title", "description", "link[rel=next]@href"),
}
_TYPED_KEY = re.compile(r"(?<=[?&])((?:api[_-]?|access[_-]?)?(?:key|token)=)([\w.~-]{12,})", re.IGNORECASE)


class DefinitionForm(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.lines = {name: QLineEdit() for name in ("title", "address", *_PATHS)}
        self.lines["address"].setPlaceholderText("https://example.org/search?q={query}&page={page}")
        self.format = combo_box({"html": tr("A web page"), "json": "JSON", "xml": tr("RSS, Atom or other XML")})
        self.method = combo_box({"GET": "GET", "POST": "POST"})
        self._advice = plain.label(role="muted", wrap=True)
        placeholders = tr(
            "Put {query} where the query goes, {page} or {offset} for paging, and {key} for a key. "
            "The key itself goes in the list of engines, once this one is saved."
        )
        form = QFormLayout(self)
        form.setContentsMargins(0, 10, 0, 0)
        form.addRow(tr("Title"), self.lines["title"])
        form.addRow(tr("Address"), self.lines["address"])
        form.addRow(plain.label(placeholders, "muted", wrap=True))
        form.addRow(tr("Request"), self.method)
        form.addRow(tr("Reply"), self.format)
        form.addRow(self._advice)
        titles = (tr("Each result"), tr("Its link"), tr("Its title"), tr("Its snippet"), tr("Next page"))
        for title, name in zip(titles, _PATHS, strict=True):
            form.addRow(title, self.lines[name])
        self.format.currentIndexChanged.connect(self._explain)
        self._explain()

    def write(self, definition: Definition) -> None:
        for name, line in self.lines.items():
            line.setText(getattr(definition, name))
            line.setCursorPosition(0)
        select_value(self.format, definition.format)
        self.method.setCurrentText(definition.method)

    def read(self, base: Definition) -> Definition:
        typed = {name: line.text().strip() for name, line in self.lines.items()}
        # Browsers write the query's place as %s, and OpenSearch as {searchTerms}.
        if "{query}" not in typed["address"]:
            typed["address"] = re.sub(r"%s|\{searchTerms\}|%7Bquery%7D", "{query}", typed["address"])
        return replace(base, format=self.format.currentData(), method=self.method.currentText(), **typed)  # type: ignore[arg-type]

    def _explain(self) -> None:
        kind = self.format.currentData()
        advice = {
            "html": tr("Give CSS selectors below. Left empty, a general reader looks for the results."),
            "json": tr("Give JMESPath paths below: first to the list of results, then within each."),
            "xml": tr("RSS and Atom need nothing more. For other XML, give CSS selectors below."),
        }
        self._advice.setText(advice[kind])
        for name, example in zip(_PATHS, _EXAMPLES[kind], strict=True):
            self.lines[name].setPlaceholderText(tr("For example {example}", example=example))


class EngineEditor(Dialog):
    saved = Signal(str)

    def __init__(
        self, definition: Definition, is_new: bool, browsers: EngineBrowsers | None, options: Options, parent: QWidget
    ) -> None:
        title = tr("New engine") if is_new else tr("Edit {engine}", engine=definition.label)
        super().__init__(parent, title, (1040, 560))
        self._base = self._first = definition
        self._is_new = is_new
        self._taken = {each.name for each in Catalogue().engines} | built_in().keys()
        self.form, self.text = DefinitionForm(), QPlainTextEdit(tabChangesFocus=True)
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.text.setAccessibleName(tr("Whole definition"))
        self.tabs = QTabWidget()
        self.tabs.addTab(self.form, tr("Usual fields"))
        self.tabs.addTab(self.text, tr("Whole definition"))
        self._editing: QWidget = self.form
        self.trial = TrialPanel(self.definition, browsers, options)
        self.problem = plain.label(role="error", wrap=True, selectable=True)
        self.save_button = push_button(tr("Save"), self._save, "primary")
        halves = row(self.tabs, self.trial, spacing=16)
        halves.setStretch(0, 1)
        halves.setStretch(1, 1)
        buttons = row(STRETCH, push_button(tr("Cancel"), self.reject), self.save_button)
        self.lay_out(halves, self.problem, buttons, auto_default=False)
        self.form.write(definition)
        (self.trial.query if definition.address else self.form.lines["title"]).setFocus()
        self.tabs.currentChanged.connect(self._switch)

    def definition(self) -> Definition:
        """The definition in the open tab. Raises SearchgroveError, naming the field at fault."""
        draft = self._draft()
        if not self._is_new:
            if draft.name != self._first.name:
                raise SearchgroveError(tr("An engine's name stays as it is. Change its title instead."))
        elif not draft.name or draft.name in self._taken:
            words = re.findall(r"[a-z0-9]+", fold(draft.name or draft.title or host_of(draft.address)))
            stem = "_".join(words)[:36] or "engine"
            names = (f"{stem}_{number}" if number > 1 else stem for number in range(1, len(self._taken) + 2))
            draft = replace(draft, name=next(name for name in names if name not in self._taken))
        return check_definition(draft)

    def reject(self) -> None:
        try:
            unchanged = self._draft() == self._first
        except SearchgroveError:
            unchanged = False
        if unchanged:
            self.done(0)
        else:
            answers = [(tr("Discard"), lambda: self.done(0)), (tr("Go on editing"), None)]
            ask(self, tr("Discard the changes to this engine?"), answers)

    def _draft(self) -> Definition:
        return self.form.read(self._base) if self._editing is self.form else load_definition(self.text.toPlainText())

    def _switch(self) -> None:
        if self.tabs.currentWidget() is self._editing:
            return
        try:
            self._base = self._draft()
        except SearchgroveError as error:
            self.problem.setText(str(error))
            self.tabs.setCurrentWidget(self._editing)
            return
        self.problem.clear()
        self._editing = self.tabs.currentWidget()
        self.form.write(self._base)
        self.text.setPlainText(definition_text(self._base))

    def _save(self) -> None:
        try:
            definition = self.definition()
        except SearchgroveError as error:
            self.problem.setText(str(error))
            return
        typed = _TYPED_KEY.search(definition.address)
        if typed is None or typed[0] in self._first.address:
            self._store(definition)
            return
        keyless = replace(definition, address=definition.address.replace(typed[0], typed[1] + "{key}"), needs_key=True)
        answers = [
            (tr("Move it to the keyring"), lambda: self._store(keyless, typed[2])),
            (tr("It is no key"), lambda: self._store(definition)),
            (tr("Cancel"), None),
        ]
        ask(self, tr("The address seems to hold a key. Keys belong in the system keyring, not in a file."), answers)

    def _store(self, definition: Definition, key: str = "") -> None:
        def store() -> None:
            if key:
                store_key(definition.name, key)
            if self._is_new or definition != self._first:
                Catalogue().save(definition)

        def stored(_: None) -> None:
            self.saved.emit(definition.name)
            self.accept()

        Task(self, store, done=stored, failed=lambda error: self.problem.setText(str(error)))
