"""What English and Romanian words mean, as vectors: words of like meaning point the same way."""

from collections.abc import Sequence
from functools import cache
from itertools import count
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import searchgrove_resources
from searchgrove.text.arrays import Reals, places_in
from searchgrove.text.stemming import stem_words

DIMENSIONS = 128
_LANGUAGES = ("en", "ro")


def word_vectors(words: Sequence[str], language: str = "en") -> Reals:
    """A row for each folded word, zero for unknown ones. Each language has a space of its own."""
    return stem_vectors(stem_words(words, language, "standard"), language)


def stem_vectors(stems: Sequence[str], language: str) -> Reals:
    """The same for the standard stemmer's stems."""
    if language not in _LANGUAGES:
        return np.zeros((len(stems), 0), np.float32)
    rows, table = _table(language)
    return table.take(places_in(rows, stems, -1), axis=0).astype(np.float32)


def files_of(language: str) -> tuple[Path, Path]:
    """The stems, one a line, and their vectors."""
    folder = searchgrove_resources.FOLDER / "vectors"
    return folder / f"{language}.txt", folder / f"{language}.npy"


@cache
def _table(language: str) -> tuple[dict[str, int], NDArray[np.int8]]:
    stems, vectors = files_of(language)
    table = np.vstack([np.load(vectors), np.zeros(DIMENSIONS, np.int8)])
    return dict(zip(stems.read_text("utf-8").split(), count())), table
