"""The dialogs for typed addresses, the names of domains, and currency rates."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtWidgets import QHeaderView, QPlainTextEdit, QTableWidget, QTableWidgetItem, QWidget

from searchgrove.errors import SearchgroveError
from searchgrove.ese.project import Project
from searchgrove.net.addresses import host_of, is_web_address
from searchgrove.translation import tr
from searchgrove.ui.common import plain
from searchgrove.ui.common.controls import push_button
from searchgrove.ui.common.dialogs import Dialog


class _CheckedDialog(Dialog):
    """A dialog that stays open, and says why, until its answer is valid."""

    def lay_out_around(self, advice: str, body: QWidget, verb: str) -> None:
        self.problem, self.button = plain.label(role="error", wrap=True), push_button(verb, self._try)
        self.lay_out(plain.label(advice, "muted", wrap=True), body, self.problem, self.button_box(self.button))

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


class AddressesDialog(_CheckedDialog):
    def __init__(self, parent: QWidget, given: Callable[[list[str]], None]) -> None:
        super().__init__(parent, tr("Addresses"), (560, 380))
        self._given = given
        self.text = QPlainTextEdit(tabChangesFocus=True, placeholderText="https://shop.example/search")
        self.text.setAccessibleName(tr("Addresses"))
        advice = tr(
            "One address a line. Each site's robots.txt is obeyed, it is asked for at most one page a second, "
            "and no form is submitted."
        )
        self.lay_out_around(advice, self.text, tr("Fetch"))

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


class DomainsDialog(_CheckedDialog):
    def __init__(self, parent: QWidget, domains: Sequence[str], given: Callable[[Sequence[str]], None]) -> None:
        super().__init__(parent, tr("Sort into categories"), (420, 420))
        self._given = given
        self.text = QPlainTextEdit("\n".join(domains), tabChangesFocus=True)
        self.text.setAccessibleName(self.windowTitle())
        advice = tr(
            "One name a line, such as “Books” or “Car parts”. No example pages are needed. What fits none goes to "
            "“Other”. With no names, the pages decide."
        )
        self.lay_out_around(advice, self.text, tr("Apply"))

    def take(self) -> None:
        self._given(Project().with_domains(self.text.toPlainText()).domains)


class RatesDialog(_CheckedDialog):
    def __init__(
        self, parent: QWidget, rates: Mapping[str, float], given: Callable[[Mapping[str, float]], None]
    ) -> None:
        super().__init__(parent, tr("Currency rates"), (380, 520))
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
        self.lay_out_around(advice, self.table, tr("Apply"))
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
