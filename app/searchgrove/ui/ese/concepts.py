"""The concept hierarchy, under which clusters are filed and merged."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTreeWidgetItem, QWidget

from searchgrove.ese.analysis import Analysis
from searchgrove.ese.project import Project, concept_path
from searchgrove.translation import tr, trn
from searchgrove.ui.common import plain
from searchgrove.ui.common.controls import STRETCH, column, push_button, row
from searchgrove.ui.common.dialogs import ask_text
from searchgrove.ui.common.table import TextTable
from searchgrove.ui.common.theme import icon
from searchgrove.ui.ese.document import ProjectDocument

# A concept's number in the project and, on an example's row, the example's number in the concept.
_PLACE = Qt.ItemDataRole.UserRole


class ConceptsPanel(QWidget):
    def __init__(self, document: ProjectDocument, import_table: Callable[[], None]) -> None:
        super().__init__()
        self._document = document
        self._project = Project()
        advice = tr(
            "Each cluster goes to the concept whose examples it most resembles; clusters of one concept merge. "
            "To give a concept examples, choose pages or a cluster in the tree, then Edit > Example of concept."
        )
        self.tree = TextTable(tr("Concepts"), [tr("Concept"), tr("Examples"), tr("Interfaces")], (0,))
        self.tree.setRootIsDecorated(True)
        self.add_button = push_button(tr("New concept…"), self._ask)
        self.remove_button = push_button(tr("Remove"), self._remove)
        buttons = row(self.add_button, self.remove_button, STRETCH, push_button(tr("Import a table…"), import_table))
        self.setLayout(column(plain.label(advice, "muted", wrap=True), self.tree, buttons))
        self.tree.currentItemChanged.connect(lambda item: self.remove_button.setEnabled(item is not None))

    def show_analysis(self, analysis: Analysis) -> None:
        self._project = project = analysis.project
        names = {page.file: page.name for page in project.pages}
        sizes = {cluster.concept: len(cluster.members) for cluster in analysis.clusters}
        self.tree.clear()
        items: dict[tuple[str, ...], QTreeWidgetItem] = {(): self.tree.invisibleRootItem()}
        for number, concept in enumerate(project.concepts):
            examples = trn("{n} example", "{n} examples", len(concept.examples)) if concept.examples else ""
            texts = [concept.path[-1], examples, str(sizes.get(concept.path, ""))]
            parent = items.get(concept.path[:-1], items[()])
            item = items[concept.path] = QTreeWidgetItem(parent, texts)
            item.setData(0, _PLACE, (number, None))
            item.setIcon(0, icon("folder"))
            parent.setExpanded(True)
            for place, key in enumerate(concept.examples):
                QTreeWidgetItem(item, [names.get(key.file, key.file)]).setData(0, _PLACE, (number, place))
        self.remove_button.setEnabled(False)

    def _ask(self) -> None:
        def add(text: str) -> None:
            path = concept_path(text)
            self._document.edit(
                lambda project: (
                    project if any(each.path == path for each in project.concepts) else project.with_concept(path)
                )
            )

        item = self.tree.currentItem()
        parent = "".join(f"{step} / " for step in self._project.concepts[item.data(0, _PLACE)[0]].path) if item else ""
        ask_text(self, tr("Concept"), tr("Name, or a path such as Media / Books"), parent, add)

    def _remove(self) -> None:
        if item := self.tree.currentItem():
            number, place = item.data(0, _PLACE)
            concept = self._project.concepts[number]
            if place is None:
                self._document.edit(lambda project: project.without_concept(concept.path))
            else:
                kept = concept.examples[:place] + concept.examples[place + 1 :]
                self._document.edit(lambda project: project.with_concept(concept.path, kept))
