"""Keeps a copy of the unsaved project, and offers one that a crash has left."""

import threading
import time
from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from searchgrove.errors import SearchgroveError
from searchgrove.ese.project import Project
from searchgrove.ese.storage import open_project, save_project
from searchgrove.store.recovery import Recovery
from searchgrove.translation import tr
from searchgrove.ui.common import plain
from searchgrove.ui.ese.project_files import ProjectFiles
from searchgrove.ui.ese.session import Session
from searchgrove.ui.runtime.background import Task

_LEAST_PAUSE = 1.0
# A large project takes seconds to write, so copies rest this many times as long as they take.
_REST = 5


class Recovering(QObject):
    def __init__(self, window: QWidget, session: Session, files: ProjectFiles, warn: Callable[[str], object]) -> None:
        super().__init__(window)
        self._window, self._session, self._files, self._warn = window, session, files, warn
        self._store, self._slot = Recovery("ese"), "project"
        self._kept: Project | None = None
        self._writing: Task | None = None
        self._lock, self._closed = threading.Lock(), False
        self._soon = QTimer(self, singleShot=True, interval=round(_LEAST_PAUSE * 1000))
        self._soon.timeout.connect(self._keep)
        session.project_changed.connect(self._keep_soon)
        Task(self, self._store.adopt_abandoned, done=self._offer)

    def close(self) -> None:
        """The analyst has saved the work or given it up. Copies that were put off stay for next time."""
        self._closed = True
        with self._lock:
            self._store.drop(self._slot)
            self._store.close()

    def _keep_soon(self) -> None:
        if not self._soon.isActive():
            self._soon.start()

    def _keep(self) -> None:
        wanted = self._session.project if self._session.modified else None
        if self._writing and self._writing.running:
            self._soon.start()
        elif wanted is not self._kept:
            self._kept = wanted
            self._writing = Task(self, self._write, wanted, done=self._rest, failed=self._failed)

    def _write(self, project: Project | None) -> float:
        started = time.monotonic()
        with self._lock:
            if project is None:
                self._store.drop(self._slot)
            elif not self._closed:
                save_project(project, self._store.path_for(self._slot), private=True, cancelled=lambda: self._closed)
        return time.monotonic() - started

    def _rest(self, seconds: float) -> None:
        self._soon.setInterval(round(max(_LEAST_PAUSE, _REST * seconds) * 1000))

    def _failed(self, error: SearchgroveError) -> None:
        self._warn(tr("Your unsaved work cannot be kept for next time. {cause}", cause=error))

    def _offer(self, slots: list[str]) -> None:
        """The newest first."""
        if not slots or self._closed:
            return

        def discard() -> None:
            self._store.drop(slots[-1])
            self._offer(slots[:-1])

        def restore() -> None:
            self._files.after_saving(lambda: self._restore(slots[-1]))

        answers = [(tr("Restore"), restore), (tr("Delete"), discard), (tr("Later"), None)]
        plain.ask(self._window, tr("Searchgrove ended last time with an unsaved project. Restore it?"), answers)

    def _restore(self, slot: str) -> None:
        def begin(project: Project) -> None:
            with self._lock:
                self._store.drop(self._slot)
                self._slot, self._kept = slot, Project()
            self._session.begin(project, unsaved=True)

        def start() -> None:
            self._session.hold(tr("Opening…"), open_project, self._store.path_for(slot), done=begin)

        self._session.in_turn(start)
