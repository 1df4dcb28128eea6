"""Results as a pandas DataFrame."""

from importlib import import_module
from typing import Any

from searchgrove.errors import SearchgroveError
from searchgrove.exploring.topic_index import TopicIndex
from searchgrove.files.writers.sheets import result_table
from searchgrove.model import TopicTree


def result_frame(tree: TopicTree) -> Any:
    """The CSV export's table, with years and citation counts as numbers."""
    pd = _pandas()
    names, rows = result_table(tree)
    frame = pd.DataFrame(rows, columns=names)
    for name in {"year", "citations"}.intersection(names):
        frame[name] = pd.to_numeric(frame[name], errors="coerce").round().astype("Int64")
    return frame


def tree_frame(tree: TopicTree, row_labels: Any) -> Any:
    frame = result_frame(tree)
    fit = TopicIndex(tree.topics, len(tree.results)).fit().astype(float).clip(0).round(4)
    place = list(frame.columns).index("topic")
    for name, values in (("topic fit", fit), ("topic number", tree.topic_numbers)):
        frame = frame.rename(columns={name: f"{name} (file)"})
        frame.insert(place + 1, name, values)
    if row_labels is not None and len(row_labels) == len(frame):
        frame.index = row_labels
    return frame


def _pandas() -> Any:
    """pandas is the caller's own, not a dependency. An import statement would put it into the bundle."""
    try:
        return import_module("pandas")
    except ImportError as error:
        raise SearchgroveError("to_frame() needs pandas. Install it with: pip install pandas") from error
