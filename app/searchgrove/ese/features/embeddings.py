"""Word vectors for the words of shops, which are often compounds that no word list has."""

from collections.abc import Sequence

import numpy as np

from searchgrove.text.arrays import Reals, unit_rows
from searchgrove.text.spelling import fold
from searchgrove.text.word_vectors import DIMENSIONS, word_vectors
from searchgrove.text.words import folded_words

_SHORTEST_PART, _LONGEST_COMPOUND = 3, 16


def embed_words(words: Sequence[str]) -> Reals:
    """Words × dimensions, in unit rows. An unknown word is read as two known ones ("footwear"), or else is zero."""
    folded = list(map(fold, words))
    vectors = unit_rows(word_vectors(folded))
    cuts = [
        (row, word[:cut], word[cut:])
        for row in np.flatnonzero(~vectors.any(axis=1)).tolist()
        if len(word := folded[row]) <= _LONGEST_COMPOUND
        # The most even cut comes last, and so wins.
        for cut in sorted(
            range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1), key=lambda at: -abs(2 * at - len(word))
        )
    ]
    if cuts:
        rows, heads, tails = zip(*cuts, strict=True)
        first, second = unit_rows(word_vectors(heads)), unit_rows(word_vectors(tails))
        known = np.logical_and(first.any(axis=1), second.any(axis=1))
        vectors[np.array(rows)[known]] = unit_rows(first[known] + second[known])
    return vectors


def embed_names(names: Sequence[str]) -> Reals:
    """Names × dimensions, in unit rows: the sum of the words of a name such as "car_rentals"."""
    vectors = np.zeros((len(names), DIMENSIONS), np.float32)
    for row, name in enumerate(names):
        vectors[row] = embed_words(folded_words(name.replace("_", " "))).sum(axis=0)
    return unit_rows(vectors)
