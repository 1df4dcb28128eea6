"""The largest inputs that must fit in 2 GB. These take minutes, so they run only when named."""

from benchmarks.harness import SEARCHGROVE, Target, python, seconds
from benchmarks.inputs import list_file, shops
from benchmarks.memory import peak_of_commands


def whole_command(name, *arguments):
    yield Target(name, seconds(python, *SEARCHGROVE, *arguments), "s")
    yield Target(f"{name}: peak memory", peak_of_commands(), "MB", 2000)


def results():
    return whole_command("`searchgrove cluster` on 100,000 results", "cluster", list_file(100_000), "--show", 0)


def pages():
    return whole_command("`searchgrove ese cluster` on 5,000 pages", "ese", "cluster", shops(5000))


PARTS = (results, pages)
