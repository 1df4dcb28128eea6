"""What asking the engines again does to a search's lists. Nothing is removed until the user says so."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from searchgrove.identity import result_key
from searchgrove.model import MISSING, Result, Source, SourceList

if TYPE_CHECKING:
    from searchgrove.metasearch.engine_run import EngineState


class Rerun:
    """The lists of a search, brought up to date with what its engines now answer."""

    def __init__(self, earlier: Sequence[SourceList]) -> None:
        self._earlier = tuple(earlier)
        # By engine: the answer that was last seen, whether it was whole, and the list that was made of it.
        self._made: dict[str, tuple[tuple[Result, ...], bool, SourceList]] = {}

    def lists(
        self, answers: Iterable[SourceList], states: Iterable["EngineState"], *, marks_missing: bool = True
    ) -> tuple[SourceList, ...]:
        """Lists keep their places, since the order decides ranks and keys. Those of further engines follow."""
        lists = list(self._earlier)
        for answer, state in zip(answers, states, strict=True):
            place = next((place for place, each in enumerate(lists) if each.source == answer.source), len(lists))
            earlier = lists[place].results if place < len(lists) else ()
            # What a failed, stopped or running engine has not sent may be on a page that was not read.
            whole = marks_missing and state.outcome is not None and not (state.running or state.failed)
            # So it is where the engine was read further before, as by More results.
            if state.has_more and len(answer.results) < sum(MISSING not in each.flags for each in earlier):
                whole = False
            if self._made.get(answer.source, ())[:2] != (answer.results, whole):
                updated = SourceList(answer.source, (*answer.results, *_not_among(answer, earlier, whole)))
                self._made[answer.source] = (answer.results, whole, updated)
            lists[place : place + 1] = [self._made[answer.source][2]]
        return tuple(lists)


def _not_among(answer: SourceList, earlier: Sequence[Result], whole: bool) -> list[Result]:
    """The earlier records that did not come back. Each keeps the position at which it was last seen."""
    if not (answer.results or whole):
        return list(earlier)
    answered, kept = Counter(map(result_key, answer.results)), []
    for position, record in enumerate(earlier, 1):
        if answered[key := result_key(record)]:
            answered[key] -= 1
        else:
            flags = (*record.flags, MISSING) if whole and MISSING not in record.flags else record.flags
            kept.append(replace(record, flags=flags, sources=record.sources or (Source(answer.source, position),)))
    return kept


def without_missing(lists: Sequence[SourceList], results: Iterable[Result]) -> tuple[SourceList, ...]:
    """The lists without the records of those of these results that are missing."""
    gone = {(each.title, each.url, each.snippet) for one in results if MISSING in one.flags for each in one.records}

    def stays(record: Result) -> bool:
        return MISSING not in record.flags or (record.title, record.url, record.snippet) not in gone

    remaining = [tuple(filter(stays, each.results)) for each in lists]
    return tuple(
        each if len(left) == len(each.results) else replace(each, results=left)
        for each, left in zip(lists, remaining, strict=True)
    )
