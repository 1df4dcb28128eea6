"""Getting pages and tables into the project."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from searchgrove.ese import loading
from searchgrove.ese.model import PageSource, Problem
from searchgrove.ese.project import Project
from searchgrove.ese.sources import PAGE_SUFFIXES, TABLE_SUFFIXES, list_sources
from searchgrove.translation import tr
from searchgrove.ui.ese.dialogs import AddressesDialog, RatesDialog
from searchgrove.ui.ese.session import Session


class Intake(QObject):
    noted = Signal(str)
    some_failed = Signal()

    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self._window, self._session = window, session
        # What was said of each page, such as its domain, for another try.
        self._sources: dict[str, PageSource] = {}

    def add(self, items: Sequence[str]) -> None:
        """Files, folders, addresses, and tables or lists of them."""
        self._session.run(tr("Looking for pages…"), lambda **_: list_sources(items), done=self._take)

    def try_again(self) -> None:
        names = [each.name for each in self._session.project.problems]
        self._take(
            [self._sources.get(name) or (PageSource(url=name) if "://" in name else PageSource(name)) for name in names]
        )

    def ask_for_files(self) -> None:
        kinds = _patterns(tr("Pages, and lists of pages"), {*PAGE_SUFFIXES, *TABLE_SUFFIXES, ".txt"})
        if paths := QFileDialog.getOpenFileNames(self._window, tr("Add files"), "", kinds)[0]:
            self.add(paths)

    def ask_for_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self._window, tr("Add a folder")):
            self.add([folder])

    def ask_for_addresses(self) -> None:
        AddressesDialog(self._window, self.add).open()

    def ask_for_rates(self) -> None:
        session = self._session
        RatesDialog(
            self._window, session.project.rates, lambda rates: session.edit(lambda project: project.with_rates(rates))
        ).open()

    def import_table(self, title: str, read: Callable[[Project, str], Project]) -> None:
        if path := QFileDialog.getOpenFileName(self._window, title, "", _patterns(tr("Tables"), TABLE_SUFFIXES))[0]:
            self._session.edit_slowly(tr("Reading the table…"), lambda project, **_: read(project, path))

    def _take(self, sources: Sequence[PageSource]) -> None:
        self._sources |= {each.file or each.url: each for each in sources}
        # Too long a list is refused by the reading, before anything is fetched.
        if all(each.file for each in sources) or len(sources) > loading.MOST_PAGES:
            self._read(sources, ())
            return

        def fetched(outcome: Any) -> None:
            for note in outcome.notes:
                self.noted.emit(note)
            self._read(outcome.sources, outcome.problems)

        self._session.run(tr("Fetching pages…"), _fetch, sources, done=fetched)

    def _read(self, sources: Sequence[PageSource], problems: Sequence[Problem]) -> None:
        session, names = self._session, {*(each.file for each in sources), *(each.name for each in problems)}

        def read(project: Project, **watch: Any) -> Project:
            return loading.add_pages(project.with_pages([], problems), sources, **watch)

        def report() -> None:
            if any(each.name in names for each in session.project.problems):
                self.some_failed.emit()

        session.edit_slowly(tr("Reading pages…"), read)
        session.in_turn(report)


def _fetch(sources: Sequence[PageSource], **watch: Any) -> Any:
    from searchgrove.browser.rendering import render
    from searchgrove.ese.fetching.shops import fetch_sources

    return fetch_sources(sources, render=render, **watch)


def _patterns(title: str, suffixes: set[str] | frozenset[str]) -> str:
    return f"{title} ({' '.join(f'*{each}' for each in sorted(suffixes))});;{tr('All files')} (*)"
