"""What words mean, as vectors in one space for all languages: "dog", "câine" and "Hund" point the same way.

A vector is long where the word tells much about a text's subject. English and Romanian words are found by their stems,
and others by the longest piece that they start with.
"""

from collections.abc import Sequence

import numpy as np

from searchgrove.text.arrays import Indices, Reals
from searchgrove.text.stemming import stem_words
from searchgrove.text.word_tables import column, rows_of
from searchgrove.text.words import is_han

DIMENSIONS = 128
TABLE = "meanings"
# Keys of the table: an English stem as it is; a Romanian stem, or a piece of a word of any language, after these.
ROMANIAN, ANY_LANGUAGE = "ro ", "* "
_LENGTH_A_STEP = 34
_SHORTEST_PIECE, _SHORTEST_COGNATE, _LONGEST_PIECE = 3, 5, 16


def word_vectors(words: Sequence[str], language: str = "en") -> Reals:
    """Folded words by DIMENSIONS; zero for unknown words."""
    return vectors_at(meaning_rows(words, stem_words(words, language, "standard"), language))


def meaning_rows(words: Sequence[str], stems: Sequence[str], language: str) -> Indices:
    """The table's row for each folded word, or -1. `stems` are the standard stemmer's."""
    if language in ("en", "ro"):
        rows = rows_of(TABLE, stems if language == "en" else [ROMANIAN + stem for stem in stems])
    else:
        rows = np.full(len(words), -1)
    # A language that is not listed is read as English, but the start of an unknown English word is mostly chance.
    other = [place for place in np.flatnonzero(rows < 0).tolist() if language != "en" or not words[place].isascii()]
    if other:
        rows[other] = _longest_pieces([words[place] for place in other])
    return rows


def _longest_pieces(words: Sequence[str]) -> Indices:
    """The row of the longest piece, or English stem, that each word starts with."""
    rows = np.full(len(words), -1)
    lengths = np.fromiter(map(len, words), np.intp, len(words))
    shortest = np.where(np.fromiter(map(is_han, words), bool, len(words)), 1, lengths.clip(1, _SHORTEST_PIECE))
    for length in range(min(lengths.max(), _LONGEST_PIECE), shortest.min() - 1, -1):
        unfound = np.flatnonzero((rows < 0) & (lengths >= length) & (shortest <= length))
        pieces = [words[place][:length] for place in unfound.tolist()]
        found = rows_of(TABLE, [ANY_LANGUAGE + piece for piece in pieces])
        rows[unfound] = np.where(found < 0, rows_of(TABLE, pieces), found) if length >= _SHORTEST_COGNATE else found
    return rows


def vectors_at(rows: Indices) -> Reals:
    """Rows of the table by DIMENSIONS."""
    # Each byte holds two of a vector's numbers, as levels from -7.5 to 7.5.
    pairs = column(TABLE, "levels").take(rows, axis=0).astype("<u2")
    levels = ((pairs << 8 | pairs >> 4) & 0x0F0F).view(np.uint8)
    vectors: Reals = np.subtract(levels, 7.5, dtype=np.float32)
    vectors *= column(TABLE, "steps").take(rows).astype(np.float32)[:, None]
    return vectors


def lengths_at(rows: Indices) -> Reals:
    """About how long the vectors are: 1 for an ordinary noun."""
    return column(TABLE, "steps").take(rows).astype(np.float32) * _LENGTH_A_STEP


def rarities_at(rows: Indices) -> Reals:
    """How rare the words are in general use, from 0 for the commonest to 1."""
    return column(TABLE, "rarities").take(rows).astype(np.float32) / 255
