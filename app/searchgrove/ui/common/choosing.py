"""File dialogs. Each returns at once, and passes the choice to a function."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from searchgrove.translation import tr
from searchgrove.ui.common.dialogs import confirm

# The title of each kind of file, with its suffixes.
Kinds = Mapping[str, Sequence[str]]


def choose_files(parent: QWidget, title: str, folder: str, kinds: Kinds, chosen: Callable[[list[str]], object]) -> None:
    dialog = _dialog(parent, title, folder, {**kinds, tr("All files"): [""]}, QFileDialog.FileMode.ExistingFiles)
    dialog.filesSelected.connect(chosen)
    dialog.open()


def choose_file(parent: QWidget, title: str, folder: str, kinds: Kinds, chosen: Callable[[str], object]) -> None:
    dialog = _dialog(parent, title, folder, {**kinds, tr("All files"): [""]}, QFileDialog.FileMode.ExistingFile)
    dialog.fileSelected.connect(chosen)
    dialog.open()


def choose_folder(parent: QWidget, title: str, folder: str, chosen: Callable[[str], object]) -> None:
    dialog = _dialog(parent, title, folder, {}, QFileDialog.FileMode.Directory)
    dialog.fileSelected.connect(chosen)
    dialog.open()


def choose_target(
    parent: QWidget,
    title: str,
    folder: str,
    kinds: Kinds,
    name: str,
    chosen: Callable[[str], object],
    strict: bool = False,
) -> None:
    """Ask where to write, offering `name`. A suffix is added to a name with none or, if `strict`, with another."""
    dialog = _dialog(parent, title, folder, kinds, QFileDialog.FileMode.AnyFile)
    suffixes = dict(zip(dialog.nameFilters(), kinds.values(), strict=True))
    first = next(iter(kinds.values()))

    def take(typed: str) -> None:
        is_whole = not strict or any(Path(typed).suffix.lower() in each for each in kinds.values())
        path = typed if is_whole else typed + suffixes.get(dialog.selectedNameFilter(), first)[0]
        # The file dialog has asked only about the name as it was typed.
        if path != typed and Path(path).exists():
            question = tr("{name} exists already. Replace it?", name=Path(path).name)
            confirm(parent, question, tr("Replace"), lambda: chosen(path))
        else:
            chosen(path)

    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix("" if strict else first[0])
    dialog.selectFile(name)
    dialog.fileSelected.connect(take)
    dialog.open()


def file_name_for(text: str, suffix: str) -> str:
    return " ".join(re.findall(r"[\w-]+", text))[:80] + suffix


def _dialog(parent: QWidget, title: str, folder: str, kinds: Kinds, mode: QFileDialog.FileMode) -> QFileDialog:
    filters = (f"{name} ({' '.join(f'*{each}' for each in suffixes)})" for name, suffixes in kinds.items())
    dialog = QFileDialog(parent, title, folder, ";;".join(filters))
    dialog.setFileMode(mode)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return dialog
