"""Finding the words of a query or a label in a text, whatever their ending, case or diacritics."""

import re
from collections.abc import Iterable
from functools import lru_cache

from searchgrove.query import query_words
from searchgrove.text.languages import stop_words
from searchgrove.text.spelling import fold
from searchgrove.text.stemming import stem_words
from searchgrove.text.words import UNSPACED, WORD, bare, folded_words


def matching_spans(text: str, phrases: Iterable[str], language: str = "en") -> list[tuple[int, int]]:
    """Start and end of each word in `text` that shares its stem with a word of `phrases`. They never overlap.

    A phrase may be a query, whose operators and excluded words do not count.
    """
    language = language if language not in ("", "auto") else "en"
    stems, unspaced = _wanted(tuple(phrases), language)
    words = list(WORD.finditer(UNSPACED.sub(lambda run: " " * len(run[0]), text)))
    found = stem_words([fold(bare(word[0])) for word in words], language, "standard")
    spans = [
        (word.start() + word[0].startswith("-"), word.end())
        for word, stem in zip(words, found, strict=True)
        if stem in stems
    ]
    return sorted(spans + [match.span() for match in unspaced.finditer(text)]) if unspaced else spans


@lru_cache(maxsize=32)
def _wanted(phrases: tuple[str, ...], language: str) -> tuple[frozenset[str], re.Pattern[str] | None]:
    text = " , ".join(map(query_words, phrases))
    words = [word for word in folded_words(text) if word not in stop_words(language) | stop_words("en")]
    runs = sorted({run for run in UNSPACED.findall(text) if len(run) > 1}, key=lambda run: (-len(run), run))
    return frozenset(stem_words(words, language, "standard")), re.compile("|".join(runs)) if runs else None
