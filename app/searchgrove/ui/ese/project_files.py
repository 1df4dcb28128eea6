"""Opening, saving and exporting, with a question before unsaved work is dropped."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QFileDialog, QWidget

from searchgrove.ese.analysis import Analysis
from searchgrove.ese.exporting import ANALYSIS_FORMATS, export
from searchgrove.ese.project import Project
from searchgrove.ese.sample import sample_project
from searchgrove.ese.storage import SUFFIX, open_project, save_project
from searchgrove.files.formats import FORMATS
from searchgrove.translation import tr
from searchgrove.ui.common import plain
from searchgrove.ui.ese.session import Session


class ProjectFiles:
    def __init__(self, window: QWidget, session: Session, say: Callable[[str], object]) -> None:
        self._window, self._session, self._say = window, session, say

    def after_saving(self, action: Callable[[], object]) -> None:
        """Act once the analyst has saved or given up any changes."""
        if not self._session.modified:
            action()
            return
        answers = [(tr("Save"), lambda: self.save(action)), (tr("Discard"), action), (tr("Cancel"), None)]
        plain.ask(self._window, tr("Save the changes to this project?"), answers)

    def new(self) -> None:
        self.after_saving(lambda: self._session.begin(Project()))

    def open_sample(self) -> None:
        self._replace(lambda **_: sample_project(), "")

    def ask_to_open(self) -> None:
        if path := QFileDialog.getOpenFileName(self._window, tr("Open a project"), self._session.path, _projects())[0]:
            self.open(path)

    def open(self, path: str) -> None:
        self._replace(lambda **watch: open_project(path, **watch), path)

    def save(self, then: Callable[[], object] | None = None) -> None:
        if self._session.path:
            self.save_to(self._session.path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Callable[[], object] | None = None) -> None:
        self._ask_where(tr("Save the project"), {_projects(): SUFFIX}, lambda path: self.save_to(path, then))

    def save_to(self, path: str, then: Callable[[], object] | None = None) -> None:
        session = self._session

        def start() -> None:
            project = session.project

            def saved(_: None) -> None:
                session.mark_saved(project, path)
                self._say(tr("Saved {path}.", path=path))
                if then:
                    then()

            session.hold(
                tr("Saving…"), lambda cancelled, **_: save_project(project, path, cancelled=cancelled), done=saved
            )

        session.in_turn(start)

    def ask_to_export(self) -> None:
        formats = [FORMATS[name] for name in ANALYSIS_FORMATS]
        filters = {f"{tr(each.title)} (*{each.writes[0]})": each.writes[0] for each in formats}
        self._ask_where(tr("Export the clusters"), filters, self.export_to)

    def export_to(self, path: str) -> None:
        def start(analysis: Analysis) -> None:
            written = tr("Saved {path}.", path=path)
            self._session.hold(tr("Saving…"), lambda **_: export(analysis, path), done=lambda _: self._say(written))

        self._session.with_analysis(start)

    def _replace(self, read: Callable[..., Any], path: str) -> None:
        session = self._session
        self.after_saving(lambda: session.hold(tr("Opening…"), read, done=lambda project: session.begin(project, path)))

    def _ask_where(self, title: str, suffixes: dict[str, str], given: Callable[[str], None]) -> None:
        proposed = Path(self._session.path or tr("shops")).with_suffix("")
        name, kind = QFileDialog.getSaveFileName(self._window, title, str(proposed), ";;".join(suffixes))
        if not name:
            return
        if Path(name).suffix.lower() in suffixes.values():
            given(name)
            return
        path = name + suffixes.get(kind, next(iter(suffixes.values())))
        # The file dialog has asked only about the name without its suffix.
        if Path(path).exists():
            answers = [(tr("Replace"), lambda: given(path)), (tr("Cancel"), None)]
            plain.ask(self._window, tr("{name} exists already. Replace it?", name=Path(path).name), answers)
        else:
            given(path)


def _projects() -> str:
    return f"{tr('ESE projects')} (*{SUFFIX})"
