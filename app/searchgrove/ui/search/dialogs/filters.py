"""Name filters for file dialogs."""

from searchgrove.searches.saved import SUFFIX
from searchgrove.translation import tr

_LISTS = "json jsonl ndjson xml rss atom csv tsv txt xlsx xls ods ris nbib enw ciw bib html htm"


def open_filter() -> str:
    """Formats are told by content, so any file may be chosen."""
    patterns = " ".join(f"*.{ending}" for ending in _LISTS.split())
    return f"{tr('Result lists and saved searches')} (*{SUFFIX} {patterns});;{saved_filter()};;{tr('All files')} (*)"


def saved_filter() -> str:
    return f"{tr('Saved searches')} (*{SUFFIX})"
