"""The pages that could not be fetched or read."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QApplication, QWidget

from searchgrove.ese.analysis import Analysis
from searchgrove.translation import tr
from searchgrove.ui.common import plain
from searchgrove.ui.common.controls import STRETCH, column, push_button, row
from searchgrove.ui.common.table import TextTable
from searchgrove.ui.ese.document import ProjectDocument


class FailuresPanel(QWidget):
    def __init__(self, document: ProjectDocument, try_again: Callable[[], None]) -> None:
        super().__init__()
        self._document = document
        self.advice = plain.label(role="muted", wrap=True)
        self.list = TextTable(tr("Failures"), [tr("Page"), tr("Cause")], (0, 1))
        self.again = push_button(tr("Try these again"), try_again)
        self._buttons = [
            self.again,
            push_button(tr("Copy the list"), self._copy),
            push_button(tr("Clear the list"), lambda: document.edit(lambda project: replace(project, problems=()))),
        ]
        self.setLayout(column(self.advice, self.list, row(*self._buttons, STRETCH)))

    def show_analysis(self, analysis: Analysis) -> None:
        problems = analysis.project.problems
        self.list.set_rows([each.name, each.reason] for each in problems)
        self.advice.setText(
            tr("These pages take no part. Trying again also goes on with a fetch that was cancelled.")
            if problems
            else tr("Pages that cannot be fetched or read are listed here.")
        )
        for button in self._buttons:
            button.setEnabled(bool(problems))

    def _copy(self) -> None:
        QApplication.clipboard().setText("".join(f"{each.name}\n" for each in self._document.project.problems))
