"""The analyst's corrections to the chosen interfaces, as the actions of menus and buttons."""

from collections.abc import Callable, Iterable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from searchgrove.ese import corrections
from searchgrove.ese.analysis import Analysis
from searchgrove.ese.project import Project, concept_path
from searchgrove.translation import tr
from searchgrove.ui.common import plain
from searchgrove.ui.ese.selection import Selection
from searchgrove.ui.ese.session import Session

Mark = Callable[[Analysis, Iterable[int], str | None], Project]


class Corrections:
    def __init__(self, window: QWidget, session: Session, selection: Callable[[], Selection]) -> None:
        self._window, self._session, self._selection = window, session, selection
        self.move = self._menu(tr("Move to"), corrections.move, tr("New cluster…"), tr("Leave it to the method"))
        self.seed = self._menu(tr("Seed of"), corrections.mark_seed, tr("New domain…"), tr("Not a seed"))
        self.label = self._menu(tr("Known domain"), corrections.set_label, tr("New domain…"), tr("Not known"))
        self.example = QMenu(tr("Example of concept"), window)
        self.example.aboutToShow.connect(self._fill_concepts)
        self.confirm = self._action(tr("Keep it here"), "Ctrl+K", lambda: self._settle(False))
        self.runner_up = self._action(tr("Move to the runner-up"), "Ctrl+R", lambda: self._settle(True))
        self.rename = self._action(tr("Rename cluster…"), "F2", self._rename)
        self.remove = self._action(tr("Remove from the project"), "Del", self._remove)

    def fill(self, menu: QMenu) -> None:
        menu.addActions([self.confirm, self.runner_up, self.move.menuAction()])
        menu.addSeparator()
        menu.addActions([self.seed.menuAction(), self.label.menuAction(), self.example.menuAction()])
        menu.addSeparator()
        menu.addActions([self.rename, self.remove])

    def refresh(self) -> None:
        analysis, chosen = self._session.analysis, self._selection()
        indices = chosen.indices(analysis) if analysis else []
        placed = [each for index in indices if analysis and (each := analysis.placements[index])]
        for menu in (self.move, self.label, self.example):
            menu.menuAction().setEnabled(bool(indices))
        self.seed.menuAction().setEnabled(bool(indices and chosen.keys))
        self.confirm.setEnabled(any(each.origin == "found" for each in placed))
        self.runner_up.setEnabled(bool(chosen.keys) and any(each.runner_up is not None for each in placed))
        self.rename.setEnabled(bool(chosen.cluster))
        self.remove.setEnabled(bool(chosen.keys or chosen.cluster))

    def apply(self, mark: Mark, name: str | None) -> None:
        chosen = self._selection()
        self._session.correct(lambda analysis: mark(analysis, chosen.indices(analysis), name))

    def _action(self, text: str, keys: str, triggered: Callable[[], None]) -> QAction:
        action = QAction(text, self._window)
        action.setShortcut(QKeySequence(keys))
        action.triggered.connect(lambda: triggered())
        return action

    def _menu(self, title: str, mark: Mark, new: str, none: str) -> QMenu:
        menu = QMenu(title, self._window)

        def fill() -> None:
            menu.clear()
            if (analysis := self._session.analysis) is None:
                return
            names = [each.label for each in analysis.clusters]
            if mark is not corrections.move:
                domains = sorted({*analysis.seeds.values(), *analysis.labels.values()}, key=str.casefold)
                taken = set(map(str.casefold, domains))
                names = domains + [name for name in names if name.casefold() not in taken]
            for name in names:
                menu.addAction(plain.menu_text(name)).triggered.connect(
                    lambda _=False, name=name: self.apply(mark, name)
                )
            menu.addSeparator()
            menu.addAction(
                new, lambda: plain.ask_text(self._window, title, tr("Name"), "", lambda name: self.apply(mark, name))
            )
            menu.addAction(none, lambda: self.apply(mark, None))

        menu.aboutToShow.connect(fill)
        return menu

    def _fill_concepts(self) -> None:
        menu = self.example
        menu.clear()
        for concept in self._session.project.concepts:
            action = menu.addAction(plain.menu_text(" / ".join(concept.path)))
            action.triggered.connect(lambda _=False, path=concept.path: self._add_examples(path))
        menu.addSeparator()
        prompt = tr("Name, or a path such as Media / Books")
        menu.addAction(
            tr("New concept…"),
            lambda: plain.ask_text(
                self._window, menu.title(), prompt, "", lambda text: self._add_examples(concept_path(text))
            ),
        )

    def _add_examples(self, path: tuple[str, ...]) -> None:
        chosen = self._selection()

        def add(analysis: Analysis) -> Project:
            held = [key for each in analysis.project.concepts if each.path == path for key in each.examples]
            keys = [analysis.interfaces[index].key for index in chosen.indices(analysis)]
            return analysis.project.with_concept(path, [*held, *keys])

        self._session.correct(add)

    def _settle(self, to_runner_up: bool) -> None:
        """By the clusters on screen, whatever the edits that are still waiting will make of them."""
        if (shown := self._session.analysis) is None:
            return
        targets: dict[str, list[int]] = {}
        for index in self._selection().indices(shown):
            placed = shown.placements[index]
            number = placed and (placed.runner_up if to_runner_up else placed.cluster)
            if isinstance(number, int) and (to_runner_up or index not in shown.seeds):
                targets.setdefault(shown.clusters[number].label, []).append(index)
        for label, indices in targets.items():
            self._move(Selection(tuple(shown.interfaces[index].key for index in indices)), label)

    def _move(self, chosen: Selection, label: str) -> None:
        self._session.correct(lambda analysis: corrections.move(analysis, chosen.indices(analysis), label))

    def _rename(self) -> None:
        chosen = self._selection()

        def rename(analysis: Analysis, name: str) -> Project:
            number = chosen.cluster_number(analysis)
            return analysis.project if number is None else corrections.rename(analysis, number, name)

        def named(name: str) -> None:
            self._session.correct(lambda analysis: rename(analysis, name))

        plain.ask_text(self._window, tr("Rename cluster…").rstrip("…"), tr("Name"), chosen.cluster, named)

    def _remove(self) -> None:
        chosen, analysis = self._selection(), self._session.analysis
        files = {key.file for key in chosen.keys}
        files |= {analysis.interfaces[index].page.file for index in chosen.indices(analysis)} if analysis else set()
        self._session.edit(lambda project: project.without_pages(files))
