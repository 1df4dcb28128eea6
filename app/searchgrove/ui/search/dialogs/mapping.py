"""Saying which columns of a file hold the titles, addresses and snippets, with a preview."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QListWidget,
    QListWidgetItem,
    QWidget,
)

from searchgrove.errors import SearchgroveError
from searchgrove.files.columns import NO_COLUMN
from searchgrove.files.loading import FilePath, file_name, first_records, preview
from searchgrove.files.records import Records
from searchgrove.options import Options
from searchgrove.translation import tr, trn
from searchgrove.ui.common.controls import combo_box, push_button, row, select_value
from searchgrove.ui.common.dialogs import Dialog
from searchgrove.ui.common.plain import label
from searchgrove.ui.common.table import TextTable
from searchgrove.ui.runtime.background import TaskSlot
from searchgrove.ui.runtime.worker import shared_worker

_NAME = Qt.ItemDataRole.UserRole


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


class MappingDialog(Dialog):
    """Asks for a file's columns. Unless the user cancels, `done` receives the options to read the file with."""

    def __init__(self, parent: QWidget, path: FilePath, options: Options, done: Callable[[Options], object]) -> None:
        super().__init__(parent, tr("Choose columns"), (820, 600))
        self._path, self._options = path, options
        self._records: Records | None = None
        self._task = TaskSlot(self)

        self.part, self.title, self.address = QComboBox(), QComboBox(), QComboBox()
        self.encoding = combo_box(_encodings())
        for box in (self.part, self.title, self.address, self.encoding):
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.header = QCheckBox(tr("The first row names the columns"))
        self.header.setChecked(options.header)
        self.snippets = QListWidget()
        self.snippets.setMaximumHeight(130)
        self.snippets.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.preview = TextTable(tr("Preview"), [tr("Title"), tr("Address"), tr("Snippet")])
        self.preview.setColumnWidth(0, 260)
        self.preview.setColumnWidth(1, 190)
        self.status = label(wrap=True)
        self.open_button = push_button(tr("Open"), self.accept)

        self._form = QFormLayout()
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._form.addRow(tr("Records"), self.part)
        self._form.addRow("", self.header)
        self._form.addRow(tr("Titles"), self.title)
        self._form.addRow(tr("Addresses"), self.address)
        self._form.addRow(tr("Snippets"), self.snippets)
        self._form.addRow(tr("Encoding"), self.encoding)
        question = label(tr("What do the columns of {name} hold?", name=file_name(path)), "heading", wrap=True)
        footer = row(self.status, self.button_box(self.open_button), grow=self.status)
        self.lay_out(question, self._form, label(tr("Preview"), "section"), self.preview, footer, grow=self.preview)

        for changed in (self.part.activated, self.encoding.activated, self.header.toggled):
            changed.connect(self._read)
        for chosen in (self.title.currentIndexChanged, self.address.currentIndexChanged, self.snippets.itemChanged):
            chosen.connect(self._show_preview)
        self.accepted.connect(lambda: done(self.options()))
        self.finished.connect(lambda: self._task.cancel())
        self._read()

    def options(self) -> Options:
        items = map(self.snippets.item, range(self.snippets.count()))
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
        self._records = None
        self.open_button.setEnabled(False)
        self.preview.clear()
        self.status.setText(tr("Reading…"))
        arguments = (self._path, self.options())
        self._task.start(first_records, *arguments, done=self._fill, failed=self._failed, worker=shared_worker())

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
            select_value(box, next(iter(roles[role]), NO_COLUMN))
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
        results = preview(self._records, self.options())
        self.preview.set_rows([text[:400] for text in (each.title, each.url, each.snippet)] for each in results)
        self.open_button.setEnabled(bool(results))
