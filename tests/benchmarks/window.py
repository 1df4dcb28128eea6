"""The search window against its targets: python tests/benchmarks/window.py [PART...] [--list FILE]

Run it on a quiet machine, under Xvfb if there is no screen. Each part runs in a fresh process with an empty home.
The engines are loopback servers. Memory is read from /proc, so it is reported on Linux alone.
"""

import argparse
import itertools
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

TESTS = str(Path(__file__).parents[1])
sys.path.insert(0, TESTS)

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


def made_up(count, seed=0):
    """Results on twelve subjects with five facets each, in made-up words of Zipf-like frequency."""
    chance = random.Random(seed)
    words = [
        "".join(chance.choices("bcdfglmnprstv", k=3)) + chance.choice(["an", "ol", "ix", "um"]) for _ in range(5000)
    ]
    weights = list(itertools.accumulate(1 / rank for rank in range(5, 4005)))

    def result(number):
        subject, facet = chance.randrange(12), chance.randrange(5)
        own = words[4000 + 60 * subject :][:10] + words[4010 + 60 * subject + 10 * facet :][:10]
        text = [
            *chance.choices(own, k=10),
            *chance.choices(words[:4000], cum_weights=weights, k=18),
            "the",
            "and",
            "of",
        ]
        chance.shuffle(text)
        address = f"https://site{chance.randrange(count // 4 + 1)}.example/{seed}/{number}"
        return address, "Jaguar " + " ".join(text[:6]), " ".join(text[6:])

    return [result(number) for number in range(count)]


def megabytes(process, kind="Pss:"):
    """Of a process and its children. Pss divides shared pages among those that share them."""
    folder = Path(f"/proc/{process}")
    if not folder.exists():
        return float("nan")
    own = next(int(line.split()[1]) for line in (folder / "smaps_rollup").open() if line.startswith(kind)) / 1024
    return own + sum(
        megabytes(child, kind) for file in folder.glob("task/*/children") for child in file.read_text().split()
    )


def resident(process):
    status = Path(f"/proc/{process}/status")
    lines = status.read_text().splitlines() if status.exists() else []
    return next((int(line.split()[1]) / 1024 for line in lines if line.startswith("VmRSS")), float("nan"))


def report(name, value, target):
    print(f"{name:<62}{value:>9.2f}   {target}", flush=True)


def list_file(results):
    from support.window import write_list

    return write_list(Path(os.environ["SEARCHGROVE_HOME"], f"{len(results)}.json"), results)


def started():
    from searchgrove.ui.launch import start
    from support.window import User, pause

    user = User(start([])[1])
    user.window.resize(1280, 720)
    pause(2)
    return user


def serve(count, name="mwmbl", delay=0):
    """In a process of its own, away from the window's interpreter lock. Prints the time of each reply."""
    code = f"""
import sys, time
from benchmarks.window import made_up
from support import servers
render, results = servers._ENGINES[{name!r}][0], made_up({count}, len({name!r}))
reply = render(results)
def behave(visit):
    time.sleep({delay})
    visit.send(reply)
    print(time.time(), flush=True)
with servers.Server(behave) as server:
    print(server.url, flush=True)
    sys.stdin.read()
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    server = subprocess.Popen([sys.executable, "-c", code], env={**os.environ, "PYTHONPATH": TESTS}, **pipes)
    server.url = server.stdout.readline().strip()
    return server


class Stalls:
    """The longest time for which a 1 ms timer could not fire. On a busy machine, the processor time says more."""

    def __init__(self, name):
        self.name = name

    def __enter__(self):
        from PySide6.QtCore import Qt, QTimer

        self.last, self.longest = (time.perf_counter(), time.process_time()), (0, 0)
        self.timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
        self.timer.timeout.connect(self.tick)
        self.timer.start()

    def tick(self):
        now = (time.perf_counter(), time.process_time())
        gaps = [after - before for before, after in zip(self.last, now, strict=True)]
        self.last, self.longest = now, tuple(map(max, self.longest, gaps))

    def __exit__(self, *_):
        from support.window import pause

        pause(0.6)
        self.timer.stop()
        report(
            f"longest stall, {self.name}, ms", 1000 * self.longest[0], f"50 (processor: {1000 * self.longest[1]:.0f})"
        )


def launch(_):
    def once(code, *arguments):
        began = time.time()
        with subprocess.Popen([sys.executable, "-c", code, *arguments], stdout=subprocess.PIPE, text=True) as process:
            times = [float(process.stdout.readline()) - began for _ in range(1 + len(arguments))]
            time.sleep(1 if arguments else 0)
            memory = (megabytes(process.pid), resident(process.pid))
            process.terminate()
        return *times, *memory

    path = list_file(made_up(100))
    rounds = [(*once(BARE)[:1], *once(OURS)[:1], *once(OURS, path)) for _ in range(7)]
    bare, empty, _, tree, shared, own = map(median, zip(*rounds, strict=True))
    report("window up, s", empty, "0.5, or")
    report(f"window up, in bare windows of {bare:.2f} s", empty / bare, "4")
    report("tree of a saved list of 100 in it, s", tree, "1")
    report("memory with that list, all processes (PSS), MB", shared, "150")
    report("memory with that list, the window's process (RSS), MB", own, "150")


def stalls(arguments):
    from support.window import pause

    path, server = arguments.list or list_file(made_up(10_000)), serve(10_000)
    user = started()

    def each(name, steps):
        with Stalls(name):
            for step in steps:
                pause(0.02)
                step()
                user.settle()

    bar, do = user.list.verticalScrollBar(), lambda *names: [lambda name=name: user.run(name) for name in names]
    each("opening and clustering 10,000", [lambda: user.shell.open([path])])
    each("scrolling", [lambda at=at: bar.setValue(at) for at in [*range(0, 4000, 60), *range(0, 900_000, 15_000)]])
    each("choosing topics", [lambda at=at: user.choose(at) for at in (0, 1, 2, "all", 1)])
    each("choosing results", [lambda at=at: user.pick(at) for at in range(5)])
    each("filtering", [lambda text=text: user.results.filter.setText(text) for text in ("a", "an", "an t", "")])
    each("steering", do("fewer", "split", "hide", "undo", "undo"))
    each("grouping", do("by_site", "by_engine", "by_topic"))
    user.use_engines(mwmbl=server)
    user.search.set_options("Options", results=10_000)
    each("searching, 10,000 in one reply", [lambda: user.workspace.ask("jaguar")])
    assert len(user.search.shown.results) == 10_000
    user.window.close()


def browsing(_):
    servers = {name: serve(30, name) for name in ("duckduckgo", "yahoo", "brave", "wikipedia", "mwmbl")}
    user = started()
    user.use_engines(**servers)
    for query, name in (("jaguar", "first search with embedded browsers"), ("jaguars", "second such search")):
        with Stalls(name):
            user.workspace.ask(query)
            user.settle()
        assert [state.count for state in user.search.live[0].states] == [30] * 5
    user.window.close()


def slider(_):
    from support.window import pause

    user = started()
    user.open(list_file(made_up(200)))
    pause(1)
    times = []
    for count in [*range(2, 21), *range(19, 1, -1)]:
        began = time.perf_counter()
        user.window.panes.topics.slider.setValue(count)
        user.settle()
        pause(0)  # paints what has changed
        times.append(1000 * (time.perf_counter() - began))
    report("slider to painted tree at 200 results, median, ms", median(times), "100")
    report("slider to painted tree at 200 results, worst, ms", max(times), "100")
    user.window.close()


def first_tree(_):
    from support.window import pause, wait_until

    quick, slow = serve(50, delay=0.3), serve(50, "wikipedia", delay=600)
    user, times = started(), []
    user.use_engines(wikipedia=slow, mwmbl=quick)
    for number in range(5):
        user.workspace.ask(f"jaguar {number}")
        wait_until(user.labels)
        pause(0)  # paints what has changed
        times.append(1000 * (time.time() - float(quick.stdout.readline())))
        pause(0.3)
    report("first reply to painted tree, first search, ms", times[0], "150")
    report("first reply to painted tree, later searches, worst, ms", max(times[1:]), "150")
    assert user.search.searching
    began = time.perf_counter()
    user.window.close()
    report("closing in mid-search, ms", 1000 * (time.perf_counter() - began), "and exit status 0")


def memory(_):
    from support.window import pause

    server, user, sizes = serve(150), started(), {}
    user.use_engines(mwmbl=server)
    for number in range(1, 101):
        user.workspace.ask(f"jaguar {number}")
        user.settle()
        user.choose(0)
        user.pick(0)
        pause(0.1)
        sizes[number] = megabytes(os.getpid(), "Anonymous:") - megabytes(server.pid, "Anonymous:")
    for number in (1, 25, 50, 75, 100):
        report(f"heap memory after search {number}, all processes, MB", sizes[number], "flat")
    user.window.close()


PARTS = {part.__name__: part for part in (launch, stalls, browsing, slider, first_tree, memory)}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--list", default="", help="a list of 10,000 results to use in place of the made-up one")
    parser.add_argument("--here", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.here:
        PARTS[arguments.parts[0]](arguments)
        return
    # An installed copy has its bytecode; a checkout may have none.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ.setdefault("PYTHONPYCACHEPREFIX", str(Path(tempfile.gettempdir(), "searchgrove-benchmark-bytecode")))
    for name in arguments.parts or PARTS:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
            command = [sys.executable, __file__, name, "--here", "--list", arguments.list]
            subprocess.run(command, env={**os.environ, "SEARCHGROVE_HOME": home}, check=True)


if __name__ == "__main__":
    main()
