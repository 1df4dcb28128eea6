"""A result list as the methods and the labeller see it."""

import re
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from searchgrove.model import ResultList
from searchgrove.options import Options
from searchgrove.text.arrays import Flags, Indices
from searchgrove.text.languages import word_list
from searchgrove.text.matrix import Matrix, term_counts
from searchgrove.text.stemming import stem_words
from searchgrove.text.terms import numbered, read_terms
from searchgrove.text.words import folded_words

TITLE_WEIGHT = 2.0
_HOST = re.compile(r"(?:[a-z]+://)?(?:www\.)?([^/?#:]*)")


class Corpus:
    def __init__(self, listing: ResultList, options: Options) -> None:
        self.query = listing.query
        self.results = listing.results
        self.options = options
        classic = options.method == "classic" and options.stemmer == "standard"
        self.stemmer = "classic" if classic else options.stemmer
        texts = [text for result in listing.results for text in (result.title, result.snippet)]
        self.terms = read_terms(texts, options.language, self.stemmer, parts=2)
        self._word_places = {word: place for place, word in enumerate(self.terms.words)}

    def stems_of(self, words: Iterable[str]) -> Flags:
        """Which of the list's stems these folded words have."""
        marked = np.zeros(len(self.terms.stems), bool)
        marked[self.terms.stem_of_word[[self._word_places[word] for word in words if word in self._word_places]]] = True
        return marked

    def stems_in(self, text: str) -> Flags:
        """Which of the list's stems a text has, even in forms that no result uses."""
        words = folded_words(text)
        marked = self.stems_of(words)
        unseen = [word for word in words if word not in self._word_places]
        for stem in stem_words(unseen, self.terms.language, self.stemmer):
            if stem in self.terms.stems:
                marked[self.terms.stems.index(stem)] = True
        return marked

    def words_in(self, list_name: str) -> Flags:
        """Which of the list's words are in one of the bundled word lists."""
        marked = np.zeros(len(self.terms.words), bool)
        marked[[self._word_places[word] for word in word_list(f"words/{list_name}") & self._word_places.keys()]] = True
        return marked

    @cached_property
    def in_query(self) -> Flags:
        return self.stems_in(self.query)

    @cached_property
    def counts(self) -> Matrix:
        return term_counts(self.terms, TITLE_WEIGHT)

    @cached_property
    def hosts(self) -> tuple[list[str], Indices]:
        """The distinct hosts, and each result's place among them. A result without an address has the host ""."""
        return numbered(match[1] if (match := _HOST.match(result.url.lower())) else "" for result in self.results)
