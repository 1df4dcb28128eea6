"""Stemmers, usable without the rest of Searchgrove: `for_language("ro").stem("refracțiilor")`."""

from collections.abc import Iterable
from typing import Protocol

from searchgrove_stemmers.snowball_stemmer import ALGORITHMS, SnowballStemmer

__all__ = ["LANGUAGES", "Stemmer", "for_language", "snowball"]

LANGUAGES = tuple(ALGORITHMS)


class Stemmer(Protocol):
    """Takes words in any letter case and gives lower-case stems. Threads may share one."""

    def stem(self, word: str) -> str: ...

    def stem_words(self, words: Iterable[str]) -> list[str]: ...


def for_language(code: str) -> Stemmer:
    """The best stemmer for a language, by its ISO 639-1 code: our own for Romanian, Snowball for the rest."""
    if code == "ro":
        from searchgrove_stemmers.romanian import RomanianStemmer

        return RomanianStemmer()
    return snowball(code)


def snowball(code: str) -> Stemmer:
    """The Snowball stemmer for a language, by its ISO 639-1 code."""
    return SnowballStemmer(code)
