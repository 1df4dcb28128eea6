"""What can be done with the selected results."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from searchgrove.metasearch.filters import on_sites
from searchgrove.model import MergeDecision, Result
from searchgrove.net.addresses import host_of, is_web_address
from searchgrove.topics.edits.kinds import Keys, Move, TopicRef
from searchgrove.translation import tr, trn
from searchgrove.ui.common import plain
from searchgrove.ui.common.commands import SEPARATOR, Commands, Items
from searchgrove.ui.common.dialogs import ask_text, show_error
from searchgrove.ui.search.results.result_list import ResultListView
from searchgrove.ui.search.state.document import SearchDocument
from searchgrove.ui.search.state.indexed_tree import TopicPath, walk
from searchgrove.ui.search.state.workspace import Workspace

MENU = (
    "preview",
    "outside",
    "copy",
    "star",
    SEPARATOR,
    "move",
    "merge_results",
    "duplicates",
    SEPARATOR,
    "raise",
    "block",
)


class ResultCommands:
    def __init__(
        self,
        commands: Commands,
        workspace: Workspace,
        window: QWidget,
        listed: ResultListView,
        preview: Callable[[str], object],
    ) -> None:
        self._workspace, self._window, self._selected_keys = workspace, window, listed.selected_keys
        add = commands.add
        add("preview", tr("&Preview"), lambda: preview(self._url()), "Ctrl+P", enabled=self._on_the_web)
        add("outside", tr("&Open in browser"), self._open_outside, "Ctrl+Return", enabled=self._on_the_web)
        add("copy", tr("&Copy link"), self._copy, QKeySequence.StandardKey.Copy, enabled=self._url)
        add("star", self._star_text, self._star, "Ctrl+D", enabled=lambda: self._search.current)
        add("raise", self._raise_text, partial(self._toggle, "raised_sites", tr("Raise a site")), enabled=self._site)
        add("block", self._block_text, partial(self._toggle, "blocked_sites", tr("Block a site")), enabled=self._site)
        add("merge_results", tr("Merge as d&uplicates"), self._merge, enabled=lambda: listed.selected_count() > 1)
        add("duplicates", tr("Review &duplicates…"), self._review, enabled=self._has_duplicates)
        commands.add_submenu("move", tr("&Move to topic"), self._move_items, enabled=self._movable)

    def move_to(self, path: TopicPath) -> None:
        if self._movable():
            self._move(self._search, self._selected_keys(), self._search.shown.refs[path])

    @property
    def _search(self) -> SearchDocument:
        return self._workspace.search

    def _url(self) -> str:
        return result.url if (result := self._search.current) else ""

    def _on_the_web(self) -> bool:
        return is_web_address(self._url())

    def _site(self) -> str:
        return host_of(self._url()) if self._url() else ""

    def _movable(self) -> bool:
        shown = self._search.shown
        return shown.index_of.get(self._search.selection.current, len(shown.results)) < len(shown.tree.results)

    def _open_outside(self) -> None:
        if not QDesktopServices.openUrl(QUrl(self._url())):
            show_error(self._window, tr("No web browser could be started. Copy the link instead."))

    def _copy(self) -> None:
        shown = self._search.shown
        links = [url for key in self._selected_keys() if (url := shown.results[shown.index_of[key]].url)]
        QApplication.clipboard().setText("\n".join(links))
        self._search.said.emit(trn("Copied {n} link.", "Copied {n} links.", len(links)))

    def _merge(self) -> None:
        shown = self._search.shown
        results = [shown.results[shown.index_of[key]] for key in self._selected_keys()]
        self._search.decide(tr("Merge duplicates"), MergeDecision.same(*results))
        self._search.said.emit(trn("Merged {n} result.", "Merged {n} results.", len(results)))

    def _has_duplicates(self) -> bool:
        return bool(self._search.shown.merged or self._search.shown.possible_pairs)

    def _review(self) -> None:
        from searchgrove.ui.search.dialogs.duplicates import DuplicatesDialog

        DuplicatesDialog(self._window, self._search).open()

    def _star_text(self) -> str:
        return tr("Remove &star") if self._search.selection.current in self._search.stars else tr("&Star")

    def _star(self) -> None:
        self._search.toggle_stars(self._selected_keys())

    def _covering(self, sites: tuple[str, ...]) -> list[str]:
        """The entries that apply to the current result, which may name a parent domain."""
        result = Result("", self._url())
        return [site for site in sites if on_sites([site])(result)] if on_sites(sites)(result) else []

    def _raise_text(self) -> str:
        if raised := self._covering(self._search.options.raised_sites):
            return tr("Stop raising {site}", site=plain.menu_text(raised[0]))
        return tr("Raise {site} to the top", site=plain.menu_text(self._site()) or tr("this site"))

    def _block_text(self) -> str:
        if blocked := self._covering(self._search.options.blocked_sites):
            return tr("Unblock {site}", site=plain.menu_text(blocked[0]))
        return tr("Block {site}", site=plain.menu_text(self._site()) or tr("this site"))

    def _toggle(self, option: str, step: str) -> None:
        sites = getattr(self._search.options, option)
        covering = self._covering(sites)
        toggled = tuple(site for site in sites if site not in covering) if covering else (*sites, self._site())
        self._search.set_options(step, **{option: toggled})

    def _move_items(self) -> Items:
        search = self._search
        move = partial(self._move, search, self._selected_keys())
        for path, topic in walk(search.shown.tree.topics):
            if len(path) == 1 or any(chosen[0] == path[0] for chosen in search.selection.paths):
                yield "– " * (len(path) - 1) + topic.label, partial(move, search.shown.refs[path])
        if not any(topic.other for topic in search.shown.tree.topics):
            yield tr("Other topics"), partial(move, TopicRef(tr("Other topics"), leftover=True))
        prompt = (tr("New topic"), tr("Name of the topic:"), "")
        yield tr("New topic…"), lambda: ask_text(self._window, *prompt, lambda label: move(TopicRef(label)))

    @staticmethod
    def _move(search: SearchDocument, keys: list[str], target: TopicRef) -> None:
        search.edit(tr("Move"), Move(Keys(keys), target))
        search.said.emit(
            trn("Moved {n} result to {topic}.", "Moved {n} results to {topic}.", len(keys), topic=target.label)
        )
