"""Time the ESE mode: python tests/benchmarks/ese.py PAGES.csv [--large]

PAGES.csv has file, url and domain columns. Its pages are repeated under other sites to reach each size.
Times are CPU seconds on one thread.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import resource
import sys
import time
from dataclasses import replace
from itertools import count, cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bs4 import BeautifulSoup

from searchgrove.ese.analysis import Analyser
from searchgrove.ese.loading import add_pages
from searchgrove.ese.model import PageSource
from searchgrove.ese.project import Project
from searchgrove.ese.sources import list_sources
from searchgrove.ese.tuning import Trial, tune
from searchgrove.options.ese import EseOptions


def timed(work, *arguments):
    start = time.process_time()
    result = work(*arguments)
    return time.process_time() - start, result


def repeated(sources, size, folder):
    copies = []
    for number, source in enumerate(islice(cycle(sources), size)):
        link = Path(folder, f"{size}-{number}.html")
        link.symlink_to(source.file)
        copies.append(PageSource(str(link), f"https://shop{number}.example/", source.domain))
    return copies


def whole_run(sources):
    def parse_only():
        for source in sources:
            BeautifulSoup(Path(source.file).read_bytes(), "lxml")

    floor, _ = timed(parse_only)
    seconds, _ = timed(lambda: Analyser().analyse(add_pages(Project(), sources)))
    print(f"{len(sources)} pages: {seconds:.2f} s, {seconds / floor:.2f} times BeautifulSoup's {floor:.2f} s")


def with_interfaces(project, size):
    """The first pages that together have this many interfaces."""
    files = {each.page.file for each in Analyser().analyse(project).interfaces[:size]}
    return project.without_pages(page.file for page in project.pages if page.file not in files)


def reclustering(project):
    analyser, method = Analyser(), project.options.method
    free = analyser.analyse(project)
    seeded = replace(project, seeds={free.interfaces[i].key: name for i, name in Trial.of(free).seeds.items()})
    counted = project.with_options(replace(project.options, clusters=len(seeded.seeds)))
    steps = count(1)
    for name, each in (("seeds", seeded), ("a count", counted), ("neither", project)):
        changed = [each.with_weights(free.weights._replace(labels=next(steps) / 10)) for _ in range(7)]
        seconds = median(timed(analyser.analyse, one)[0] for one in changed)
        print(f"{method}, reclustering {len(free.interfaces)} with {name}: {seconds * 1000:.0f} ms")
    print(f"{method}, genetic search: {timed(tune, analyser.analyse(seeded))[0]:.1f} s")


def large(sources):
    seconds, project = timed(add_pages, Project(), sources)
    print(f"reading {len(sources)} pages: {seconds:.0f} s")
    for method in ("auto", "wise"):
        seconds, size = timed(
            lambda m: len(Analyser().analyse(project.with_options(EseOptions(method=m))).interfaces), method
        )
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"{method}, {size} interfaces: {seconds:.0f} s, peak so far {peak:.0f} MB")


def main():
    sources = list_sources(sys.argv[1:2])
    with TemporaryDirectory() as folder:
        if "--large" in sys.argv:
            large(repeated(sources, 5000, folder))
            return
        whole_run(sources)
        project = add_pages(Project(), repeated(sources, 750, folder))
        for method in ("auto", "wise"):
            reclustering(with_interfaces(project.with_options(EseOptions(method=method)), 400))


if __name__ == "__main__":
    main()
