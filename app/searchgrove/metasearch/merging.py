"""Several lists to one: duplicates joined, then ranked, then filtered."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from searchgrove.metasearch.duplicates import find_duplicates
from searchgrove.model import Result, ResultList, Source, SourceList
from searchgrove.options import Options

# The constant of reciprocal rank fusion (Cormack, Clarke and Büttcher, 2009).
_FUSION_DAMPING = 60


def merge(query: str, lists: Sequence[SourceList], options: Options) -> ResultList:
    """Join lists, given in the user's order, into one without duplicates, ranked and filtered."""
    results = _ranked(lists)
    if options.ranking == "agreement":
        results = _renumber(sorted(results, key=_agreement, reverse=True))
    if not (options.raised_sites or options.blocked_sites or options.hide_blogs or options.hide_adult):
        return ResultList(query, tuple(results))

    from searchgrove.metasearch.filters import filter_results, on_sites

    is_raised = on_sites(options.raised_sites)
    if any(map(is_raised, results)):
        results = _renumber(sorted(results, key=is_raised, reverse=True))
    shown, hidden = filter_results(results, options)
    return ResultList(query, tuple(shown), tuple(hidden))


def _ranked(lists: Sequence[SourceList]) -> list[Result]:
    """The results, each once, with their ranks. One list that is already ranked is our own output, and keeps them."""
    found = [result for each in lists for result in each.results]
    numbers = [number for number, each in enumerate(lists) for _ in each.results]
    positions = [position for each in lists for position in range(1, len(each.results) + 1)]
    first_copies = find_duplicates(found, numbers)
    count = len(set(first_copies))
    is_ranked = len(lists) == 1 and all(result.rank > 0 for result in found)
    results: dict[int, Result] = {}
    later_copies: defaultdict[int, list[Result]] = defaultdict(list)
    for result, number, position, first in zip(found, numbers, positions, first_copies, strict=True):
        # The papers' IM * NrRez + IRez.
        rank = result.rank if is_ranked else number * count + position
        sources = result.sources or (Source(lists[number].source, position),)
        copy = Result(
            result.title, result.url, result.snippet, rank, sources, result.fields, result.flags, result.extras
        )
        if results.setdefault(first, copy) is not copy:
            later_copies[first].append(copy)
    for first, copies in later_copies.items():
        results[first] = _combine([results[first], *copies])
    return sorted(results.values(), key=lambda result: result.rank) if is_ranked else list(results.values())


def _combine(copies: list[Result]) -> Result:
    """One result from its copies: the first's title, address and rank, the fullest snippet, and every source."""
    return Result(
        title=next((copy.title for copy in copies if copy.title), ""),
        url=next((copy.url for copy in copies if copy.url), ""),
        snippet=max((copy.snippet for copy in copies), key=len),
        rank=copies[0].rank,
        sources=tuple(dict.fromkeys(source for copy in copies for source in copy.sources)),
        fields=_joined([copy.fields for copy in copies], lambda name: name == "notes"),
        flags=tuple(flag for flag in copies[0].flags if all(flag in copy.flags for copy in copies)),
        # A tag keeps the first copy's value, as the fields do. A column may be the user's own, so it keeps them all.
        extras=_joined([copy.extras for copy in copies], lambda name: ":" not in name),
    )


def _joined(values: list[Mapping[str, str]], keeps_all: Callable[[str], bool]) -> dict[str, str]:
    """For each name, the first copy's value, or every distinct value on a line of its own."""
    found: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for each in values:
        for name, value in each.items():
            if value and (name not in found or keeps_all(name)):
                found[name][value] = None
    return {name: "\n".join(distinct) for name, distinct in found.items()}


def _agreement(result: Result) -> float:
    """A result's reciprocal rank fusion score. Each source votes once, with its best position."""
    best: dict[str, int] = {}
    for source in result.sources:
        best[source.source] = min(source.position, best.get(source.source, source.position))
    return sum(1 / (_FUSION_DAMPING + max(position, 1)) for position in sorted(best.values()))


def _renumber(results: list[Result]) -> list[Result]:
    return [replace(result, rank=rank) for rank, result in enumerate(results, 1)]
