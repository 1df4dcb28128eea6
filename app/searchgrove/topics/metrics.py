"""How well topics agree with labels that the user gave to the results."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from searchgrove.fields import LABEL
from searchgrove.model import Result, TopicTree

Pairs = Sequence[tuple[Hashable, Hashable]]


@dataclass(frozen=True, slots=True)
class Agreement:
    ari: float
    bcubed: float
    # The share of labels, of two or more results, that some topic matches with an F1 of 0.5 or more.
    found: float
    topics: float
    # The share of results left in no topic.
    other: float


def labels_of(results: Iterable[Result]) -> dict[int, list[str]]:
    """The user's labels by result index. Several are separated by semicolons; letter case does not count."""
    split = (result.fields.get(LABEL, "").casefold().split(";") for result in results)
    return {index: labels for index, parts in enumerate(split) if (labels := [*filter(None, map(str.strip, parts))])}


def agreement(tree: TopicTree) -> Agreement:
    """Score the top-level topics. A result counts under its first label and strongest topic; a leftover stands
    alone."""
    labels = labels_of(tree.results)
    topics = [{member.result: member.weight for member in topic.members} for topic in tree.topics if not topic.other]
    topics_of: dict[int, list[int]] = {}
    for number, members in enumerate(topics):
        for index in members:
            topics_of.setdefault(index, []).append(number)
    pairs = [
        (given[0], max(topics_of.get(index, ()), key=lambda number: topics[number][index], default=-1 - index))
        for index, given in labels.items()
    ]
    sizes = Counter(label for given in labels.values() for label in set(given))
    judged = [len(labels.keys() & members.keys()) for members in topics]
    shared = Counter(
        (label, n) for index, given in labels.items() for label in set(given) for n in topics_of.get(index, ())
    )
    matched = {label for (label, number), count in shared.items() if 4 * count >= sizes[label] + judged[number]}
    found = fmean([label in matched for label, size in sizes.items() if size > 1] or [0])
    return Agreement(adjusted_rand(pairs), bcubed(pairs), found, len(topics), 1 - len(topics_of) / len(tree.results))


def adjusted_rand(pairs: Pairs) -> float:
    """The adjusted Rand index of items' (true group, found group) pairs. 1 is full agreement and 0 is chance."""

    def together(groups: Iterable[Hashable]) -> float:
        return sum(size * (size - 1) / 2 for size in Counter(groups).values())

    wanted, found = together(true for true, _ in pairs), together(given for _, given in pairs)
    chance, best = wanted * found / max(len(pairs) * (len(pairs) - 1) / 2, 1), (wanted + found) / 2
    return 1.0 if best == chance else (together(pairs) - chance) / (best - chance)


def bcubed(pairs: Pairs) -> float:
    """The BCubed F measure: the harmonic mean of the items' average precision and recall."""
    both, wanted, found = Counter(pairs), Counter(true for true, _ in pairs), Counter(given for _, given in pairs)
    precision = fmean(both[pair] / found[pair[1]] for pair in pairs)
    recall = fmean(both[pair] / wanted[pair[0]] for pair in pairs)
    return 2 * precision * recall / (precision + recall)
