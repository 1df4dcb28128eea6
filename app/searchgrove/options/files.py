"""Options of reading files."""

from dataclasses import dataclass

from searchgrove.errors import OptionError
from searchgrove.options.declaration import Declared, option


@dataclass(frozen=True, kw_only=True)
class ReadOptions(Declared):
    """How to read one file. The window asks for these when it opens that file, and does not store them."""

    title_column: str = option("", "text", "Titles", "The column with the titles, by name or number.")
    url_column: str = option("", "text", "Addresses", "The column with the addresses, by name or number; - for none.")
    snippet_columns: tuple[str, ...] = option(
        (), "texts", "Snippets", "The columns whose text makes the snippet; - for none.", flag="--snippet-column"
    )
    header: bool = option(True, "switch", "Column names", "The table has a row that names its columns.")
    records: str = option("", "text", "Records", "The sheet, or the path of the JSON list, that holds the records.")
    encoding: str = option("", "text", "Encoding", "The encoding of a file that is not Unicode, such as cp1250.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.encoding:
            try:
                b"\xff".decode(self.encoding, "replace")
            except (LookupError, ValueError):
                raise OptionError(f"encoding must be a name such as cp1250, not {self.encoding!r}") from None
