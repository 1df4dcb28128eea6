"""Average linkage, which gives `auto` its number of topics and their first members."""

from collections.abc import Iterator

import numpy as np

from searchgrove.text.arrays import Reals

Merge = tuple[float, int, int]


def average_linkage(similarities: Reals) -> Iterator[Merge]:
    """Join the two most alike groups until one is left: their mean similarity, the kept group, the absorbed one."""
    count = len(similarities)
    alike = similarities.astype(np.float32)
    np.fill_diagonal(alike, -np.inf)
    sizes = [1] * count
    for _ in range(count - 1):
        kept, absorbed = divmod(int(alike.argmax()), count)
        row, other = alike[kept], alike[absorbed]
        yield float(row[absorbed]), kept, absorbed
        row *= sizes[kept] / (sizes[kept] + sizes[absorbed])
        other *= sizes[absorbed] / (sizes[kept] + sizes[absorbed])
        row += other
        sizes[kept] += sizes[absorbed]
        alike[:, kept] = row
        alike[absorbed] = alike[:, absorbed] = -np.inf


def cuts(similarities: Reals, smallest: int) -> Iterator[tuple[float, dict[int, list[int]]]]:
    """Before each merge and after the last: the next merge's similarity and the groups of `smallest` (2 or more).

    The same dictionary is updated and yielded again.
    """
    groups = {item: [item] for item in range(len(similarities))}
    large: dict[int, list[int]] = {}
    for similarity, kept, absorbed in average_linkage(similarities):
        yield similarity, large
        groups[kept] = groups[kept] + groups.pop(absorbed)
        large.pop(absorbed, None)
        if len(groups[kept]) >= smallest:
            large[kept] = groups[kept]
    yield -np.inf, large


def groups_above(similarities: Reals, threshold: float, smallest: int, most: int) -> list[list[int]]:
    """Merge while groups are more alike than the threshold, and beyond it while there are too many."""
    for similarity, groups in cuts(similarities, smallest):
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
    groups, members = list(groups), np.zeros((len(similarities), len(groups)), np.float32)
    for column, group in enumerate(groups):
        members[group, column] = 1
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
