"""Getting the sentence model that the deep method needs."""

from PySide6.QtWidgets import QWidget

from searchgrove.translation import tr
from searchgrove.ui.common.choosing import choose_folder
from searchgrove.ui.common.commands import Commands
from searchgrove.ui.common.dialogs import confirm
from searchgrove.ui.runtime.background import Task, run_with_dialog
from searchgrove.ui.search.state import jobs
from searchgrove.ui.search.state.tree_updater import deep_worker
from searchgrove.ui.search.state.workspace import Workspace


class DeepCommands:
    def __init__(self, commands: Commands, workspace: Workspace, window: QWidget) -> None:
        self._workspace, self._window = workspace, window
        self._download: Task | None = None
        commands.add("download_model", tr("Download…"), self._ask)
        commands.add("model_folder", tr("Use a folder…"), self._choose_folder)
        commands.add(
            "no_deep", tr("Keep quick topics"), lambda: workspace.search.set_options(tr("Method"), method="auto")
        )

    def _ask(self) -> None:
        if not (self._download and self._download.running):
            Task(self._window, jobs.describe_model, done=self._confirm, worker=deep_worker())

    def _confirm(self, model: tuple[str, int]) -> None:
        question = tr(
            "Download the sentence model {name} ({size} MB) from the Hugging Face model hub? "
            "It is stored on this computer, and your searches are never sent there.",
            name=model[0],
            size=model[1],
        )
        confirm(self._window, question, tr("Download"), self._fetch)

    def _fetch(self) -> None:
        self._download = run_with_dialog(
            self._window,
            tr("Downloading the sentence model…"),
            jobs.download_model,
            done=self._refine,
            reports_progress=True,
            worker=deep_worker(),
        )

    def _refine(self, _: object) -> None:
        for search in self._workspace.searches():
            if search.updater.model_problem:
                search.updater.retry()

    def _choose_folder(self) -> None:
        search = self._workspace.search
        title = tr("Sentence model folder")
        choose_folder(self._window, title, "", lambda folder: search.set_options(tr("Options"), model_folder=folder))
