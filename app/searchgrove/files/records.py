"""What a reader is given, and what it finds before anyone has decided which column means what."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from searchgrove.model import ResultList
from searchgrove.options import Options
from searchgrove.translation import tr

# In our exports, so that their text is not taken for markup when it is read back.
OUR_MARK = "Written by Searchgrove"


@dataclass(frozen=True, slots=True)
class RawFile:
    """A reader's input: a file whose format is known. A binary one has no `text`."""

    name: str
    format: str
    data: bytes
    text: str
    options: Options
    # The columns that the user has named. With any, the file is read as records, not as an engine's reply.
    wanted: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Skipped:
    """Holds the place of a record that could not be read, so that the others keep their positions."""

    why: str


Record = Mapping[str, str]
# For each role (title, url, snippet or a field's name), the columns that can fill it, the best first.
Roles = Mapping[str, Sequence[str]]


@dataclass(slots=True)
class Records:
    format: str
    rows: list[Record | Skipped]
    # The line or spreadsheet row where each record starts, if the format has lines.
    lines: Sequence[int] = ()
    columns: Sequence[str] = ()
    query: str = ""
    # Set by formats that fix what their fields mean.
    roles: Roles | None = None
    # We wrote it, so its text is plain already.
    ours: bool = False
    # Its format keeps text apart from markup, and the reader has taken the text.
    plain: bool = False
    # A tagged format's name in `fields.FIELDS`. There, each line of a value is one occurrence of its tag.
    tag_format: str = ""
    # The file's sheets or lists, the one that was read first, and why that choice cannot be trusted.
    choices: Sequence[str] = ()
    ambiguity: str = ""
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        if not self.columns:
            self.columns = list({name: 0 for row in self.rows if not isinstance(row, Skipped) for name in row})

    def sample(self, most: int = 200) -> list[Record]:
        """Records from all over the file."""
        return [row for row in self.rows[:: max(1, len(self.rows) // most)] if not isinstance(row, Skipped)]

    def place(self, index: int) -> str:
        if self.lines:
            return tr("record {number} (line {line})", number=index + 1, line=self.lines[index])
        return tr("record {number}", number=index + 1)


@dataclass(frozen=True, slots=True)
class ParsedLists:
    """Results that need no column mapping: our own JSON output, or an engine's reply."""

    format: str
    lists: Sequence[ResultList]


def cut_off() -> Skipped:
    return Skipped(tr("it is cut off before its end"))
