"""Writing CSV and workbooks, one row to a result. Column names stay English: scripts and our reader depend on them."""

from searchgrove.fields import EXTRA_FIELDS
from searchgrove.files.column_names import OUR_COLUMNS
from searchgrove.files.extras import RESERVED, outer_name
from searchgrove.files.results import sources_text
from searchgrove.files.tables.writing import Row, csv_bytes, xlsx_bytes
from searchgrove.files.writers.outline import assignments, path_text, paths
from searchgrove.model import TopicTree


def csv_table(tree: TopicTree) -> bytes:
    return csv_bytes(*result_table(tree))


def workbook(tree: TopicTree) -> bytes:
    topics: list[Row] = [(path_text(path), len(path[-1].members), path[-1].description) for path in paths(tree.topics)]
    return xlsx_bytes({"Results": result_table(tree), "Topics": (("topic", "results", "about"), topics)})


def result_table(tree: TopicTree) -> tuple[list[str], list[Row]]:
    """The columns' names, and a row for each result."""
    present = {name: None for result in tree.results for name in result.fields}
    # An engine's definition may name fields of its own.
    fields = [name for name in EXTRA_FIELDS if name in present] + [name for name in present if name not in RESERVED]
    extras = list({name: None for result in tree.results for name in result.extras})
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
            *[result.extras.get(name, "") for name in extras],
        )
        for result, topic_paths in zip(tree.results, assignments(tree), strict=True)
    ]
    return [*OUR_COLUMNS, *fields, "flags", "query", *map(outer_name, extras)], rows
