"""Name filters for file dialogs."""

from searchgrove.files.formats import FORMATS
from searchgrove.translation import tr


def open_filter() -> str:
    """The filters for Open. Formats are told by content, so any file may be chosen."""
    patterns = " ".join(sorted({f"*{suffix}" for format in FORMATS.values() for suffix in format.opens}))
    return f"{tr('Result lists and saved searches')} ({patterns});;{saved_filter()};;{tr('All files')} (*)"


def saved_filter() -> str:
    return f"{tr(FORMATS['saved'].title)} (*{FORMATS['saved'].writes[0]})"
