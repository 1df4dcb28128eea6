"""The largest inputs that must fit in 2 GB. These take minutes, so they run only when named."""

import json

from benchmarks.harness import SEARCHGROVE, Target, python, seconds
from benchmarks.inputs import list_file, papers, shops, written
from benchmarks.memory import peak_of_commands


def whole_command(name, *arguments, megabytes=2000):
    yield Target(name, seconds(python, *SEARCHGROVE, *arguments), "s")
    yield Target(f"{name}: peak memory", peak_of_commands(), "MB", megabytes)


def results():
    return whole_command("`searchgrove cluster` on 100,000 results", "cluster", list_file(100_000), "--show", 0)


def on_papers(count, megabytes):
    file = written("papers.json", json.dumps(papers(count)))
    name = f"`searchgrove cluster` on {count:,} papers with abstracts"
    return whole_command(name, "cluster", file, "--show", 0, megabytes=megabytes)


def survey():
    return on_papers(20_000, 400)


def largest_survey():
    return on_papers(100_000, 1500)


def pages():
    return whole_command("`searchgrove ese cluster` on 5,000 pages", "ese", "cluster", shops(5000))


PARTS = (results, survey, largest_survey, pages)
