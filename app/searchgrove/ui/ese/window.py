"""The analyst's window: the clusters on the left, and whatever is chosen there on the right."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEvent, QPoint, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QLineEdit, QMainWindow, QMenu, QSplitter, QStackedWidget, QTabWidget, QWidget

from searchgrove.ese import corrections
from searchgrove.ese.analysis import Analysis
from searchgrove.ese.model import InterfaceKey
from searchgrove.ese.storage import SUFFIX
from searchgrove.translation import tr
from searchgrove.ui.common import plain
from searchgrove.ui.common.controls import column, frame, row, tool_button
from searchgrove.ui.common.theme import icon
from searchgrove.ui.ese.commands import Commands
from searchgrove.ui.ese.concepts import ConceptsPanel
from searchgrove.ui.ese.corrections import Corrections
from searchgrove.ui.ese.failures import FailuresPanel
from searchgrove.ui.ese.heat_map import HeatMapView
from searchgrove.ui.ese.intake import Intake
from searchgrove.ui.ese.overview import Overview
from searchgrove.ui.ese.page_panel import PagePanel
from searchgrove.ui.ese.project_files import ProjectFiles
from searchgrove.ui.ese.recovering import Recovering
from searchgrove.ui.ese.scores import ScoresPanel
from searchgrove.ui.ese.session import Session
from searchgrove.ui.ese.start import start_page
from searchgrove.ui.ese.status import Status
from searchgrove.ui.ese.tree import ClusterTree


class EseWindow(QMainWindow):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowIcon(icon("searchgrove"))
        self.setAcceptDrops(True)
        self.resize(self.screen().availableSize().boundedTo(QSize(1280, 800)))
        self._may_close = False
        self._shown: dict[QWidget, object] = {}
        self._fetch_note = ""
        self._dismissed: set[str] = set()
        self.session = session = Session(self)
        self.status = Status(session)
        self.tree = ClusterTree()
        self.filter = QLineEdit(placeholderText=tr("Find a page"), clearButtonEnabled=True)
        self.filter.setAccessibleName(tr("Find a page"))
        self.intake = Intake(self, session)
        self.files = ProjectFiles(self, session, lambda text: self.status.showMessage(text, 6000))
        self.recovering = Recovering(self, session, self.files, self._note)
        self.corrections = Corrections(self, session, self.tree.selection)
        self.commands = Commands(self, session, self.intake, self.files, self.corrections, self.filter)
        self.overview, self.page = Overview(), PagePanel(session, self.corrections)
        self.details = QStackedWidget()
        self.details.addWidget(self.overview)
        self.details.addWidget(self.page)
        self.heat_map, self.scores = HeatMapView(), ScoresPanel(session)
        self.concepts = ConceptsPanel(session, self.commands.import_concepts.trigger)
        self.failures = FailuresPanel(session, self.intake.try_again)
        self.notes = plain.label(wrap=True, selectable=True)
        self._lay_out()

        session.project_changed.connect(self._project_changed)
        session.analysed.connect(self._analysed)
        session.failed.connect(lambda text: plain.show_error(self, text))
        self.intake.noted.connect(self._note)
        self.intake.some_failed.connect(self._point_to_failures)
        # Elsewhere, Delete must not remove the pages that happen to be chosen.
        self.corrections.remove.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.tree.addAction(self.corrections.remove)
        self.filter.textChanged.connect(self.tree.set_filter)
        self.tree.chosen.connect(self._refresh)
        self.tree.itemActivated.connect(lambda: self.tabs.setCurrentWidget(self.details))
        self.tree.dropped.connect(lambda label: self.corrections.apply(corrections.move, label))
        self.tree.customContextMenuRequested.connect(self._offer_corrections)
        self.tabs.currentChanged.connect(self._refresh)
        self.overview.cluster_wanted.connect(self.tree.choose_cluster)
        self.overview.page_wanted.connect(self.show_page)
        self.heat_map.page_wanted.connect(self.show_page)
        self._project_changed()
        self._analysed()

    def add_paths(self, paths: Sequence[str]) -> None:
        """Open a saved project, or add files, folders and addresses to this one."""
        if projects := [path for path in paths if path.lower().endswith(SUFFIX)]:
            self.files.open(projects[0])
        else:
            self.intake.add(paths)

    def show_page(self, key: InterfaceKey) -> None:
        self.filter.clear()
        self.tree.choose(key)
        self.tabs.setCurrentWidget(self.details)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._may_close or not (self.session.modified or self.session.is_held):
            self.session.abandon_jobs()
            self.recovering.close()
            return
        event.ignore()
        if self.session.modified:
            self.files.after_saving(self._close_now)
        else:  # a file may be half written
            self.status.cancel.click()
            self.session.in_turn(self._close_now)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.centralWidget():
            self._analysed()
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasUrls())

    def dropEvent(self, event: QDropEvent) -> None:
        self.add_paths([url.toLocalFile() or url.toString() for url in event.mimeData().urls()])

    def _lay_out(self) -> None:
        self.tabs = QTabWidget()
        titles = (tr("Details"), tr("Similarity"), tr("Weights and scores"), tr("Concepts"), tr("Failures"))
        panels = (self.details, self.heat_map, self.scores, self.concepts, self.failures)
        for panel, title in zip(panels, titles, strict=True):
            self.tabs.addTab(panel, title)
        self.tabs.setStyleSheet("QTabWidget::pane { padding-top: 8px; }")
        left = QWidget()
        left.setLayout(column(self.filter, self.tree, margins=(0, 0, 6, 0)))
        halves = QSplitter(childrenCollapsible=False)
        halves.addWidget(left)
        halves.addWidget(self.tabs)
        halves.setStretchFactor(1, 1)
        halves.setSizes([380, 880])
        dismiss = tool_button(tr("Dismiss"), "close", show_text=False)
        notes = row(self.notes, dismiss, margins=(10, 3, 4, 3))
        notes.setStretch(0, 1)
        self._notice = frame("alert", notes)
        dismiss.clicked.connect(self._dismiss)
        layout = column(self.commands.toolbar(), self._notice, margins=(10, 6, 10, 0), spacing=8)
        layout.addWidget(halves, 1)
        self._work, self._start = QWidget(), start_page(self.commands, self.status)
        self._work.setLayout(layout)
        self._pages = QStackedWidget()
        self._pages.addWidget(self._start)
        self._pages.addWidget(self._work)
        self.setStatusBar(self.status)
        self.setCentralWidget(self._pages)

    def _close_now(self) -> None:
        self._may_close = True
        self.close()

    def _project_changed(self) -> None:
        session, project = self.session, self.session.project
        name = Path(session.path).stem if session.path else tr("Untitled")
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] – {tr('ESE mode')} – Searchgrove")
        self.setWindowModified(session.modified)
        self._pages.setCurrentWidget(self._work if project.pages or project.problems else self._start)
        count = f" ({len(project.problems)})" if project.problems else ""
        self.tabs.setTabText(self.tabs.indexOf(self.failures), tr("Failures") + count)
        self.commands.refresh()

    def _analysed(self) -> None:
        self._shown.clear()
        if self.session.analysis is None:
            self._fetch_note = ""
        self._note(self._fetch_note)
        self.tree.show_analysis(self.session.analysis)

    def _refresh(self) -> None:
        """Only the panel in sight is filled."""
        self.corrections.refresh()
        self.commands.refresh()
        analysis, chosen = self.session.analysis, self.tree.selection()
        panel: Any = self.tabs.currentWidget()
        self.tabs.setEnabled(analysis is not None)
        subject = chosen if panel is self.details else True
        if analysis is None:
            self.details.setCurrentWidget(self.overview)
            self.overview.show_waiting()
        elif self._shown.get(panel) != subject:
            self._shown[panel] = subject
            (self._show_details if panel is self.details else panel.show_analysis)(analysis)

    def _show_details(self, analysis: Analysis) -> None:
        chosen = self.tree.selection()
        self.details.setCurrentWidget(self.page if chosen.keys else self.overview)
        if chosen.keys:
            self.page.show_page(analysis, chosen.keys)
        elif (number := chosen.cluster_number(analysis)) is not None:
            self.overview.show_cluster(analysis, number)
        else:
            self.overview.show_all(analysis)

    def _dismiss(self) -> None:
        self._dismissed |= set(self.session.analysis.notes if self.session.analysis else ())
        self._note("")

    def _note(self, fetch_note: str) -> None:
        self._fetch_note = fetch_note
        notes = self.session.analysis.notes if self.session.analysis else ()
        lines = list(filter(None, [fetch_note, *(each for each in notes if each not in self._dismissed)]))[:4]
        self.notes.setText("\n".join(lines))
        self._notice.setVisible(bool(lines))

    def _point_to_failures(self) -> None:
        if self.session.project.pages:
            self._note(f"{self._fetch_note} {tr('Some pages could not be added. The Failures tab says why.')}".strip())
        else:
            self.tabs.setCurrentWidget(self.failures)

    def _offer_corrections(self, point: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.corrections.fill(menu)
        menu.popup(self.tree.viewport().mapToGlobal(point))
