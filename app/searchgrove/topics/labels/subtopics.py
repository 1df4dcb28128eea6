"""Dividing a large topic by the phrases that its results use, so that a subtopic holds what its label says."""

from collections.abc import Sequence

import numpy as np

from searchgrove.text.arrays import Flags
from searchgrove.topics.labels.scoring import Choice, Gist, Labeller

SMALLEST_PARENT = 12
MOST_SUBTOPICS = 8
_SMALLEST = 3
# Of its parent's results, a subtopic has at most this share; of its own, at least this share is in no earlier one.
_LARGEST_SHARE = 0.6
_NEW_SHARE = 0.5


def subtopics_of(
    labeller: Labeller, members: Flags, shortlist: Sequence[Choice], parent: Gist
) -> list[tuple[Choice, Flags]]:
    """Each subtopic's phrase and members, largest first."""
    size = np.count_nonzero(members)
    if size < SMALLEST_PARENT:
        return []
    found: list[tuple[Choice, Flags]] = []
    unplaced, said = members.copy(), parent
    for choice in shortlist:
        if not _SMALLEST <= choice.holders <= _LARGEST_SHARE * size or not said.isdisjoint(choice.gist):
            continue
        holders = labeller.phrases.holders.columns_of(choice.phrase)
        if np.count_nonzero(unplaced[holders]) >= max(_NEW_SHARE * choice.holders, 2):
            theirs = np.zeros(len(members), bool)
            theirs[holders] = members[holders]
            found.append((choice, theirs))
            unplaced[holders] = False
            said |= choice.gist
            if len(found) == MOST_SUBTOPICS:
                break
    return sorted(found, key=lambda each: -each[0].holders) if len(found) > 1 else []
