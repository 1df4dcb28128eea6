"""A tree's members as arrays, so that choosing topics costs no work for each result."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from searchgrove.model import Topic, TopicPath, walk

Indices = NDArray[np.int32]
# Some results of a list, each once.
Chosen = Sequence[int] | Indices


def as_indices(chosen: Chosen) -> Indices:
    return np.asarray(chosen, np.int32)


def as_mask(chosen: Chosen | None, size: int) -> NDArray[np.bool_]:
    """For each result, whether it is chosen. None chooses all."""
    mask = np.full(size, chosen is None)
    if chosen is not None:
        mask[as_indices(chosen)] = True
    return mask


class TopicIndex:
    """The members of each topic in a list of `size` results."""

    def __init__(self, topics: Sequence[Topic], size: int) -> None:
        self._size = size
        self.top_level: list[TopicPath] = [(index,) for index in range(len(topics))]
        self._members: dict[TopicPath, Indices] = {}
        self._weights: dict[TopicPath, NDArray[np.float32]] = {}
        for path, topic in walk(topics):
            self._members[path] = as_indices([member.result for member in topic.members])
            self._weights[path] = np.array([member.weight for member in topic.members], np.float32)

    def members(self, *paths: TopicPath) -> Indices:
        """The results in any of these topics, in the list's order."""
        return self._members[paths[0]] if len(paths) == 1 else where(self._fit(paths) >= 0)

    def fit(self, *paths: TopicPath) -> NDArray[np.float32]:
        """For each result, its highest weight in these topics, or with none given in any. -1 if it is in none."""
        return self._fit(paths or self.top_level)

    def _fit(self, paths: Sequence[TopicPath]) -> NDArray[np.float32]:
        fit = np.full(self._size, -1, np.float32)
        for path in paths:
            members = self._members[path]
            fit[members] = np.maximum(fit[members], self._weights[path])
        return fit


def where(mask: NDArray[np.bool_]) -> Indices:
    return np.flatnonzero(mask).astype(np.int32)
