"""Stop words, and telling languages apart by them."""

from collections.abc import Sequence
from functools import cache

import numpy as np

import searchgrove_resources
from searchgrove.options.topics import LANGUAGES
from searchgrove.text.arrays import Flags, Indices
from searchgrove.text.spelling import fold

CODES = tuple(LANGUAGES)
ENGLISH = CODES.index("en")
# The evidence, in stop words of one language alone, by which a document must lead the list's main language.
_LEAD = 1.4
_SCRIPTS = (("\u3041", "\u30ff", "ja"), ("\u3400", "\u9fff", "zh"))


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
    return table[[rows.get(word, 0) for word in words]]


def detect(words: Sequence[str], stops: Flags, word: Indices, document: Indices, count: int) -> tuple[int, Indices]:
    """The main language and each document's, as places in CODES. `word` and `document` describe each token."""
    signs = stops.copy()
    if max(words, default="") >= _SCRIPTS[0][0]:
        for first, last, code in _SCRIPTS:
            signs[:, CODES.index(code)] |= np.array([first <= each[:1] <= last for each in words])
    # Single letters are mostly initials and list marks.
    signs[[len(each) < 2 for each in words]] = False
    shared_by = signs.sum(axis=1)
    telling = shared_by[word] > 0
    # A word counts once a document: a name such as "La Plata" repeats, a language's grammar varies.
    document, word = np.divmod(np.unique(document[telling] * len(words) + word[telling]), max(len(words), 1))
    token, language = np.nonzero(signs[word])
    cell, size = document[token] * len(CODES) + language, count * len(CODES)
    evidence = np.bincount(cell, shared_by[word[token]] ** -0.5, size).reshape(count, len(CODES)).astype(float)
    # Likewise for the list: a word's evidence grows ever slower with the documents that have it.
    main = int(np.argmax(np.sqrt(np.bincount(word, minlength=len(words)) / np.maximum(shared_by, 1)) @ signs))
    evidence[:, main] += _LEAD
    return main, evidence.argmax(axis=1)
