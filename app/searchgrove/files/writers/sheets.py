"""One row to a result. Column names stay English: scripts, and reading the table back, depend on them."""

from searchgrove.files.column_names import FIELD_ROLES, OUR_COLUMNS
from searchgrove.files.results import sources_text
from searchgrove.files.tables.writing import Row, csv_bytes, xlsx_bytes
from searchgrove.files.writers.outline import path_text, paths, places
from searchgrove.model import TopicTree


def csv_table(tree: TopicTree) -> bytes:
    return csv_bytes(*_results(tree))


def workbook(tree: TopicTree) -> bytes:
    topics: list[Row] = [(path_text(path), len(path[-1].members), path[-1].description) for path in paths(tree.topics)]
    return xlsx_bytes({"Results": _results(tree), "Topics": (("topic", "results", "about"), topics)})


def _results(tree: TopicTree) -> tuple[list[str], list[Row]]:
    fields = [name for name in FIELD_ROLES if any(name in result.fields for result in tree.results)]
    rows: list[Row] = [
        (
            result.rank,
            result.title,
            result.url,
            result.snippet,
            held[0][0].label if held else "",
            "; ".join(map(path_text, held)),
            sources_text(result.sources),
            *(result.fields.get(name, "") for name in fields),
            " ".join(result.flags),
            tree.query,
        )
        for result, held in zip(tree.results, places(tree), strict=True)
    ]
    return [*OUR_COLUMNS, *fields, "flags", "query"], rows
