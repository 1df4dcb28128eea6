"""Opening files and merging them, with an account of every record."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path

from searchgrove.errors import SearchgroveError
from searchgrove.files.columns import AmbiguousColumns, MissingColumn, find_column, map_columns
from searchgrove.files.detection import Content, recognise
from searchgrove.files.limits import STANDARD_INPUT, UnreadableFile, check_record_count, naming, read_bytes
from searchgrove.files.records import Records
from searchgrove.files.results import LABEL, make_results
from searchgrove.metasearch.merging import merge
from searchgrove.model import ResultList, SourceList
from searchgrove.options import Options
from searchgrove.searches.saved import SavedSearch
from searchgrove.text.cleaning import one_line, plain_text
from searchgrove.translation import tr, trn

FilePath = str | PathLike[str]
_MOST_SKIPS_NAMED = 20


@dataclass(frozen=True, slots=True)
class OpenedFile:
    name: str
    format: str
    query: str
    lists: tuple[SourceList, ...]
    # Where and why records were skipped, and what had to be guessed.
    notes: tuple[str, ...] = ()
    skipped: int = 0
    # Empty where there is nothing to map.
    columns: tuple[str, ...] = ()
    saved: SavedSearch | None = None
    # One for each list, where the file holds several of our documents.
    queries: tuple[str, ...] = ()


def load_files(paths: Sequence[FilePath], options: Options) -> ResultList:
    files = read_files(paths, options)
    if len(files) == 1 and (saved := files[0].saved) and options == Options():
        return ResultList(saved.query, saved.tree.results, saved.hidden)
    return combine(files, options)


def read_files(paths: Sequence[FilePath], options: Options, label_column: str = "") -> list[OpenedFile]:
    """Named columns apply to the files that have them, and at least one must."""
    if not paths:
        raise SearchgroveError(tr("No file was given."))
    automatic = replace(options, title_column="", url_column="", snippet_columns=(), records="")
    counts = Counter(file_name(path) for path in {os.fspath(path) for path in paths})
    opened, lacking = [], []
    for path in paths:
        name = file_name(path) if counts[file_name(path)] == 1 else one_line(os.fspath(path))
        data = read_bytes(path)
        try:
            opened.append(_open(data, name, options, label_column))
        except MissingColumn as error:
            lacking.append(error)
            if len(lacking) == len(paths):
                raise lacking[0] from None
            opened.append(_open(data, name, automatic, label_column))
    return opened


def read_file(path: FilePath, options: Options) -> OpenedFile:
    """Raises `AmbiguousColumns` where the user has to say what the columns mean."""
    return _open(read_bytes(path), file_name(path), options, "")


def read_records(path: FilePath, options: Options) -> Records:
    """For choosing columns: the file's records as they stand."""
    with naming(file_name(path)):
        content = recognise(read_bytes(path), file_name(path), options)
        if not isinstance(content, Records):
            raise UnreadableFile(tr("Its format has no columns to choose from."))
    return content


def combine(
    files: Sequence[OpenedFile], options: Options, live: Sequence[SourceList] = (), query: str = ""
) -> ResultList:
    """Merge the files' lists in the order given, after those of a live search if there is one."""
    lists = [*live, *(each for file in files for each in file.lists)]
    read, skipped = sum(len(each.results) for each in lists), sum(file.skipped for file in files)
    check_record_count(read)
    merged = merge(query or next((file.query for file in files if file.query), ""), lists, options)
    duplicates = read - len(merged.results) - len(merged.hidden)
    notes = [f"{file.name}: {note}" for file in files for note in file.notes]
    if duplicates or skipped or len(files) > 1:
        counts = tr(
            "Records read: {read}. Duplicates merged: {merged}. Skipped: {skipped}.",
            read=read,
            merged=duplicates,
            skipped=skipped,
        )
        notes.insert(0, counts)
    return replace(merged, notes=(*notes, *merged.notes))


def separate(file: OpenedFile) -> list[OpenedFile]:
    """The documents of a file that `cluster --each` wrote, each as a file of its own."""
    if len(file.queries) < 2:
        return [file]
    return [replace(file, query=q, lists=(each,), queries=()) for q, each in zip(file.queries, file.lists, strict=True)]


def file_name(path: FilePath) -> str:
    if path == STANDARD_INPUT:
        return tr("standard input")
    return one_line(os.fsencode(Path(path).name).decode("utf-8", "replace")) or os.fspath(path)


def _open(data: bytes, name: str, options: Options, label_column: str) -> OpenedFile:
    with naming(name):
        content: Content = recognise(data, name, options, label_column)
        if isinstance(content, Records):
            return _from_records(content, name, options, label_column)
        if label_column:
            raise UnreadableFile(tr("Its format has no columns to choose from."))
    if isinstance(content, SavedSearch):
        return OpenedFile(name, "saved search", content.query, content.source_lists(name), saved=content)
    lists = tuple(SourceList(name, each.results) for each in content)
    queries = tuple(each.query for each in content)
    notes = tuple(note for each in content for note in each.notes)
    return OpenedFile(name, content[0].format, queries[0], lists, notes, queries=queries)


def _from_records(records: Records, name: str, options: Options, label_column: str) -> OpenedFile:
    if records.doubt:
        raise AmbiguousColumns(records.doubt)
    labels = [find_column(records.columns, label_column)] if label_column else []
    mapping = map_columns(records, options, leave_out=labels)
    if mapping.doubt:
        raise AmbiguousColumns(mapping.doubt)
    results, skipped = make_results(records, replace(mapping, roles={**mapping.roles, LABEL: labels}), name)
    reasons = [
        tr("Skipped {place}: {cause}.", place=records.place(i), cause=why) for i, why in skipped[:_MOST_SKIPS_NAMED]
    ]
    if skipped and not results:
        raise UnreadableFile(tr("No record could be read.") + f" {reasons[0]}")
    if (more := len(skipped) - len(reasons)) > 0:
        reasons.append(trn("Skipped {n} more record.", "Skipped {n} more records.", more))
    query = one_line(records.query) if records.ours else plain_text(records.query)
    notes = (*records.notes, *mapping.notes, *reasons)
    lists = (SourceList(name, tuple(results)),)
    return OpenedFile(name, records.format, query, lists, notes, len(skipped), tuple(records.columns))
