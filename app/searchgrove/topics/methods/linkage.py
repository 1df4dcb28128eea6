"""Average linkage, which gives `auto` its number of topics and their first members."""

from collections.abc import Iterator

import numpy as np

from searchgrove.text.arrays import Reals, indicators

Merge = tuple[float, int, int]
_FEW, _FEWEST_AT_ONCE = 30, 5


def average_linkage(similarities: Reals, unordered_above: float = np.inf) -> Iterator[Merge]:
    """Join the two most alike groups until one is left: their mean similarity, the kept group, the absorbed one.

    `similarities` is items by items, and a group is named by its first item. Merges above `unordered_above` may
    come in any order, which lets all reciprocal nearest neighbours merge at once.
    """
    alike = similarities.astype(np.float32)
    np.fill_diagonal(alike, -np.inf)
    items, counts = np.arange(len(alike)), np.ones(len(alike), np.float32)
    while len(alike) > _FEW:
        nearest, place = alike.argmax(axis=1), np.arange(len(alike))
        first = np.flatnonzero(
            (nearest[nearest] == place) & (place < nearest) & (alike[place, nearest] > unordered_above)
        )
        if len(first) < _FEWEST_AT_ONCE:
            break
        second = nearest[first]
        yield from zip(alike[first, second].tolist(), items[first].tolist(), items[second].tolist(), strict=True)
        share, left = (counts[first] / (counts[first] + counts[second]))[:, None], np.delete(place, second)
        counts[first] += counts[second]
        for _ in ("rows", "columns"):
            alike[first] = alike[first] * share + alike[second] * (1 - share)
            alike = alike.take(left, axis=0).T.copy()
        items, counts = items[left], counts[left]

    names, sizes = items.tolist(), counts.tolist()
    for _ in names[1:]:
        kept, absorbed = divmod(int(alike.argmax()), len(alike))
        row, other = alike[kept], alike[absorbed]
        yield row.item(absorbed), names[kept], names[absorbed]
        if sizes[kept] != sizes[absorbed]:
            other *= sizes[absorbed] / sizes[kept]
        row += other
        row *= sizes[kept] / (sizes[kept] + sizes[absorbed])
        sizes[kept] += sizes[absorbed]
        other.fill(-np.inf)
        alike[:, kept], alike[:, absorbed] = row, other


def cuts(
    similarities: Reals, smallest: int, unordered_above: float = np.inf
) -> Iterator[tuple[float, dict[int, list[int]]]]:
    """Before each merge and after the last: the next merge's similarity and the groups of `smallest` (2 or more).

    The same dictionary is updated and yielded again.
    """
    groups = {item: [item] for item in range(len(similarities))}
    large: dict[int, list[int]] = {}
    for similarity, kept, absorbed in average_linkage(similarities, unordered_above):
        yield similarity, large
        groups[kept] = groups[kept] + groups.pop(absorbed)
        large.pop(absorbed, None)
        if len(groups[kept]) >= smallest:
            large[kept] = groups[kept]
    yield -np.inf, large


def groups_above(similarities: Reals, threshold: float, smallest: int, most: int) -> list[list[int]]:
    """Merge while groups are more alike than the threshold, and beyond it while there are too many."""
    for similarity, groups in cuts(similarities, smallest, threshold):
        if similarity <= threshold and len(groups) <= most:
            break
    return list(groups.values())


def groups_numbering(similarities: Reals, wanted: int, smallest: int) -> list[list[int]]:
    """The coarsest cut with so many groups, which may be smaller than `smallest` if nothing else gives as many."""
    best: list[list[int]] = []
    for size in range(smallest, 1, -1):
        for _, groups in cuts(similarities, size):
            if len(best) <= len(groups) <= wanted:
                best = list(groups.values())
        if len(best) == wanted:
            break
    return best


def joined_by_centroids(
    similarities: Reals, groups: list[list[int]], threshold: float, size_bonus: float
) -> list[list[int]]:
    """Centroid linkage: join groups while the cosine of their centroids is above the threshold.

    The facets of a broad subject have a low mean similarity, but near centroids. A cosine grows by `size_bonus` times
    the larger group's share of the items.
    """
    groups, members = list(groups), indicators(groups, len(similarities))
    dots, shares = members.T @ similarities @ members, members.mean(axis=0) if groups else np.zeros(0)
    for _ in groups[1:]:
        lengths = np.sqrt(np.maximum(dots.diagonal(), 1e-9))
        scores = np.triu(dots / lengths / lengths[:, None] * (1 + size_bonus * np.maximum(shares, shares[:, None])), 1)
        kept, absorbed = divmod(int(scores.argmax()), len(groups))
        if scores[kept, absorbed] <= threshold:
            break
        groups[kept], groups[absorbed] = groups[kept] + groups[absorbed], []
        shares[kept] += shares[absorbed]
        dots[kept] += dots[absorbed]
        dots[:, kept] += dots[:, absorbed]
        dots[absorbed] = dots[:, absorbed] = 0
    return [group for group in groups if group]
