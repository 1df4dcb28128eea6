"""Measuring. An area has PARTS: functions that yield Cases and Targets, each in a new process with an empty home."""

import gc
import os
import pickle
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from statistics import median

INTERFACES = ("library", "command", "window")
SEARCHGROVE = ("-m", "searchgrove")
MOST_RUNS, ENOUGH_SECONDS = 3, 0.15
clock = time.perf_counter


@dataclass
class Case:
    """A feature, timed at `size` and at ten times that.

    Each interface is a function of (size, seed) that prepares a run. `library` and `window` return the action to time,
    and `command` its arguments. Every run has another seed, so no cache has seen its input.
    """

    feature: str
    size: int
    unit: str
    library: Callable | None = None
    command: Callable | None = None
    window: Callable | None = None
    # For the command line and the window, where they must do much else besides.
    outer_size: int = 0


@dataclass
class Timing:
    feature: str
    unit: str
    interface: str
    size: int
    small: float
    large: float


@dataclass
class Target:
    """A figure, and the most that it should be, if that is set."""

    name: str
    value: float
    unit: str
    most: float | None = None


def processor_time():
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def seconds(action, *arguments, by=None):
    read = by or clock
    began = read()
    action(*arguments)
    return read() - began


def python(*arguments):
    done = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def scratch(name):
    return Path(os.environ["SEARCHGROVE_HOME"], name)


@cache
def user():
    """At the program's own window, once its workers have started."""
    from searchgrove.ui.launch import start
    from support.window import User, pause

    person = User(start([])[1])
    person.window.resize(1280, 720)
    pause(2)
    return person


def until_painted(action, *arguments):
    from support.window import pause

    def settled():
        action(*arguments)
        user().settle()
        pause(0)  # paints what has changed

    return seconds(settled, by=time.perf_counter)


def once(case, interface, size, seed):
    if interface == "window":
        user().workspace.close_tab(user().workspace.tab)
        return until_painted(case.window(size, seed))
    if interface == "command":
        return seconds(python, *SEARCHGROVE, *case.command(size, seed))
    action = case.library(size, seed)
    gc.freeze()  # or the collector would walk the inputs of every earlier run
    return seconds(action)


def timing(case, interface):
    size = case.size if interface == "library" else case.outer_size or case.size
    run = partial(once, case, interface)

    def typical(size):
        times = []
        while len(times) < MOST_RUNS and sum(times) < ENOUGH_SECONDS:
            times.append(run(size, len(times)))
        return median(times)

    if interface != "command":
        run(size, MOST_RUNS)  # loads the modules
    return Timing(case.feature, case.unit, interface, size, typical(size), typical(10 * size))


def name_of(part):
    return f"{part.__module__.rpartition('.')[2]}.{part.__name__}"


def run_apart(part, settings):
    """The part's figures, and whether it got to its end."""
    print(f"{name_of(part)}:", end=" ", file=sys.stderr, flush=True)
    began, figures = time.monotonic(), []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        call = f"from benchmarks.harness import run_here; run_here{name_of(part), settings.only, settings.cpu}"
        status = subprocess.call([sys.executable, "-c", call], env={**os.environ, "SEARCHGROVE_HOME": home})
        with Path(home, "figures").open("a+b") as file, suppress(EOFError):
            file.seek(0)
            while True:
                figures.append(pickle.load(file))
    print(f"{time.monotonic() - began:.0f} s", file=sys.stderr)
    return figures, status == 0


def run_here(name, only, cpu):
    global clock
    clock = processor_time if cpu else time.perf_counter
    area, part = name.split(".")
    cases = []
    with scratch("figures").open("wb", buffering=0) as file:
        for each in getattr(import_module(f"benchmarks.{area}"), part)():
            if isinstance(each, Case):
                cases.append(each)
            else:
                pickle.dump(each, file)
        # The window comes last, because it changes how the interpreter collects and switches.
        for interface in [only] if only else INTERFACES:
            for case in cases:
                if getattr(case, interface):
                    pickle.dump(timing(case, interface), file)
    if user.cache_info().currsize:
        user().window.close()
