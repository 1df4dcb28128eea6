"""The status bar: the size of the project, and the work under way with its progress and Cancel."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QStatusBar

from searchgrove.translation import tr, trn
from searchgrove.ui.common import plain
from searchgrove.ui.common.controls import push_button
from searchgrove.ui.ese.session import Session


class Status(QStatusBar):
    work_changed = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.totals, self.work = plain.label(role="muted"), plain.label()
        self.bar = QProgressBar(textVisible=False)
        self.bar.setFixedSize(180, 6)
        self.cancel = push_button(tr("Cancel"), self._cancel, "link")
        self.resume = push_button(
            tr("Clustering was stopped. Go on"), lambda: session.with_analysis(lambda _: None), "link"
        )
        self.setMinimumHeight(self.cancel.sizeHint().height() + 8)
        self.setContentsMargins(8, 0, 0, 0)
        self.addWidget(self.totals)
        for widget in (self.work, self.bar, self.cancel, self.resume):
            self.addPermanentWidget(widget)
        # Work that is over at once shows nothing, and quick progress is drawn at a steady pace.
        self._soon = QTimer(self, singleShot=True, interval=120)
        self._soon.timeout.connect(self._refresh)
        for signal in (session.jobs_changed, session.project_changed):
            signal.connect(self._refresh_soon)
        self._refresh()

    def _refresh_soon(self) -> None:
        if not self._soon.isActive():
            self._soon.start()

    def _refresh(self) -> None:
        session = self._session
        pages = len(session.project.pages)
        self.totals.setText(trn("{n} page", "{n} pages", pages) if pages else "")
        for widget in (self.work, self.bar, self.cancel):
            widget.setVisible(bool(session.jobs))
        self.resume.setVisible(bool(pages) and not session.jobs and not session.is_current)
        if session.jobs:
            job = session.jobs[0]
            count = tr("{done} of {total}", done=job.done, total=job.total) if job.total and job.counts_pages else ""
            self.work.setText(f"{job.text} {count}")
            self.bar.setRange(0, job.total)
            self.bar.setValue(job.done)
        self.work_changed.emit(self.work.text() if session.jobs else "")

    def _cancel(self) -> None:
        for job in self._session.jobs[:1]:
            job.stop.set()
