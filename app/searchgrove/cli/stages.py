"""The steps that several commands wait for, each with its progress line."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

from searchgrove.cli.progress import working
from searchgrove.files.limits import STANDARD_INPUT
from searchgrove.files.loading import file_name
from searchgrove.model import ResultList
from searchgrove.options import Options
from searchgrove.options.methods import METHODS

if TYPE_CHECKING:
    from searchgrove.metasearch.searching import Metasearch

Stage = AbstractContextManager[Callable[[int, int], None]]


def reading(paths: Sequence[str]) -> Stage:
    """The step of reading files. For standard input it is silent, or it would draw over typing or another program."""
    if STANDARD_INPUT in paths:
        return working("")
    return working(f"Reading {file_name(paths[0])}" if len(paths) == 1 else f"Reading {len(paths):,} files")


def asking(search: "Metasearch") -> Stage:
    def state() -> str:
        states = search.states()
        awaited = ", ".join(each.engine for each in states if each.running)
        return awaited and f"{sum(each.count for each in states):,} results so far; waiting for {awaited}"

    return working(state)


def merging() -> Stage:
    return working("Merging")


def clustering(results: ResultList, options: Options) -> Stage:
    def state() -> str:
        if METHODS[options.method].quick:
            from searchgrove.topics.methods.sentence_model import model_state

            if model_state(options) == "not downloaded":
                return ""  # the download draws its own bar
        return f"Sorting {len(results.results):,} results into topics by {options.method}"

    return working(state)
