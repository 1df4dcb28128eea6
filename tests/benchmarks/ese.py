"""The ESE mode: extraction, clustering, tuning and saving."""

from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from statistics import median

from bs4 import BeautifulSoup

from benchmarks.harness import Case, Target, scratch, seconds, user
from benchmarks.inputs import shops
from searchgrove.ese.analysis import Analyser
from searchgrove.ese.evaluation.tuning import LabelledCollection, tune
from searchgrove.ese.exporting import export
from searchgrove.ese.loading import add_pages
from searchgrove.ese.project import Project
from searchgrove.ese.sources import list_sources
from searchgrove.ese.storage import open_project, save_project
from searchgrove.options.ese import EseOptions

METHODS = ("auto", "wise")
NAMES = "books, music, flights, hotels"
SIZE = 15


def read(table):
    return add_pages(Project(), list_sources([table]))


@cache
def project_of(size, seed):
    return read(shops(size, seed))


def by_method(method, *run):
    return project_of(*run).with_options(EseOptions(method=method))


@cache
def analyst():
    from searchgrove.ui.ese.window import EseWindow

    user()
    window = EseWindow()
    window.show()
    return window


def in_window(action, start=lambda *_: Project()):
    """`action(size, seed)` is timed until the project that `start` gives has come to rest again."""

    def settle(step, *arguments):
        from PySide6.QtWidgets import QMessageBox

        from support.window import wait_until

        step(*arguments)
        wait_until(lambda: not analyst().document.jobs, 120)
        assert analyst().document.is_current
        for message in analyst().findChildren(QMessageBox):
            message.close()

    def prepare(*run):
        shops(*run)
        settle(analyst().document.begin, start(*run))
        return partial(settle, action, *run)

    return prepare


def features():
    def case(feature, library, command, window):
        return Case(
            f"ESE: {feature}", SIZE, "pages", library, command and (lambda *run: ["ese", *command(*run)]), window
        )

    def clustering(method):
        return case(
            f"cluster by {method}",
            lambda *run: partial(Analyser().analyse, by_method(method, *run)),
            lambda *run: ["cluster", shops(*run), "--method", method],
            in_window(lambda *run: analyst().document.begin(by_method(method, *run))),
        )

    @cache
    def saved(size, seed):
        save_project(project_of(size, seed), path := scratch(f"{size}-{seed}.sgese"))
        return str(path)

    yield case(
        "extract",
        lambda *run: partial(read, shops(*run)),
        lambda *run: ["inspect", shops(*run)],
        in_window(lambda *run: analyst().add_paths([shops(*run)])),
    )
    yield from map(clustering, METHODS)
    yield case(
        "sort by names",
        lambda *run: partial(Analyser().analyse, project_of(*run).with_domains(NAMES)),
        lambda *run: ["cluster", shops(*run), "--domains", NAMES],
        in_window(lambda *run: analyst().document.begin(project_of(*run).with_domains(NAMES))),
    )
    yield case(
        "write the report",
        lambda *run: partial(export, Analyser().analyse(project_of(*run)), scratch("out.html")),
        lambda *run: ["cluster", shops(*run), "--output", scratch("out.html")],
        in_window(lambda *_: analyst().files.export_to(str(scratch("out.html"))), project_of),
    )
    yield case(
        "tune",
        lambda *run: partial(tune, Analyser().analyse(project_of(*run))),
        lambda *run: ["tune", shops(*run)],
        in_window(lambda *_: analyst().scores.tune(), project_of),
    )
    yield case(
        "save a project",
        lambda *run: partial(save_project, project_of(*run), scratch("out.sgese")),
        lambda *run: ["cluster", shops(*run), "--save", scratch("out.sgese")],
        in_window(lambda *_: analyst().files.save_to(str(scratch("out.sgese"))), project_of),
    )
    yield case(
        "open a project",
        lambda *run: partial(open_project, saved(*run)),
        lambda *run: ["inspect", saved(*run)],
        in_window(lambda *run: analyst().add_paths([saved(*run)]), lambda *run: saved(*run) and Project()),
    )


def targets():
    def parse_only():
        for source in list_sources([table]):
            BeautifulSoup(Path(source.file).read_bytes(), "lxml")

    Analyser().analyse(project_of(SIZE, 0))  # loads the modules
    table = shops(400, 0)
    ratio = seconds(lambda: Analyser().analyse(project_of(400, 0))) / seconds(parse_only)
    yield Target("ESE: read and cluster 400 pages", ratio, "× BeautifulSoup's parsing", 2)
    for method in METHODS:
        analyser, project = Analyser(), by_method(method, 400, 0)
        free = analyser.analyse(project)
        assert len(free.interfaces) == 400
        seeded = replace(
            project, seeds={free.interfaces[i].key: name for i, name in LabelledCollection.of(free).seeds.items()}
        )
        counted = project.with_options(replace(project.options, clusters=len(seeded.seeds)))
        times = [
            median(
                seconds(analyser.analyse, each.with_weights(free.weights._replace(labels=n / 10))) for n in range(1, 6)
            )
            for each in (seeded, counted, project)
        ]
        yield Target(
            f"ESE: recluster 400 by {method}; the slowest of seeds, a count and neither", 1000 * max(times), "ms", 100
        )
        yield Target(f"ESE: 30×30 genetic search on 400 by {method}", seconds(tune, analyser.analyse(seeded)), "s", 20)


PARTS = (features, targets)
