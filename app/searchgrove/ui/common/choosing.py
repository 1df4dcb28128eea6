"""File dialogs. Each returns at once, and passes the choice to a function."""

import re
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget


def choose_files(parent: QWidget, title: str, folder: str, kinds: str, chosen: Callable[[list[str]], object]) -> None:
    dialog = _dialog(parent, title, folder, kinds)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    dialog.filesSelected.connect(chosen)
    dialog.open()


def choose_folder(parent: QWidget, title: str, folder: str, chosen: Callable[[str], object]) -> None:
    dialog = _dialog(parent, title, folder)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.fileSelected.connect(chosen)
    dialog.open()


def choose_target(
    parent: QWidget, title: str, folder: str, kinds: str, name: str, suffix: str, chosen: Callable[[str], object]
) -> None:
    """Where to write. `name` is offered, and `suffix` added to a name typed without one."""
    dialog = _dialog(parent, title, folder, kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(name)
    dialog.fileSelected.connect(chosen)
    dialog.open()


def file_name_for(text: str, suffix: str) -> str:
    return " ".join(re.findall(r"[\w-]+", text))[:80] + suffix


def _dialog(parent: QWidget, title: str, folder: str, kinds: str = "") -> QFileDialog:
    dialog = QFileDialog(parent, title, folder, kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return dialog
