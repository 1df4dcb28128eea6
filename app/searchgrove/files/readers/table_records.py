"""Reading CSV files and workbooks: as plain tables, or as records, with the habits of particular exporters."""

import re
from collections.abc import Collection
from operator import itemgetter
from os import PathLike
from pathlib import Path

from searchgrove.fields import EXTRA_FIELDS, FIELDS, MAIN_FIELDS
from searchgrove.files.column_names import OUR_COLUMNS, is_known, name_key
from searchgrove.files.columns import MissingColumn, quoted_names, roles_by_name
from searchgrove.files.extras import RESERVED
from searchgrove.files.formats import FORMATS
from searchgrove.files.limits import UnreadableFile, errors_prefixed, read_bytes
from searchgrove.files.readers.engine_reply import engine_reply
from searchgrove.files.records import RawFile, Record, Records, Skipped
from searchgrove.files.tables.delimited import delimited_table
from searchgrove.files.tables.table import IsKnown, ParsedTable
from searchgrove.options.files import ReadOptions
from searchgrove.text.decoding import decode
from searchgrove.translation import tr

_SEARXNG_COLUMNS = {"title", "url", "content", "host", "engine", "score", "type"}
_QUERY_NAMES = ("query", "searchquery", "searchterm", "searchterms", "interogare")
_TOTALS = ("total", "totals", "grandtotal", "totalgeneral", "sum")
_FOOTER = re.compile(
    r"(?:sources?|notes?|totals?|sursa|not[aă]) ?:|[*©]|copyright (?:©|\(c\)|\d)|end of (?:report|list|data|file)$"
    r"|page \d+(?: of \d+)?$|(?:total )?\d+ (?:records|results|rows|items)\b"
    r"|(?:\w+ )?(?:exported|generated|downloaded|printed|retrieved|updated|exportat|generat)(?::| on | by | from | \d)",
    re.IGNORECASE,
)
_UNIT = re.compile(r"\(.{1,15}\)|\[.{1,15}\]|[^\W\d]{0,3}|-")
_LIST_AS_PYTHON_PRINTS_IT = re.compile(r"\['.*'\]")
_FIELD_LABELS = {"title", "author", "authors", "abstract", "year", "journal", "doi", "url", "keywords"}
_LONGEST_ERROR_MESSAGE = 200
# A record with its line.
_Numbered = tuple[int, Record | Skipped]


def read_table(path: str | PathLike[str], known: Collection[str] = ()) -> ParsedTable:
    """A file's table. `known` names tell its header from a title above it. A bad row is an error."""
    data, keys = read_bytes(path), set(map(name_key, known))

    def is_expected(name: str) -> bool:
        return name_key(name) in keys

    with errors_prefixed(Path(path).name):
        if data.startswith(FORMATS["xlsx"].magic):
            from searchgrove.files.tables.workbook import workbook_tables

            tables = list(workbook_tables(data, is_expected).values())
            table = max(tables, key=lambda each: sum(map(is_expected, each.columns)))
        else:
            table = delimited_table(decode(data), is_expected)
        for line, skipped in table.skipped:
            raise UnreadableFile(tr("Line {line} cannot be read: {cause}.", line=line, cause=skipped.why))
    return table


def read_csv(file: RawFile) -> Records:
    if len(file.text) < _LONGEST_ERROR_MESSAGE:
        engine_reply(file)  # raises if it is an engine's one-line error
    table = delimited_table(file.text, _known_names(file.options), file.options.header)
    if not file.wanted and _is_other_text(table):
        raise UnreadableFile(
            tr("It is neither a table nor tagged text of a known kind. Export the records as RIS or CSV instead.")
        )
    return _table_records(table, "CSV")


def _is_other_text(table: ParsedTable) -> bool:
    """Whether a familiar word only happened to pass for a header, in a text that lists each record's fields."""
    if len(table.skipped) > max(len(table.rows), 3):
        return True
    lines = [row[0] for row in (*table.preamble, *table.rows[:2000]) if not any(row[1:])]
    labels = {name_key(label) for line in lines if is_known(label := line.partition(":")[0])}
    return 2 * len(lines) > len(table.rows[:2000]) and len(labels & _FIELD_LABELS) >= 2


def _known_names(options: ReadOptions) -> IsKnown:
    chosen = {name_key(name) for name in (options.title_column, options.url_column, *options.snippet_columns)}
    chosen = {key for key in chosen if key and not key.isdigit()}
    return (lambda name: is_known(name) or name_key(name[:200]) in chosen) if chosen else is_known


def read_workbook(file: RawFile) -> Records:
    """The records of the chosen sheet, else of the first that looks like a list of results."""
    from searchgrove.files.tables.workbook import workbook_tables

    options = file.options
    tables = workbook_tables(file.data, _known_names(options), options.header)
    scores = {name: _score(table) for name, table in tables.items()}
    chosen = max(tables, key=scores.__getitem__)
    if options.records:
        chosen = next((name for name in tables if name.casefold() == options.records.casefold()), "")
        if not chosen:
            names = quoted_names([*tables])
            raise MissingColumn(
                tr('There is no sheet "{name}". The sheets are: {names}.', name=options.records, names=names)
            )
    records = _table_records(tables[chosen], "workbook")
    records.choices = [chosen, *(name for name in tables if name != chosen and tables[name].rows)]
    if not options.records and (alternatives := [name for name in records.choices[1:] if scores[name][1]]):
        note = tr('Only the sheet "{name}" was read, not {others}.', name=chosen, others=quoted_names(alternatives))
        records.notes.append(note)
    return records


def _table_records(table: ParsedTable, format: str) -> Records:
    ours = set(OUR_COLUMNS) <= {column.lower() for column in table.columns}
    columns = _our_names(table.columns) if ours else table.columns
    numbered: list[_Numbered] = [
        (line, dict(zip(columns, row, strict=True))) for line, row in zip(table.lines, table.rows, strict=True)
    ]
    if numbered and table.header and not ours and _is_units_row(table):
        del numbered[0]
    if table.skipped:
        numbered = sorted([*numbered, *table.skipped], key=itemgetter(0))
    if {name_key(column) for column in columns} >= _SEARXNG_COLUMNS:
        numbered = _only_results(numbered, next(column for column in columns if name_key(column) == "type"))
    if table.column("Cluster Level 1") is not None:
        numbered = _each_document_once(numbered)
    rows = [row for _, row in numbered]
    records = Records(format, rows, [line for line, _ in numbered], columns, _query(table), ours=ours)
    if ours:
        records.roles = {role: [role] for role in (*MAIN_FIELDS, *EXTRA_FIELDS) if role in columns}
    else:
        roles = roles_by_name(columns)
        _unwrap_lists(
            rows, [c for name, field in FIELDS.items() if field.is_list or name == "url" for c in roles[name]]
        )
        _skip_footer(records, table)
    return records


def _our_names(columns: list[str]) -> list[str]:
    """Our own columns in lower case again, whatever a spreadsheet made of them. The user's keep their spelling."""
    names: dict[str, None] = {}
    for column in columns:
        is_ours = column.lower() in RESERVED and column.lower() not in columns and column.lower() not in names
        names[column.lower() if is_ours else column] = None
    return list(names)


def _is_units_row(table: ParsedTable) -> bool:
    """Whether the row under the header holds units or dashes, with none where the text belongs."""
    roles, cells = roles_by_name(table.columns), dict(zip(table.columns, table.rows[0], strict=True))
    has_text = any(cells[column] for role in MAIN_FIELDS for column in roles[role])
    return bool(roles["title"]) and not has_text and all(map(_UNIT.fullmatch, cells.values()))


def _score(table: ParsedTable) -> tuple[bool, bool, bool]:
    roles = roles_by_name(table.columns)
    return (
        bool(table.rows) or set(OUR_COLUMNS) <= set(table.columns),
        bool(roles["title"]),
        bool(roles["url"] or roles["snippet"] or roles["authors"]),
    )


def _query(table: ParsedTable) -> str:
    """The query, from a line above the header, as Embase writes it, or from a column that has one value."""
    for row in table.preamble:
        if len(row) > 1 and name_key(row[0]) in _QUERY_NAMES:
            return row[1]
    column = table.column(*_QUERY_NAMES)
    values = {row[column] for row in table.rows} - {""} if column is not None else set()
    return values.pop() if len(values) == 1 else ""


def _only_results(numbered: list[_Numbered], kind: str) -> list[_Numbered]:
    """The rows without those that SearXNG adds for its answers and suggestions."""
    extras = ("answer", "suggestion", "correction", "infobox")
    return [(line, row) for line, row in numbered if isinstance(row, Skipped) or row[kind].lower() not in extras]


def _each_document_once(numbered: list[_Numbered]) -> list[_Numbered]:
    """The rows without Carrot2's repeats of a document for each of its clusters."""
    first: dict[object, _Numbered] = {}
    for line, row in numbered:
        cells = () if isinstance(row, Skipped) else row.items()
        key = tuple(value for name, value in cells if not name.lower().startswith("cluster level"))
        first.setdefault(key or line, (line, row))
    return list(first.values())


def _unwrap_lists(rows: list[Record | Skipped], columns: list[str]) -> None:
    """Turn lists that pandas wrote as ['a', 'b'] into "a; b"."""
    for column in columns:
        for row in rows:
            if isinstance(row, dict) and row[column].startswith("["):
                value = row[column]
                if value == "[]" or _LIST_AS_PYTHON_PRINTS_IT.fullmatch(value):
                    row[column] = value[2:-2].replace("', '", "; ")


def _skip_footer(records: Records, table: ParsedTable) -> None:
    """Skip a last row that calls itself a total, or is one cell that reads like a footer, under fuller rows."""
    if len(table.rows) < 3 or len(table.columns) < 2 or table.lines[-1] != records.lines[-1]:
        return
    filled = [sum(map(bool, row)) for row in table.rows[-50:]]
    words = [name_key(cell) for cell in table.rows[-1] if any(map(str.isalpha, cell))]
    is_footer = filled[-1] == 1 and min(filled[:-1]) >= 3 and _FOOTER.match(table.rows[-1][0])
    if is_footer or (len(words) == 1 and words[0] in _TOTALS):
        records.rows[-1] = Skipped(tr("it looks like a remark below the table"))
