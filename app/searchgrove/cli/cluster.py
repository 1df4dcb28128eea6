"""`searchgrove cluster`: saved lists in, topics out."""

import argparse
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from searchgrove.cli.arguments import add_options, given_options, new_parser, options_from
from searchgrove.cli.output import add_output, check_output, emit_searches
from searchgrove.cli.progress import clustering, merging, reading
from searchgrove.cli.terminal import warn
from searchgrove.errors import OptionError, SearchgroveError
from searchgrove.files.loading import OpenedFile, combine, decisions_in, read_file, read_files, separate
from searchgrove.files.saved_search import SavedSearch
from searchgrove.options import Options
from searchgrove.options.files import ReadOptions
from searchgrove.options.searching import LIST_OPTIONS, SearchOptions
from searchgrove.options.topics import TopicOptions
from searchgrove.searches.reclustering import clustered


def main(arguments: list[str]) -> int:
    parser = new_parser("searchgrove cluster", "Sort saved result lists into topics. Formats are told by content.")
    parser.add_argument("files", nargs="+", metavar="FILE", help="Merged in the order given; - is standard input.")
    parser.add_argument("--each", action="store_true", help="Cluster the files one by one instead of merging them.")
    add_list_options(parser)
    add_output(parser)
    namespace = parser.parse_intermixed_args(arguments)
    options = options_from(namespace, Options)
    check_output(namespace, several=namespace.each and len(namespace.files) > 1)
    refuse_overwriting(namespace.files, namespace.output)
    failures: list[SearchgroveError] = []
    if namespace.each:
        emit_searches(_one_by_one(namespace, options, failures), namespace)
    else:
        with reading(namespace.files):
            files = read_files(namespace.files, options)
        emit_searches([_search(files, namespace, options)], namespace)
    return 1 if failures else 0


def add_list_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--query", default="", metavar="TEXT", help="What was searched for, if the file does not say.")
    add_options(parser, TopicOptions, title="topics")
    add_options(parser, ReadOptions, title="reading (needed only where a file is ambiguous)")
    add_options(parser, SearchOptions, only=LIST_OPTIONS, title="ranking and filters")


def refuse_overwriting(inputs: Sequence[str], output: str | None) -> None:
    for path in inputs if output else ():
        with suppress(OSError):
            if Path(path).is_file() and Path(path).samefile(str(output)):
                raise OptionError(f"--output would replace {path}, which is being read")


def _one_by_one(
    namespace: argparse.Namespace, options: Options, failures: list[SearchgroveError]
) -> Iterator[SavedSearch]:
    """Cluster each file by itself. One that cannot be read does not stop the rest."""
    for path in namespace.files:
        try:
            with reading([path]):
                parts = separate(read_file(path, options))
        except SearchgroveError as error:
            failures.append(error)
            if len(failures) == len(namespace.files):
                raise
            warn(f"searchgrove: {error}")
            continue
        check_output(namespace, several=len(parts) > 1)
        yield from (_search([part], namespace, options) for part in parts)


def _search(files: list[OpenedFile], namespace: argparse.Namespace, options: Options) -> SavedSearch:
    """Cluster the files together. A saved search alone comes back as it was, unless flags change its options."""
    earlier = files[0].saved if len(files) == 1 else None
    if earlier:
        changes = given_options(namespace, Options)
        if not changes and not namespace.query:
            return earlier
        options = replace(earlier.options, **changes)
    lists = [each for file in files for each in file.lists]
    with merging():
        results = combine(files, options, query=namespace.query)
    with clustering(results, options):
        return replace(clustered(results, lists, options, earlier), decisions=decisions_in(files))
