"""A read-only table of text."""

from collections.abc import Sequence

from PySide6.QtWidgets import QTreeWidget


def flat_table(name: str, columns: Sequence[str]) -> QTreeWidget:
    table = QTreeWidget()
    table.setAccessibleName(name)
    table.setHeaderLabels(columns)
    table.setRootIsDecorated(False)
    table.setUniformRowHeights(True)
    return table
