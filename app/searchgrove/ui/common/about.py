"""Help > About: the version, where data is kept, and the licences of the third-party work that this copy holds."""

from PySide6.QtCore import qVersion
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QListWidget, QPlainTextEdit, QWidget

from searchgrove.store.home import home
from searchgrove.translation import tr
from searchgrove.ui.common import plain
from searchgrove.ui.common.controls import splitter
from searchgrove.ui.common.dialogs import Dialog
from searchgrove.version import VERSION
from searchgrove_resources import FOLDER


class AboutDialog(Dialog):
    """Lists the word data's licences. In the bundle, the same folder also has those of every library."""

    def __init__(self, parent: QWidget | None) -> None:
        super().__init__(parent, tr("About Searchgrove"), (940, 600))
        files = sorted((FOLDER / "licences").glob("*.txt"), key=lambda file: file.stem.casefold())
        self.names = QListWidget()
        self.names.setAccessibleName(tr("Third-party licences"))
        self.names.addItems([file.stem for file in files])
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName(tr("Licence text"))
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.names.currentRowChanged.connect(lambda row: self.text.setPlainText(files[row].read_text("utf-8")))
        self.names.setCurrentRow(0)

        lines = (
            tr("Ask several search engines at once, and read the results by topic."),
            tr("Settings and history are kept in {folder}.", folder=home()),
            tr(
                "It uses Qt {version} and PySide6, © The Qt Company Ltd. and others, under the GNU LGPL, version 3.",
                version=qVersion(),
            ),
        )
        licences = splitter({self.names: 240, self.text: 670}, grow=self.text)
        self.lay_out(
            plain.label(f"Searchgrove {VERSION}", "title"),
            plain.label("\n".join(lines), wrap=True, selectable=True),
            plain.section(tr("Third-party licences")),
            licences,
            self.button_box(),
            grow=licences,
        )
