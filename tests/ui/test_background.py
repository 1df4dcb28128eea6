import gc
import json
import os
import threading
import time
import weakref

import pytest
import shiboken6
from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QProgressDialog, QPushButton, QWidget

from searchgrove import diagnostics
from searchgrove.errors import SearchgroveError
from searchgrove.model import Member, Result, Source
from searchgrove.translation import tr
from searchgrove.ui.runtime.background import Task, run_with_dialog
from searchgrove.ui.runtime.collecting import GarbageCollector
from searchgrove.ui.runtime.worker import Worker
from support.window import pause, wait_until


@pytest.fixture
def worker(qapp):
    yield (made := Worker())
    made.close()


def outcome(function, *arguments, **keywords):
    owner, got = QObject(), []
    Task(owner, function, *arguments, done=got.append, failed=got.append, **keywords)
    wait_until(lambda: got)
    return got[0]


def test_a_thread_does_the_work_and_the_ui_thread_gets_the_answer(qapp):
    owner, got = QObject(), []
    Task(owner, threading.get_ident, done=lambda worker: got.extend([worker, threading.get_ident()]))
    wait_until(lambda: got)
    assert got[0] != got[1] == threading.get_ident()


def test_values_cross_to_the_process_and_back(worker, monkeypatch):
    values = [Result("t", "u", "s", 3, (Source("e", 1),), {"year": "2020"}, ("unrelated",)), Member(1, 0.5)]
    assert outcome(list, values, worker=worker) == values
    assert outcome(os.getpid, worker=worker) != os.getpid()
    monkeypatch.setattr(Worker, "interface_language", "ro")
    assert outcome(tr, "All results", worker=worker) == "Toate rezultatele"


def test_a_dead_process_is_reported_and_replaced(worker):
    error = outcome(os._exit, 1, worker=worker)
    assert isinstance(error, SearchgroveError) and "stopped" in str(error)
    assert outcome(abs, -2, worker=worker) == 2


def test_a_cancelled_call_that_will_not_end_is_ended(worker, tmp_path):
    owner, got, begun = QObject(), [], tmp_path / "begun"
    first = outcome(os.getpid, worker=worker)
    code = f"import os, time; os.mkdir({str(begun)!r}); time.sleep(600)"
    task = Task(owner, exec, code, done=got.append, failed=got.append, worker=worker)
    wait_until(begun.exists)
    task.cancel()
    assert outcome(os.getpid, worker=worker) != first
    assert got == []


def test_a_fault_becomes_a_message(qapp):
    assert "ZeroDivisionError" in str(outcome(divmod, 1, 0))


def test_a_worker_s_traceback_reaches_the_bug_report(worker):
    diagnostics.start_log()
    outcome(json.loads, "{" + diagnostics.hide_key("w0rker-key"), worker=worker)
    outcome(float, "jaguar w0rker-key", worker=worker)
    anonymous, personal = diagnostics.bug_report(), diagnostics.bug_report(personal=True)
    assert "json.decoder, line" in anonymous and "JSONDecodeError" in anonymous and "jaguar" not in anonymous
    assert "jaguar" in personal and "w0rker-key" not in personal


def test_a_deleted_owner_hears_nothing(worker):
    owner, got = QObject(), []
    Task(owner, int, done=got.append, worker=worker)
    shiboken6.delete(owner)
    assert outcome(abs, -2, worker=worker) == 2
    assert got == []


def test_cycles_are_collected_on_the_ui_thread(qapp):
    class Loop:
        pass

    owner, threads = QObject(), []
    try:
        timer = GarbageCollector(owner).findChild(QTimer)
        loop = Loop()
        loop.itself = loop
        weakref.finalize(loop, lambda: threads.append(threading.get_ident()))
        del loop
        other = threading.Thread(target=lambda: [[] for _ in range(5000)])
        other.start()
        other.join()
        assert threads == []
        timer.timeout.emit()
    finally:
        shiboken6.delete(owner)
        gc.unfreeze()
        gc.enable()
    assert threads == [threading.get_ident()]


def test_the_dialog_shows_progress_and_cancels(qtbot):
    qtbot.addWidget(parent := QWidget())
    ended, got = threading.Event(), []

    def work(progress, cancelled):
        progress(1, 4)
        while not cancelled():
            time.sleep(0.01)
        ended.set()

    run_with_dialog(parent, "Working", work, done=got.append, reports_progress=True)
    dialog = parent.findChild(QProgressDialog)
    wait_until(lambda: dialog.isVisible() and dialog.value() * 4 == dialog.maximum() > 0)
    dialog.findChild(QPushButton).click()
    wait_until(ended.is_set)
    pause(0)
    assert got == [] and parent.findChild(QProgressDialog) is None
