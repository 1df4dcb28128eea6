"""The features' weights, and how well the clusters match the known domains."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QDoubleSpinBox, QGridLayout, QHeaderView, QSlider, QTableWidget, QTableWidgetItem, QWidget

from searchgrove.ese.analysis import Analysis
from searchgrove.ese.evaluation.tuning import Tuning, tune
from searchgrove.ese.model import Scores, Weights, feature_names
from searchgrove.translation import tr
from searchgrove.ui.common import plain
from searchgrove.ui.common.controls import STRETCH, column, push_button, row
from searchgrove.ui.common.dialogs import show_message
from searchgrove.ui.common.theme import blend, colours
from searchgrove.ui.ese.document import Job, ProjectDocument

_STEPS = 100


class ScoresPanel(QWidget):
    def __init__(self, document: ProjectDocument) -> None:
        super().__init__()
        self._document = document
        self._tuning: Job | None = None
        self._weights = Weights(1, 1, 1, 1, 1)
        self.sliders: dict[str, QSlider] = {}
        self.numbers: dict[str, QDoubleSpinBox] = {}
        grid = QGridLayout()
        grid.setVerticalSpacing(2)
        for place, (name, title) in enumerate(feature_names().items()):
            slider = self.sliders[name] = QSlider(Qt.Orientation.Horizontal)
            slider.setMaximum(_STEPS)
            number = self.numbers[name] = QDoubleSpinBox(maximum=1000, singleStep=0.05)
            number.setKeyboardTracking(False)
            for spot, widget in enumerate((plain.label(title), slider, number)):
                widget.setAccessibleName(title)
                grid.addWidget(widget, place, spot)
            slider.valueChanged.connect(lambda steps, number=number: number.setValue(steps / _STEPS))
            number.valueChanged.connect(lambda value, name=name: self._adjust(name, value))
        self.origin = plain.label(role="muted", wrap=True)
        self.tune_button = push_button(tr("Tune"), self.tune)
        self.tune_button.setToolTip(plain.tooltip(tr("Search for the weights that best reproduce the known domains.")))
        self.reset_button = push_button(tr("Reset"), lambda: document.edit(lambda project: project.with_weights(None)))
        self.figures, self.advice = plain.label(role="heading", selectable=True), plain.label(role="muted", wrap=True)
        self.table = QTableWidget()
        self.table.setAccessibleName(tr("Confusion table"))
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.setTabKeyNavigation(False)
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 5)
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.horizontalHeader().setMinimumSectionSize(64)
        self.table.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        policy = self.table.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.table.setSizePolicy(policy)
        top = row(grid, column(self.origin, STRETCH, row(self.tune_button, self.reset_button, STRETCH)), spacing=24)
        top.setStretch(0, 3)
        top.setStretch(1, 2)
        weights = (plain.section(tr("Weights"), is_first=True), top)
        scores = (plain.section(tr("Scores")), self.figures, self.advice, self.table)
        self.setLayout(column(*weights, *scores, grow=self.table))

    def show_analysis(self, analysis: Analysis) -> None:
        project = self._document.project
        self._weights = project.weights or analysis.weights
        for name, value in self._weights._asdict().items():
            self._show_weight(name, value)
        if project.weights:
            self.origin.setText(tr("These weights are yours."))
        elif project.options.method == "wise":
            self.origin.setText(tr("These are the paper's weights."))
        else:
            self.origin.setText(tr("Each feature is weighted by how much it tells in this collection."))
        self.reset_button.setEnabled(project.weights is not None)
        self.tune_button.setEnabled(analysis.scores is not None)
        self.figures.setVisible(analysis.scores is not None)
        self.table.setVisible(analysis.scores is not None)
        if analysis.scores:
            self._show_scores(analysis.scores)
        else:
            advice = tr(
                "Scores and tuning need pages whose domain is known. Import a table of them from the File menu, "
                "or choose pages in the tree and set their known domain."
            )
            self.advice.setText(advice)

    def tune(self) -> None:
        def start(analysis: Analysis) -> None:
            if self._tuning not in self._document.jobs:
                text = tr("Tuning the weights…")
                self._tuning = self._document.run(text, tune, analysis, done=self._tuned, counts_pages=False)

        self._document.with_analysis(start)

    def _tuned(self, tuning: Tuning) -> None:
        if tuning.scores.f <= tuning.before.f:
            show_message(self, tr("No weights do better than these (F {f:.3f}).", f=tuning.before.f))
            return
        self._document.edit(lambda project: project.with_weights(tuning.weights))
        text = tr(
            "With a seed for each domain, F rose from {before:.3f} to {after:.3f}. That is on the pages that the "
            "search saw, so expect less on others. Undo brings the old weights back.",
            before=tuning.before.f,
            after=tuning.scores.f,
        )
        show_message(self, text)

    def _show_weight(self, name: str, value: float) -> None:
        for widget, shown in ((self.sliders[name], round(value * _STEPS)), (self.numbers[name], value)):
            with QSignalBlocker(widget):
                widget.setValue(shown)  # type: ignore[arg-type]

    def _adjust(self, name: str, value: float) -> None:
        weights = self._weights._replace(**{name: value})
        if any(weights):
            self._weights = weights
            self._document.edit(lambda project: project.with_weights(weights), gesture=name)
        self._show_weight(name, getattr(self._weights, name))

    def _show_scores(self, scores: Scores) -> None:
        figures = {"F": scores.f, tr("Precision"): scores.precision, tr("Recall"): scores.recall, "ARI": scores.ari}
        self.figures.setText("      ".join(f"{name} {value:.3f}" for name, value in figures.items()))
        self.advice.setText(
            tr("Each row is a known domain, and each column a cluster. Your own corrections count too.")
        )
        # Each cluster stands under the domain that it holds most of, so that agreement runs down the diagonal.
        columns = list(zip(*scores.confusion, strict=True))
        order = sorted(
            (number for number, counts in enumerate(columns) if any(counts)),
            key=lambda number: (
                not scores.clusters[number],
                columns[number].index(max(columns[number])),
                -sum(columns[number]),
            ),
        )
        theme, table = colours(), self.table
        table.clear()
        table.setRowCount(len(scores.domains))
        table.setColumnCount(len(order))
        table.setVerticalHeaderLabels([domain[:40] for domain in scores.domains])
        for place, number in enumerate(order):
            label = scores.clusters[number] or tr("In no cluster")
            heading = QTableWidgetItem("\n".join(label.split(", ")[:2]))
            heading.setToolTip(plain.tooltip(label))
            table.setHorizontalHeaderItem(place, heading)
            for domain, count in enumerate(columns[number]):
                if count:
                    fits = bool(scores.clusters[number]) and count == max(columns[number])
                    share = count / sum(scores.confusion[domain])
                    item = QTableWidgetItem(str(count))
                    item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                    item.setBackground(blend(theme.accent if fits else theme.error, theme.surface, 0.15 + 0.25 * share))
                    table.setItem(domain, place, item)
