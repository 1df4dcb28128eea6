"""A few records of a file, for choosing its columns."""

from dataclasses import replace

from searchgrove.files.columns import map_columns
from searchgrove.files.loading import FilePath, read_records
from searchgrove.files.records import Records, Skipped
from searchgrove.files.results import make_results
from searchgrove.model import Result
from searchgrove.options import Options

_SHOWN = 30


def first_records(path: FilePath, options: Options) -> tuple[Records, dict[str, list[str]], int]:
    """The first records, the columns that each role would get, and the number of records in all."""
    records = read_records(path, replace(options, title_column="", url_column="", snippet_columns=()))
    rows = [row for row in records.rows if not isinstance(row, Skipped)]
    roles = map_columns(records, Options()).roles
    present = {role: [column for column in columns if column in records.columns] for role, columns in roles.items()}
    return replace(records, rows=[*rows[:_SHOWN]], lines=()), present, len(rows)


def preview(records: Records, options: Options) -> list[Result]:
    return make_results(records, map_columns(records, options), "")[0]
