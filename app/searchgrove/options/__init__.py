"""Each option once, with its default, range and help."""

from dataclasses import dataclass

from searchgrove.options.files import ReadOptions
from searchgrove.options.searching import SearchOptions
from searchgrove.options.topics import TopicOptions


@dataclass(frozen=True, kw_only=True)
class Options(ReadOptions, SearchOptions, TopicOptions):
    """All options of the search mode."""
