"""Starting the command line and the window."""

import subprocess
import sys
import time
from statistics import median

from benchmarks.harness import SEARCHGROVE, Target, python, seconds
from benchmarks.inputs import list_file
from benchmarks.memory import resident, shared_out

# These two report the clock at their first paint. The second is the program's own entry point.
WATCH = """
import os, sys, time
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow
class Watch(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            watched.removeEventFilter(self)
            QTimer.singleShot(0, lambda: print(time.time(), flush=True))
        return False
watch = Watch()
"""
BARE = f"""{WATCH}
application, window = QApplication([]), QMainWindow()
window.installEventFilter(watch)
window.resize(1280, 720)
window.show()
application.exec()
"""
OURS = f"""{WATCH}
execute = QApplication.exec
def watched(*_):
    window = next(each for each in QApplication.topLevelWidgets() if isinstance(each, QMainWindow))
    window.installEventFilter(watch)
    window.panes.topics.tree.viewport().installEventFilter(watch)
    return execute()
QApplication.exec = watched
from searchgrove.cli.main import main
sys.exit(main())
"""


def command():
    commands = [
        ("-c", "import numpy"),
        ("-c", "import searchgrove"),
        (*SEARCHGROVE, "--help"),
        (*SEARCHGROVE, "cluster", list_file(100), "--format", "json"),
    ]
    rounds = [[seconds(python, *each) for each in commands] for _ in range(7)]
    numpy, library, usage, cluster = (1000 * median(each) for each in zip(*rounds, strict=True))
    yield Target("Start Python and import the library", library, "ms")
    yield Target("`searchgrove --help`", usage, "ms")
    yield Target(f"`searchgrove cluster` on 100 results ({cluster:.0f} ms)", cluster / numpy, "× `import numpy`", 5)


def window():
    def once(code, *arguments):
        began = time.time()
        with subprocess.Popen([sys.executable, "-c", code, *arguments], stdout=subprocess.PIPE, text=True) as process:
            times = [float(process.stdout.readline()) - began for _ in range(1 + len(arguments))]
            time.sleep(1 if arguments else 0)
            memory = (shared_out(process.pid), resident(process.pid))
            process.terminate()
        return *times, *memory

    rounds = [(*once(BARE)[:1], *once(OURS)[:1], *once(OURS, list_file(100))) for _ in range(3)]
    bare, empty, _, tree, everything, own = map(median, zip(*rounds, strict=True))
    yield Target("Window up", 1000 * empty, "ms", 500)
    yield Target("Window up (either target will do)", empty / bare, "× a bare window", 4)
    yield Target("Window up with the tree of a saved list of 100", 1000 * tree, "ms", 1000)
    yield Target("Memory with that list: all processes (PSS)", everything, "MB", 150)
    yield Target("Memory with that list: the window's process (RSS)", own, "MB", 150)


PARTS = (command, window)
