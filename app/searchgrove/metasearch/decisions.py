"""Applying what the user has decided about duplicates, over what was found."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from searchgrove.metasearch.duplicates import Pair
from searchgrove.model import MergeDecision


def apply_decisions(
    firsts: Sequence[int], possible: Sequence[Pair], decisions: Sequence[MergeDecision], index_of: Mapping[str, int]
) -> tuple[list[int], list[Pair]]:
    """Each record's first copy and the pairs still in doubt, after the decisions. A later one overrules an earlier."""
    first_of = list(firsts)
    members: defaultdict[int, list[int]] = defaultdict(list)
    for index, first in enumerate(firsts):
        members[first].append(index)
    # For each decision, the number of the work that each record was said to be.
    decided = [
        {index_of[key]: work for work, keys in enumerate(each.works) for key in keys if key in index_of}
        for each in decisions
    ]
    for work_of in decided:
        works: defaultdict[int, list[int]] = defaultdict(list)
        for first in {first_of[index] for index in work_of}:
            copies = members.pop(first)
            # A copy that came after the decision stays with the first that it names.
            usual = next(work_of[index] for index in copies if index in work_of)
            for index in copies:
                works[work_of.get(index, usual)].append(index)
        for copies in map(sorted, works.values()):
            members[copies[0]] = copies
            for index in copies:
                first_of[index] = copies[0]
    judged: defaultdict[int, set[int]] = defaultdict(set)
    for number, work_of in enumerate(decided):
        for index in work_of:
            judged[first_of[index]].add(number)
    return first_of, [
        (one, other)
        for one, other in possible
        if first_of[one] != first_of[other] and judged[first_of[one]].isdisjoint(judged[first_of[other]])
    ]
