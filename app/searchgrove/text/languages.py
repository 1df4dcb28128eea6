"""Stop words, and telling languages apart by them."""

from collections.abc import Sequence
from functools import cache

import numpy as np

import searchgrove_resources
from searchgrove.options.topics import LANGUAGES
from searchgrove.text.arrays import Flags, Indices, distinct, initials, places_in, ranges
from searchgrove.text.spelling import fold

CODES = tuple(LANGUAGES)
ENGLISH = CODES.index("en")
# The languages that put a noun before what describes it.
HEAD_FIRST = frozenset({"ar", "ca", "es", "fr", "id", "it", "pt", "ro"})
# The evidence, in stop words of one language alone, by which a document must lead the list's main language.
_LEAD = 1.4
_HIRAGANA, _KATAKANA, _HAN, _AFTER_HAN = "\u3041\u30a0\u3400\ua000"


@cache
def word_list(name: str) -> frozenset[str]:
    return frozenset(fold((searchgrove_resources.FOLDER / f"{name}.txt").read_text("utf-8")).split())


def stop_words(language: str) -> frozenset[str]:
    return word_list(f"stopwords/{language}")


@cache
def _stop_table() -> tuple[dict[str, int], Flags]:
    """A row for each stop word, saying in which languages it is one. Row 0 stands for all other words."""
    rows: dict[str, int] = {}
    by_language = [[rows.setdefault(word, len(rows) + 1) for word in stop_words(code)] for code in CODES]
    table = np.zeros((len(rows) + 1, len(CODES)), bool)
    for column, members in enumerate(by_language):
        table[members, column] = True
    return rows, table


def stop_languages(words: Sequence[str]) -> Flags:
    """Folded words by CODES: the languages in which each is a stop word."""
    rows, table = _stop_table()
    stops = table.take(places_in(rows, words, 0), axis=0)
    # Hiragana spell particles and endings.
    letters = initials(words)
    stops[:, CODES.index("ja")] |= (letters >= _HIRAGANA) & (letters < _KATAKANA)
    return stops


def detect(words: Sequence[str], stops: Flags, word: Indices, document: Indices, count: int) -> tuple[int, Indices]:
    """The main language and each document's, as places in CODES. `word` and `document` describe each token."""
    letters = initials(words)
    unspaced = (letters >= _HIRAGANA) & (letters < _AFTER_HAN)
    # Only these words are signs of a language. Single letters are mostly initials and list marks.
    telling = np.flatnonzero(stops.any(axis=1) | unspaced)
    telling = telling[[len(words[place]) > 1 for place in telling.tolist()]]
    signs = stops[telling]
    signs[:, CODES.index("zh")] |= (unspaced & (letters >= _HAN))[telling]
    signs[:, CODES.index("ja")] |= unspaced[telling]
    shared_by, sign_of_word = signs.sum(axis=1), np.full(len(words), -1)
    sign_of_word[telling] = np.arange(len(telling))

    # A word counts once a document: a name such as "La Plata" repeats, a language's grammar varies.
    sign = sign_of_word[word]
    document, sign = np.divmod(distinct((document * len(telling) + sign)[sign >= 0]), max(len(telling), 1))
    sign_places, languages = np.nonzero(signs)
    cells = ranges((np.cumsum(shared_by) - shared_by)[sign], shared_by[sign])
    cell, size = np.repeat(document, shared_by[sign]) * len(CODES) + languages[cells], count * len(CODES)
    evidence = np.bincount(cell, (shared_by[sign_places] ** -0.5)[cells], size).reshape(count, len(CODES)).astype(float)
    # Likewise for the list: evidence grows ever slower with a word's documents, and no one word decides ("cat").
    by_word = np.sqrt(np.bincount(sign, minlength=len(telling)) / shared_by)[:, None] * signs
    main = int(np.argmax(by_word.sum(axis=0) - by_word.max(axis=0, initial=0)))
    evidence[:, main] += _LEAD
    return main, evidence.argmax(axis=1)
