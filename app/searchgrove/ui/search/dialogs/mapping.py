"""Saying which columns of a file hold the titles, addresses and snippets, with a preview."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QListWidget,
    QListWidgetItem,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from searchgrove.errors import SearchgroveError
from searchgrove.files.columns import NO_COLUMN
from searchgrove.files.loading import FilePath, file_name, first_records, preview
from searchgrove.files.records import Records
from searchgrove.options import Options
from searchgrove.translation import tr, trn
from searchgrove.ui.common.plain import label, tooltip
from searchgrove.ui.common.table import flat_table
from searchgrove.ui.runtime.background import Task, shared_worker

_NAME = Qt.ItemDataRole.UserRole


def ask_for_columns(
    parent: QWidget, path: FilePath, options: Options, done: Callable[[Options], object]
) -> "MappingDialog":
    """Returns at once. Unless the user cancels, `done` receives the options to read the file with."""
    dialog = MappingDialog(parent, path, options)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.accepted.connect(lambda: done(dialog.options()))
    dialog.open()
    return dialog


def _encodings() -> dict[str, str]:
    return {
        "": tr("Detect"),
        "utf-8": "UTF-8",
        "cp1250": tr("Romanian and Central European (Windows)"),
        "iso8859-16": tr("Romanian (ISO 8859-16)"),
        "cp1252": tr("Western European (Windows)"),
        "mac-roman": tr("Western European (Mac)"),
        "cp1251": tr("Cyrillic (Windows)"),
    }


class MappingDialog(QDialog):
    def __init__(self, parent: QWidget | None, path: FilePath, options: Options) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Choose columns"))
        self._path, self._options = path, options
        self._records: Records | None = None
        self._task: Task | None = None

        self.part, self.title, self.address, self.encoding = boxes = [QComboBox() for _ in range(4)]
        for box in boxes:
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        for name, title in _encodings().items():
            self.encoding.addItem(title, name)
        self.header = QCheckBox(tr("The first row names the columns"))
        self.header.setChecked(options.header)
        self.snippets = QListWidget()
        self.snippets.setMaximumHeight(130)
        self.snippets.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.preview = flat_table(tr("Preview"), [tr("Title"), tr("Address"), tr("Snippet")])
        self.preview.setColumnWidth(0, 260)
        self.preview.setColumnWidth(1, 190)
        self.status = label(wrap=True)
        buttons = QDialogButtonBox()
        self.open_button = buttons.addButton(tr("Open"), QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.addButton(tr("Cancel"), QDialogButtonBox.ButtonRole.RejectRole)

        self._form = QFormLayout()
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._form.addRow(tr("Records"), self.part)
        self._form.addRow("", self.header)
        self._form.addRow(tr("Titles"), self.title)
        self._form.addRow(tr("Addresses"), self.address)
        self._form.addRow(tr("Snippets"), self.snippets)
        self._form.addRow(tr("Encoding"), self.encoding)
        footer = QHBoxLayout()
        footer.addWidget(self.status, 1)
        footer.addWidget(buttons)
        column = QVBoxLayout(self)
        column.addWidget(label(tr("What do the columns of {name} hold?", name=file_name(path)), "heading", wrap=True))
        column.addLayout(self._form)
        column.addWidget(label(tr("Preview"), "section"))
        column.addWidget(self.preview, 1)
        column.addLayout(footer)
        self.resize(820, 600)

        for changed in (self.part.activated, self.encoding.activated, self.header.toggled):
            changed.connect(self._read)
        for chosen in (self.title.currentIndexChanged, self.address.currentIndexChanged, self.snippets.itemChanged):
            chosen.connect(self._show_preview)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.finished.connect(self._stop)
        self._read()

    def options(self) -> Options:
        items = (self.snippets.item(row) for row in range(self.snippets.count()))
        ticked = tuple(item.data(_NAME) for item in items if item.checkState() == Qt.CheckState.Checked)
        return replace(
            self._options,
            title_column=self.title.currentData() or "",
            url_column=self.address.currentData() or "",
            snippet_columns=ticked or (NO_COLUMN,),
            header=self.header.isChecked(),
            records=self.part.currentData() or "",
            encoding=self.encoding.currentData(),
        )

    def _read(self) -> None:
        self._stop()
        self._records = None
        self.open_button.setEnabled(False)
        self.preview.clear()
        self.status.setText(tr("Reading…"))
        arguments = (self._path, self.options())
        self._task = Task(self, first_records, *arguments, done=self._fill, failed=self._failed, worker=shared_worker())

    def _stop(self) -> None:
        if self._task:
            self._task.cancel()

    def _failed(self, error: SearchgroveError) -> None:
        self.status.setText(str(error))

    def _fill(self, found: tuple[Records, dict[str, list[str]], int]) -> None:
        records, roles, count = found
        if not self.part.count():
            for choice in records.choices:
                self.part.addItem(choice, choice)
        self._form.setRowVisible(self.part, self.part.count() > 1)
        self._form.setRowVisible(self.header, records.format in ("CSV", "workbook"))
        self._form.setRowVisible(self.encoding, records.format != "workbook")
        sample = records.sample()
        texts = {column: next((row[column] for row in sample if row.get(column)), "") for column in records.columns}
        captions = {column: " ".join(f"{column[:60]}: {text[:90]}".split()) for column, text in texts.items()}
        for box, role in ((self.title, "title"), (self.address, "url")):
            box.clear()
            box.addItem(tr("(none)"), NO_COLUMN)
            for column, caption in captions.items():
                box.addItem(caption, column)
            box.setCurrentIndex(box.findData(next(iter(roles[role]), NO_COLUMN)))
        self.snippets.clear()
        for column, caption in captions.items():
            item = QListWidgetItem(caption, self.snippets)
            item.setData(_NAME, column)
            item.setCheckState(Qt.CheckState.Checked if column in roles["snippet"][:1] else Qt.CheckState.Unchecked)
        self.status.setText(trn("{n} record", "{n} records", count))
        self._records = records
        self._show_preview()

    def _show_preview(self) -> None:
        if self._records is None:
            return
        self.preview.clear()
        results = preview(self._records, self.options())
        for result in results:
            texts = [text[:400] for text in (result.title, result.url, result.snippet)]
            item = QTreeWidgetItem(self.preview, texts)
            for column, text in enumerate(texts):
                item.setToolTip(column, tooltip(text))
        self.open_button.setEnabled(bool(results))
