"""Each reader and writer, and saved searches."""

from functools import cache, partial

import searchgrove
from benchmarks.harness import Case, scratch, user
from benchmarks.input_formats import FILES, paper_file
from benchmarks.opening import open_in_window, opening
from searchgrove.files.exporting import export
from searchgrove.files.formats import EXPORT_FORMATS
from searchgrove.files.loading import read_file
from searchgrove.files.saved_search import SavedSearch, save_search

OUTER_SIZE = 50


def readers():
    for name in FILES:
        yield opening(f"Read {name}", 1000, "papers", lambda *run, name=name: [paper_file(name, *run)], OUTER_SIZE)


@cache
def search_of(size):
    """Writers keep nothing from one run to the next, so one search of each size serves them all."""
    path, options = paper_file("JSON", size, 0), searchgrove.Options()
    return SavedSearch("", options, read_file(path, options).lists, searchgrove.cluster(searchgrove.load(path)))


@cache
def saved_file(size):
    save_search(path := scratch(f"{size}.grove"), search_of(size))
    return str(path)


def writers():
    def command(format, size, _):
        return ["cluster", saved_file(size), "--format", format, "--output", scratch("out")]

    def exporting(format, size, _):
        open_in_window(size, saved_file(size))
        user().run("export")
        dialog = user().dialog()
        while dialog.format != format:
            dialog.formats.setCurrentRow((dialog.formats.currentRow() + 1) % dialog.formats.count())
        return until_called(lambda then: (dialog.exported.connect(then), dialog.write(str(scratch("out")))))

    def saving(size, _):
        open_in_window(size, saved_file(size))
        return until_called(partial(user().workspace.save, user().search, scratch("out")))

    def library(format, size, _):
        if format == "saved":
            return partial(save_search, scratch("out"), search_of(size))
        return partial(export, search_of(size).tree, scratch("out"), format)

    for format in EXPORT_FORMATS:
        yield Case(
            f"Export {format}",
            1000,
            "papers",
            *(partial(way, format) for way in (library, command, exporting)),
            OUTER_SIZE,
        )
    yield Case("Export png", OUTER_SIZE, "papers", None, partial(command, "png"), partial(exporting, "png"))
    yield Case(
        "Save a search", 1000, "papers", partial(library, "saved"), partial(command, "saved"), saving, OUTER_SIZE
    )
    yield opening("Open a saved search", 1000, "papers", lambda size, _: [saved_file(size)], OUTER_SIZE)


def until_called(start):
    """An action that lasts until the function given to `start` is called."""
    from support.window import wait_until

    calls = []
    return lambda: (start(lambda *_: calls.append(True)), wait_until(lambda: calls))


PARTS = (readers, writers)
