"""What English words mean, as vectors: words of like meaning point the same way."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

import searchgrove_resources
from searchgrove.text.arrays import Reals, places_in
from searchgrove.text.stemming import stem_words

DIMENSIONS = 128
STEMS_FILE = searchgrove_resources.FOLDER / "vectors" / "stems.txt"
VECTORS_FILE = searchgrove_resources.FOLDER / "vectors" / "vectors.npy"


def word_vectors(words: Sequence[str]) -> Reals:
    """A row for each folded word, longer for words that say more, and zero for unknown ones."""
    return stem_vectors(stem_words(words, "en", "snowball"))


def stem_vectors(stems: Sequence[str]) -> Reals:
    """The same for English Snowball stems."""
    rows, table = _table()
    return table.take(places_in(rows, stems, -1), axis=0).astype(np.float32)


@cache
def _table() -> tuple[dict[str, int], NDArray[np.int8]]:
    stems = STEMS_FILE.read_text("utf-8").split()
    table = np.vstack([np.load(VECTORS_FILE), np.zeros(DIMENSIONS, np.int8)])
    return dict(zip(stems, range(len(stems)), strict=True)), table
