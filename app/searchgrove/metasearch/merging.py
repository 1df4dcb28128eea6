"""Several lists to one: duplicates joined, then ranked, then filtered."""

from collections.abc import Sequence
from dataclasses import replace

from searchgrove.metasearch.duplicates import find_duplicates
from searchgrove.model import Result, ResultList, Source, SourceList
from searchgrove.options import Options

# The constant of reciprocal rank fusion (Cormack, Clarke and Büttcher, 2009).
_FUSION_DAMPING = 60


def merge(query: str, lists: Sequence[SourceList], options: Options) -> ResultList:
    """Lists come in the user's order. To reveal what is hidden, merge again with `unfiltered(options)`."""
    groups = find_duplicates(lists)
    already_ranked = len(lists) == 1 and all(result.rank > 0 for result in lists[0].results)
    results = []
    for places in groups:
        number, place = places[0]
        # The papers' IM * NrRez + IRez.
        rank = lists[0].results[place].rank if already_ranked else number * len(groups) + place + 1
        results.append(_combine(lists, places, rank))
    if already_ranked:
        results.sort(key=lambda result: result.rank)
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


def unfiltered(options: Options) -> Options:
    """The same options, holding nothing back."""
    return replace(options, blocked_sites=(), hide_blogs=False, hide_adult=False)


def _combine(lists: Sequence[SourceList], places: list[tuple[int, int]], rank: int) -> Result:
    """The best-ranked copy's title and address, the fullest snippet, and every source."""
    if len(places) == 1:
        number, place = places[0]
        only = lists[number].results[place]
        sources = only.sources or (Source(lists[number].source, place + 1),)
        return Result(only.title, only.url, only.snippet, rank, sources, only.fields, only.flags)
    copies = [_combine(lists, [place], rank) for place in places]
    return Result(
        title=next((copy.title for copy in copies if copy.title), ""),
        url=next((copy.url for copy in copies if copy.url), ""),
        snippet=max((copy.snippet for copy in copies), key=len),
        rank=rank,
        sources=tuple(dict.fromkeys(source for copy in copies for source in copy.sources)),
        fields={name: value for copy in reversed(copies) for name, value in copy.fields.items() if value},
        flags=tuple(flag for flag in copies[0].flags if all(flag in copy.flags for copy in copies)),
    )


def _agreement(result: Result) -> float:
    """Each source votes once, with its best position."""
    best: dict[str, int] = {}
    for source in result.sources:
        best[source.source] = min(source.position, best.get(source.source, source.position))
    return sum(1 / (_FUSION_DAMPING + max(position, 1)) for position in sorted(best.values()))


def _renumber(results: list[Result]) -> list[Result]:
    return [replace(result, rank=rank) for rank, result in enumerate(results, 1)]
