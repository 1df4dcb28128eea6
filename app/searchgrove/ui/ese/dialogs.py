"""The dialogs for typed addresses and for currency rates."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QHeaderView, QLayout, QPlainTextEdit, QTableWidget, QTableWidgetItem, QWidget

from searchgrove.errors import SearchgroveError
from searchgrove.ese.project import Project
from searchgrove.net.addresses import host_of, is_web_address
from searchgrove.translation import tr
from searchgrove.ui.common import plain
from searchgrove.ui.common.controls import STRETCH, column, push_button, row


class _Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str, advice: str, body: QWidget | QLayout, verb: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.problem = plain.label(role="error", wrap=True)
        self.button = push_button(verb, self._try)
        cancel = push_button(tr("Cancel"), self.reject)
        cancel.setAutoDefault(False)
        self.button.setDefault(True)
        parts = plain.label(advice, "muted", wrap=True), body, self.problem, row(STRETCH, cancel, self.button)
        self.setLayout(column(*parts, margins=(14, 12, 14, 12)))

    def take(self) -> None:
        """Hand the answer on, or raise SearchgroveError."""
        raise NotImplementedError

    def _try(self) -> None:
        try:
            self.take()
        except SearchgroveError as error:
            self.problem.setText(str(error))
        else:
            self.accept()


class AddressesDialog(_Dialog):
    def __init__(self, parent: QWidget, given: Callable[[list[str]], None]) -> None:
        self._given = given
        self.text = QPlainTextEdit(tabChangesFocus=True, placeholderText="https://shop.example/search")
        self.text.setAccessibleName(tr("Addresses"))
        advice = tr(
            "One address a line. Each site's robots.txt is obeyed, it is asked for at most one page a second, "
            "and no form is submitted."
        )
        super().__init__(parent, tr("Addresses"), advice, self.text, tr("Fetch"))
        self.resize(560, 380)

    def take(self) -> None:
        addresses = []
        for number, line in enumerate(map(str.strip, self.text.toPlainText().splitlines()), 1):
            address = f"https://{line}" if "//" not in line and host_of(line) else line
            if is_web_address(address):
                addresses.append(address)
            elif line and not line.startswith("#"):
                raise SearchgroveError(tr("Line {line} is no web address: {text}", line=number, text=line[:80]))
        if not addresses:
            raise SearchgroveError(tr("Type or paste at least one address."))
        self._given(addresses)


class RatesDialog(_Dialog):
    def __init__(
        self, parent: QWidget, rates: Mapping[str, float], given: Callable[[Mapping[str, float]], None]
    ) -> None:
        self._given = given
        self.table = QTableWidget(len(rates) + 1, 2)
        self.table.setAccessibleName(tr("Currency rates"))
        self.table.setHorizontalHeaderLabels([tr("Currency"), tr("Rate")])
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.verticalHeader().hide()
        for line, (code, rate) in enumerate(sorted(rates.items())):
            self.table.setItem(line, 0, QTableWidgetItem(code))
            self.table.setItem(line, 1, QTableWidgetItem(f"{rate:.12g}"))
        advice = tr(
            "What one unit is worth in the common currency, whose own rate is 1. Add a currency in the last row, "
            "or empty its code to leave its prices out."
        )
        super().__init__(parent, tr("Currency rates"), advice, self.table, tr("Apply"))
        self.resize(380, 520)
        self.table.itemChanged.connect(self._keep_a_blank_row)

    def take(self) -> None:
        rates = {}
        for line in range(self.table.rowCount()):
            code, rate = (item.text().strip() if (item := self.table.item(line, side)) else "" for side in (0, 1))
            if code:
                try:
                    rates[code] = float(rate.replace(",", "."))
                except ValueError:
                    rates[code] = 0  # which the project refuses, naming the currency
        self._given(Project().with_rates(rates).rates)

    def _keep_a_blank_row(self, item: QTableWidgetItem) -> None:
        if item.row() == self.table.rowCount() - 1:
            self.table.insertRow(self.table.rowCount())
