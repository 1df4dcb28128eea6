"""A result list as the methods and the labeller see it."""

import re
from collections.abc import Iterable
from functools import cached_property
from itertools import count

import numpy as np

from searchgrove.model import ResultList
from searchgrove.options import Options
from searchgrove.text.arrays import Flags, Indices, Reals, distinct, places_in
from searchgrove.text.languages import word_list
from searchgrove.text.matrix import Matrix, term_counts
from searchgrove.text.spelling import fold
from searchgrove.text.stemming import stem_words
from searchgrove.text.terms import numbered, read_terms
from searchgrove.text.word_vectors import stem_vectors, word_vectors
from searchgrove.text.words import folded_words

TITLE_WEIGHT = 2.0
_SUPPLIER_SHARE = 0.15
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
        self._word_places = dict(zip(self.terms.words, count()))
        self._words = frozenset(self.terms.words)
        self._listed: dict[str, Flags] = {}

    def words_among(self, words: Iterable[str]) -> Flags:
        """Which of the list's words are among these folded ones."""
        marked = np.zeros(len(self.terms.words) + 1, bool)
        marked[places_in(self._word_places, list(words), -1)] = True
        return marked[:-1]

    def words_in(self, list_name: str) -> Flags:
        """Which of the list's words are in one of the bundled word lists."""
        if list_name not in self._listed:
            self._listed[list_name] = self.words_among(word_list(f"words/{list_name}") & self._words)
        return self._listed[list_name]

    def stems_of(self, words: Flags) -> Flags:
        marked = np.zeros(len(self.terms.stems), bool)
        marked[self.terms.stem_of_word[words]] = True
        return marked

    def stems_of_list(self, list_name: str) -> Flags:
        return self.stems_of(self.words_in(list_name))

    def stems_in(self, text: str) -> Flags:
        """Which of the list's stems a text has, even in forms that no result uses."""
        words = folded_words(text)
        marked = self.stems_of(self.words_among(words))
        unseen = [word for word in words if word not in self._word_places]
        for stem in stem_words(unseen, self.terms.language, self.stemmer):
            if stem in self.terms.stems:
                marked[self.terms.stems.index(stem)] = True
        return marked

    @cached_property
    def in_query(self) -> Flags:
        return self.stems_in(self.query)

    @cached_property
    def counts(self) -> Matrix:
        return term_counts(self.terms, TITLE_WEIGHT)

    @cached_property
    def sites(self) -> Indices:
        """A number for each result, shared by those of one host, whose wording is no independent evidence."""
        _, host = numbered(match[1] if (match := _HOST.match(result.url.lower())) else "" for result in self.results)
        # A host that supplies much of the list (an encyclopaedia, a DOI resolver, no host at all) has many authors.
        supplier = np.bincount(host)[host] > max(_SUPPLIER_SHARE * len(host), 1)
        return np.where(supplier, len(host) + np.arange(len(host)), host)

    def site_counts(self, results: Indices, columns: Indices, width: int) -> Indices:
        """From how many sites each column's results come."""
        return np.bincount(distinct(self.sites[results] * width + columns) % max(width, 1), minlength=width)

    @cached_property
    def stem_vectors(self) -> Reals:
        terms = self.terms
        if self.stemmer == "standard":
            return stem_vectors(terms.stems, terms.language)
        return word_vectors([fold(spelling) for spelling in terms.spellings()], terms.language)
