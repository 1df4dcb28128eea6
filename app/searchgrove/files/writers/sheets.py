"""Writing CSV and workbooks, one row to a result. Column names stay English: scripts and our reader depend on them."""

from searchgrove.fields import EXTRA_FIELDS
from searchgrove.files.column_names import OUR_COLUMNS
from searchgrove.files.results import sources_text
from searchgrove.files.tables.writing import Row, csv_bytes, xlsx_bytes
from searchgrove.files.writers.outline import assignments, path_text, paths
from searchgrove.model import TopicTree


def csv_table(tree: TopicTree) -> bytes:
    return csv_bytes(*_results(tree))


def workbook(tree: TopicTree) -> bytes:
    topics: list[Row] = [(path_text(path), len(path[-1].members), path[-1].description) for path in paths(tree.topics)]
    return xlsx_bytes({"Results": _results(tree), "Topics": (("topic", "results", "about"), topics)})


def _results(tree: TopicTree) -> tuple[list[str], list[Row]]:
    fields = [name for name in EXTRA_FIELDS if any(name in result.fields for result in tree.results)]
    rows: list[Row] = [
        (
            result.rank,
            result.title,
            result.url,
            result.snippet,
            topic_paths[0][0].label if topic_paths else "",
            "; ".join(map(path_text, topic_paths)),
            sources_text(result.sources),
            *(result.fields.get(name, "") for name in fields),
            " ".join(result.flags),
            tree.query,
        )
        for result, topic_paths in zip(tree.results, assignments(tree), strict=True)
    ]
    return [*OUR_COLUMNS, *fields, "flags", "query"], rows
