"""Stop words, and telling languages apart by them."""

from collections.abc import Sequence
from functools import cache

import numpy as np

import searchgrove_resources
from searchgrove.options.topics import LANGUAGES
from searchgrove.text.arrays import Flags, Indices, distinct, places_in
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
    """For each folded word, the languages in which it is a stop word."""
    rows, table = _stop_table()
    stops = table.take(places_in(rows, words, 0), axis=0)
    # Hiragana spell particles and endings.
    stops[:, CODES.index("ja")] |= _starting_within(words, _HIRAGANA, _KATAKANA)
    return stops


def _starting_within(words: Sequence[str], first: str, after: str) -> Flags:
    if max(words, default="") < first:
        return np.zeros(len(words), bool)
    return np.array([first <= word < after for word in words])


def detect(words: Sequence[str], stops: Flags, word: Indices, document: Indices, count: int) -> tuple[int, Indices]:
    """The main language and each document's, as places in CODES. `word` and `document` describe each token."""
    signs = stops.copy()
    signs[:, CODES.index("zh")] |= _starting_within(words, _HAN, _AFTER_HAN)
    signs[:, CODES.index("ja")] |= _starting_within(words, _HIRAGANA, _AFTER_HAN)
    # Single letters are mostly initials and list marks.
    signs[np.fromiter(map(len, words), np.intp) < 2] = False
    shared_by = signs.sum(axis=1)
    telling = shared_by[word] > 0
    # A word counts once a document: a name such as "La Plata" repeats, a language's grammar varies.
    document, word = np.divmod(distinct(document[telling] * len(words) + word[telling]), max(len(words), 1))
    token, language = np.nonzero(signs[word])
    cell, size = document[token] * len(CODES) + language, count * len(CODES)
    evidence = np.bincount(cell, shared_by[word[token]] ** -0.5, size).reshape(count, len(CODES)).astype(float)
    # Likewise for the list: evidence grows ever slower with a word's documents, and no one word decides ("cat").
    strength = np.sqrt(np.bincount(word, minlength=len(words)) / np.maximum(shared_by, 1))
    by_word = strength[shared_by > 0, None] * signs[shared_by > 0]
    main = int(np.argmax(by_word.sum(axis=0) - by_word.max(axis=0, initial=0)))
    evidence[:, main] += _LEAD
    return main, evidence.argmax(axis=1)
