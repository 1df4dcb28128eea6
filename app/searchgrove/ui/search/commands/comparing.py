"""The command that compares two methods or settings."""

from PySide6.QtWidgets import QWidget

from searchgrove.translation import tr
from searchgrove.ui.common.commands import Commands
from searchgrove.ui.search.state.workspace import Workspace


def add_compare_command(commands: Commands, workspace: Workspace, window: QWidget) -> None:
    def compare() -> None:
        from searchgrove.ui.search.dialogs.compare import CompareDialog

        CompareDialog(window, workspace.search).open()

    # The list's index tells which columns may hold labels.
    commands.add("compare", tr("&Compare methods…"), compare, enabled=lambda: workspace.search.reading.index)
