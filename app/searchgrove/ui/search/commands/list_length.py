"""The commands that make a list longer or shorter: More results, and hiding results by phrase."""

from functools import partial

from PySide6.QtWidgets import QWidget

from searchgrove.text.cleaning import one_line
from searchgrove.translation import tr
from searchgrove.ui.common import plain
from searchgrove.ui.common.commands import Commands, Items
from searchgrove.ui.common.dialogs import ask_text
from searchgrove.ui.search.state.document import SearchDocument
from searchgrove.ui.search.state.engine_query import narrowed, query_for
from searchgrove.ui.search.state.workspace import Workspace


class ListCommands:
    def __init__(self, commands: Commands, workspace: Workspace, window: QWidget) -> None:
        self._workspace, self._window = workspace, window
        add = commands.add
        add("more_results", self._more_text, self._more, "Ctrl+G", enabled=self._may_have_more, picture="plus")
        add(
            "hide_phrase",
            tr("Hide results with a phrase…"),
            self._ask_phrase,
            enabled=lambda: self._search.shown.results,
        )
        commands.add_submenu(
            "unhide_phrase",
            tr("Stop hiding a phrase"),
            self._phrase_items,
            enabled=lambda: self._search.options.hidden_phrases,
        )

    @property
    def _search(self) -> SearchDocument:
        return self._workspace.search

    def _topic(self) -> str:
        """The label of the chosen topic, if there is just one and it adds words to the query."""
        search = self._search
        chosen = search.selection.topics(search.shown) if search.selection.paths else ()
        if search.selection.grouping != "topic" or len(chosen) != 1 or chosen[0].other:
            return ""
        return chosen[0].label if narrowed(search.query, chosen[0].label) != search.query else ""

    def _more_text(self) -> str:
        if topic := self._topic():
            return tr("More results on “{topic}”", topic=plain.menu_text(topic, 30))
        return tr("More results")

    def _may_have_more(self) -> bool:
        search, topic = self._search, self._topic()
        if query := query_for(search.live, topic):
            return query.has_more
        return bool(topic or (search.query and search.titles and not search.searching))

    def _more(self) -> None:
        self._search.more_results(self._workspace.browsers, self._topic())

    def _ask_phrase(self) -> None:
        search = self._search
        prompt = tr("Hide results that have this phrase, here and in later searches:")
        ask_text(self._window, tr("Hide a phrase"), prompt, search.selection.filter, partial(_hide_phrase, search))

    def _phrase_items(self) -> Items:
        search = self._search
        for phrase in (phrases := search.options.hidden_phrases):
            others = tuple(each for each in phrases if each != phrase)
            yield phrase, partial(search.set_options, tr("Stop hiding a phrase"), hidden_phrases=others)


def _hide_phrase(search: SearchDocument, typed: str) -> None:
    phrase, phrases = one_line(typed).strip('"“”„ '), search.options.hidden_phrases
    if phrase and phrase not in phrases:
        if search.selection.filter.strip() == typed:
            search.reading.select(filter="")
        search.set_options(tr("Hide a phrase"), hidden_phrases=(*phrases, phrase))
