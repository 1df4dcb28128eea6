"""Back and forward, the query box, its language, the choice of engines, and Search or Stop."""

from weakref import WeakKeyDictionary

from PySide6.QtWidgets import QLineEdit, QWidget

from searchgrove.translation import tr
from searchgrove.ui.common.commands import Commands
from searchgrove.ui.common.controls import SearchBox, action_button, push_button, row
from searchgrove.ui.common.theme import icon
from searchgrove.ui.search.state.document import SearchDocument
from searchgrove.ui.search.state.workspace import Workspace
from searchgrove.ui.search.views.completion import HistoryCompleter
from searchgrove.ui.search.views.engine_picker import EnginePicker
from searchgrove.ui.search.views.language_picker import LanguagePicker


class SearchBar(QWidget):
    def __init__(self, commands: Commands, workspace: Workspace) -> None:
        super().__init__()
        self._commands, self._workspace = commands, workspace
        self._showing: tuple[SearchDocument, str] | None = None
        self._drafts: WeakKeyDictionary[SearchDocument, str] = WeakKeyDictionary()
        # The language chosen for a query that has yet to be asked.
        self._languages: WeakKeyDictionary[SearchDocument, str] = WeakKeyDictionary()
        self._stops = False
        self.query = SearchBox(placeholderText=tr("What are you looking for?"), maxLength=1000)
        self.query.setProperty("role", "query")
        self.query.setAccessibleName(tr("Query"))
        self.query.setAcceptDrops(False)
        self.query.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition).setText(tr("Query"))
        self.query.returnPressed.connect(self._ask)
        self.query.textEdited.connect(self._typed)
        self.completer = HistoryCompleter(self.query, workspace.history)
        self.completer.filled_in.connect(self._typed)
        self.completer.clicked.connect(self._ask)
        self.language = LanguagePicker()
        self.language.chosen.connect(self._choose_language)
        self.engines = EnginePicker(commands["engines"])
        self.go = push_button(tr("Search"), self._go, "primary")
        self.go.setMinimumWidth(88)
        for button in (self.engines, self.go):
            button.setMinimumHeight(self.query.sizeHint().height())
        back, forward = action_button(commands["back"]), action_button(commands["forward"])
        self.setLayout(row(row(back, forward, spacing=0), self.query, self.language, self.engines, self.go))

    @property
    def is_edited(self) -> bool:
        """Whether something has been typed over the query on show, and not yet asked."""
        return self._showing is not None and self._showing[0] in self._drafts

    def show_search(self, search: SearchDocument) -> None:
        if self._showing != (search, search.query):
            self._showing = (search, search.query)
            self.query.setText(self._drafts.get(search, search.query))
            self.completer.dismiss()
        typed = self.query.text()
        self.language.show_query(typed, self._workspace.options_for(typed, self._languages.get(search, "")))
        self.engines.show_options(search.options)
        self._stops = search.searching and not self.is_edited
        self.go.setText(tr("Stop") if self._stops else tr("Search"))

    def _typed(self, text: str) -> None:
        if self._showing:
            search = self._showing[0]
            self._drafts[search] = text
            if text == search.query:
                del self._drafts[search]
            self.show_search(search)

    def _choose_language(self, language: str) -> None:
        """A query that the engines have answered is asked again at once."""
        search = self._workspace.search
        if self.is_edited or not (search.live or search.titles):
            self._languages[search] = language
            self.show_search(search)
            self.query.setFocus()
        elif language not in (search.options.query_language, self.language.language):
            self._workspace.ask(search.query, language)

    def _go(self) -> None:
        if self._stops:
            self._commands.run("stop")
        else:
            self._ask()

    def _ask(self) -> None:
        self.completer.dismiss()
        if self._showing and self.query.text().strip():
            self._drafts.pop(self._showing[0], None)
            self._workspace.ask(self.query.text(), self._languages.pop(self._showing[0], ""))
        else:
            self.query.setFocus()
