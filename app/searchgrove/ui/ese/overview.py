"""The clusters side by side, or one cluster's members."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTreeWidgetItem, QWidget

from searchgrove.ese.analysis import Analysis
from searchgrove.ese.model import InterfaceKey, type_names
from searchgrove.translation import tr, trn
from searchgrove.ui.common import plain
from searchgrove.ui.common.controls import column
from searchgrove.ui.common.table import TextTable
from searchgrove.ui.ese.tree import short_name

_MOST_ROWS = 300


class Overview(QWidget):
    page_wanted = Signal(object)
    cluster_wanted = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._keys: list[InterfaceKey] = []
        self.title, self.about = plain.OneLineLabel("heading"), plain.label(wrap=True, selectable=True)
        self.clusters = TextTable(
            tr("Clusters"), [tr("Cluster"), tr("Size"), tr("Typical fields"), tr("Typical words")], (2, 3)
        )
        self.members = TextTable(tr("Interfaces"), [tr("Page"), tr("Title"), tr("Type"), tr("Similarity")], (0, 1))
        self.setLayout(column(self.title, self.about, 4, self.clusters, self.members))
        self.clusters.itemActivated.connect(lambda item: self.cluster_wanted.emit(item.text(0)))
        self.members.itemActivated.connect(self._open)

    def show_waiting(self) -> None:
        self._begin(tr("Clustering…"), [], self.clusters)
        self.clusters.clear()

    def show_all(self, analysis: Analysis) -> None:
        self._begin(
            tr(
                "{interfaces} in {clusters}",
                interfaces=trn("{n} interface", "{n} interfaces", len(analysis.interfaces)),
                clusters=trn("{n} cluster", "{n} clusters", len(analysis.clusters)),
            ),
            [
                tr(
                    "Choose a page in the tree to see its form and features, or to correct it. "
                    "A seed, one typical page of a domain, names that domain's cluster and steers the rest."
                )
            ],
            self.clusters,
        )
        self.clusters.set_rows(
            [each.label, str(len(each.members)), ", ".join(each.typical_fields), ", ".join(each.typical_terms)]
            for each in analysis.clusters
        )

    def show_cluster(self, analysis: Analysis, number: int) -> None:
        cluster = analysis.clusters[number]
        facts = {
            tr("Concept"): " / ".join(cluster.concept),
            tr("Merged from"): ", ".join(cluster.merged),
            tr("Typical fields"): ", ".join(cluster.typical_fields),
            tr("Typical words"): ", ".join(cluster.typical_terms),
        }
        lines = [f"{name}: {text}" for name, text in facts.items() if text]
        if cluster.members[_MOST_ROWS:]:
            lines.append(tr("The {n} most typical are listed here, and all in the tree.", n=_MOST_ROWS))
        size = trn("{n} interface", "{n} interfaces", len(cluster.members))
        self._begin(f"{cluster.label}: {size}", lines, self.members)
        self._keys, rows = [], []
        for index in cluster.members[:_MOST_ROWS]:
            interface, placed = analysis.interfaces[index], analysis.placements[index]
            similarity = f"{placed.similarity:.2f}" if placed else ""
            self._keys.append(interface.key)
            rows.append([short_name(interface.name), interface.page.title, type_names()[interface.type], similarity])
        self.members.set_rows(rows)

    def _begin(self, title: str, lines: list[str], table: TextTable) -> None:
        self.title.set_text(title)
        self.about.setText("\n".join(lines))
        for each in (self.clusters, self.members):
            each.setVisible(each is table)

    def _open(self, item: QTreeWidgetItem) -> None:
        self.page_wanted.emit(self._keys[self.members.indexOfTopLevelItem(item)])
