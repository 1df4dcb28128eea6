"""The values that flow from engines and files to the tree. Every string in them is plain text, never markup."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Source:
    """Where a result was found: an engine or a file, and the position there, from 1."""

    source: str
    position: int


@dataclass(frozen=True, slots=True)
class Result:
    title: str
    url: str = ""
    snippet: str = ""
    rank: int = 0
    sources: tuple[Source, ...] = ()
    # By the names in `fields.FIELDS`. Lists are joined by "; ".
    fields: Mapping[str, str] = field(default_factory=dict, hash=False)
    # Marks shown beside the result, such as "unrelated".
    flags: tuple[str, ...] = ()
    # Whatever else its file had, by the column's name or as "format:tag". A repeated tag has a line for each value.
    extras: Mapping[str, str] = field(default_factory=dict, hash=False)
    # Merging sets the rest. No two results of a list share a key or an alias: see `identity.key_index`.
    key: str = field(default="", compare=False)
    aliases: tuple[str, ...] = field(default=(), compare=False, repr=False)
    # The records that were merged into it, as they came, if there were several.
    copies: tuple["Result", ...] = field(default=(), compare=False, repr=False)
    # The keys of the results that may be the same work.
    possible_duplicates: tuple[str, ...] = field(default=(), compare=False, repr=False)

    @property
    def records(self) -> tuple["Result", ...]:
        return self.copies or (self,)


# The flag of a result that has `possible_duplicates`.
POSSIBLE_DUPLICATE = "possible-duplicate"


@dataclass(frozen=True, slots=True)
class MergeDecision:
    """What the user said about some records, by their keys: those of each group are one work, and no two groups are."""

    works: tuple[tuple[str, ...], ...]

    @classmethod
    def same(cls, *results: Result) -> "MergeDecision":
        return cls((tuple(record.key for result in results for record in result.records),))

    @classmethod
    def distinct(cls, *results: Result) -> "MergeDecision":
        return cls(tuple(tuple(record.key for record in result.records) for result in results))

    @classmethod
    def separate(cls, result: Result, copy: Result) -> "MergeDecision":
        """Take one copy out of a merged result."""
        return cls((tuple(each.key for each in result.copies if each.key != copy.key), (copy.key,)))


@dataclass(frozen=True, slots=True)
class SourceList:
    """What one engine or file gave, in its own order, before merging."""

    source: str
    results: tuple[Result, ...]


@dataclass(frozen=True, slots=True)
class ResultList:
    """Merged results in rank order."""

    query: str
    results: tuple[Result, ...]
    # What the filters held back.
    hidden: tuple[Result, ...] = ()
    # What the user should be told: a failed engine, a skipped record.
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Member:
    """A result, by its index in the list, and how strongly it belongs to a topic (0 to 1)."""

    result: int
    weight: float


@dataclass(frozen=True, slots=True)
class Topic:
    """A labelled group of results. Members are in rank order and include those of the subtopics."""

    label: str
    description: str
    members: tuple[Member, ...]
    subtopics: tuple["Topic", ...] = ()
    other: bool = False
    terms: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class TopicTree:
    """A result list and its topics. The leftover topic, if it has members, is last."""

    query: str
    results: tuple[Result, ...]
    topics: tuple[Topic, ...]
    # The method that was really used, and the list's main language.
    method: str = ""
    language: str = ""
    notes: tuple[str, ...] = ()

    def walk(self) -> Iterator[Topic]:
        """Every topic, each before its subtopics."""
        pending = list(reversed(self.topics))
        while pending:
            topic = pending.pop()
            yield topic
            pending.extend(reversed(topic.subtopics))
