"""Options of reading files."""

from dataclasses import dataclass

from searchgrove.options.declaration import Declared


@dataclass(frozen=True, kw_only=True)
class ReadOptions(Declared):
    pass
