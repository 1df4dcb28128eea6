"""The bundled trades with their typical goods, and how much a word of any language speaks for each."""

import tomllib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

import searchgrove_resources
from searchgrove.options.topics import LANGUAGES
from searchgrove.text.arrays import Flags, Reals, unit_rows
from searchgrove.text.languages import stop_words, word_list
from searchgrove.text.spelling import fold
from searchgrove.text.stemming import stem_words
from searchgrove.text.terms import numbered
from searchgrove.text.word_vectors import lengths_at, meaning_rows, vectors_at, word_vectors
from searchgrove.text.words import folded_words

_FOLDER = searchgrove_resources.FOLDER / "ese" / "trades"
# Below this cosine, two words have nothing to do with each other.
_UNRELATED = 0.4
# A foreign word is known by a piece that it starts with. If the piece leaves this many letters over, it may be chance.
_LEFT_OVER, _BY_CHANCE = 4, 0.3
_COMPOUNDING = frozenset({"da", "de", "en", "nl", "no", "sv"})
_SHORTEST_PART, _LONGEST_COMPOUND = 4, 30
# Languages whose goods are close enough to those of a listed one.
_RELATIVES = {"ca": "es", "da": "sv", "gl": "pt", "nb": "sv", "no": "sv", "bg": "ru", "uk": "ru"}
_BLOCK = 4000
# Above 1, a word that is only somewhat like a trade's goods counts for little.
_POWER = 1.5
# What a listed word keeps of its nearness to the trades that do not list it.
_BESIDE = 0.5


class WordMeanings(NamedTuple):
    """Words × trades, from 0 to 1; and words × dimensions, longer where a word says more of the goods."""

    trades: Reals
    vectors: Reals


class Trades:
    """`names` and `sectors` have an entry for each trade, in English."""

    def __init__(self, by_sector: Mapping[str, Mapping[str, str]]) -> None:
        self.names = [name for trades in by_sector.values() for name in trades]
        self.sectors = [sector for sector, trades in by_sector.items() for _ in trades]
        self._english = {
            name: [word for word in folded_words(f"{name} {goods}") if word not in _general_words()]
            for trades in by_sector.values()
            for name, goods in trades.items()
        }
        goods = list(self._english.values())
        self._goods = unit_rows(word_vectors([word for words in goods for word in words]))
        self._starts = np.cumsum([0, *map(len, goods)])[:-1]
        self.vectors = unit_rows(np.add.reduceat(self._goods, self._starts))
        self._shop_words = unit_rows(word_vectors(sorted(word_list("ese/shop_words"))))
        sectors = numbered(self.sectors)[1]
        self.same_sector: Flags = sectors[:, None] == sectors
        self._listed: dict[str, dict[str, list[int]]] = {}

    def meanings(self, words: Sequence[str], language: str) -> WordMeanings:
        """What lower-case words of one language say. A listed word counts in full, another by its nearness."""
        folded = list(map(fold, words))
        stems = _stems(words, language)
        rows = meaning_rows(folded, stems, language)
        weights = np.minimum(lengths_at(rows), 1)
        if language not in ("en", "ro"):
            shortened = [word[: max(len(word) - _LEFT_OVER, 0)] or "-" for word in folded]
            weights[meaning_rows(shortened, shortened, language) == rows] *= _BY_CHANCE
        known, row = np.unique(rows, return_inverse=True)
        vectors = unit_rows(vectors_at(known))
        nearness = np.vstack([self._nearness(block) for block in np.array_split(vectors, len(known) // _BLOCK + 1)])
        weights *= 1 - nearness[row, -1]
        trades, vectors = nearness[row, :-1] * weights[:, None], vectors[row] * weights[:, None]
        for place, listed in enumerate(self._look_up(folded, stems, language, rows >= 0)):
            if listed:
                trades[place] *= _BESIDE
                trades[place, listed] = len(listed) ** -0.5
                if language == "en" and rows[place] >= 0:
                    vectors[place] /= max(weights[place], 1e-6)
                else:
                    vectors[place] = self.vectors[listed].mean(axis=0)
        return WordMeanings(trades, vectors)

    def informative(self, words: Sequence[str]) -> list[str]:
        """The folded words that can name goods: no stop words, numbers, or words that every shop uses."""
        return [word for word in words if len(word) > 2 and word.isalpha() and word not in _general_words()]

    def language_listing(self, word: str) -> str:
        """The first language that lists a lower-case word among its goods; else English."""
        if self.lists(word):
            return "en"
        codes = sorted(file.stem for file in _FOLDER.glob("*.toml"))
        # Short stems of other languages match English words by chance, so those must be listed just as they are.
        is_english = word.isascii() and word_vectors([word]).any()
        keys = {code: word if is_english else _stems([word], code)[0] for code in codes}
        listing = (code for code in codes if keys[code] in self._stems_listed(code) and word not in _general_words())
        return next(listing, "en")

    def lists(self, word: str) -> bool:
        """Whether a trade has this lower-case English word among its goods."""
        return _stems([word], "en")[0] in self._stems_listed("en")

    def _nearness(self, vectors: Reals) -> Reals:
        """Words × (trades + 1): how near each is to a trade's nearest goods, and lastly to what all shops say."""
        to_goods = np.maximum.reduceat(vectors @ self._goods.T, self._starts, axis=1)
        cosines = np.column_stack([to_goods, (vectors @ self._shop_words.T).max(axis=1)])
        nearness: Reals = np.clip((cosines - _UNRELATED) / (1 - _UNRELATED), 0, 1)
        nearness[:, :-1] **= _POWER
        return nearness

    def _look_up(self, words: Sequence[str], stems: Sequence[str], language: str, known: Flags) -> list[list[int]]:
        """For each word, the trades that list it, or a part of it, in its own language or in English."""
        relative = _RELATIVES.get(language, language)
        own, english = self._stems_listed(relative), self._stems_listed("en")
        found = []
        for word, stem, is_known in zip(
            words, stems if relative == language else _stems(words, relative), known, strict=True
        ):
            listed = own.get(stem) or (english.get(word) if len(word) > _SHORTEST_PART else None)
            if not listed and language in _COMPOUNDING and not (is_known and language == "en"):
                listed = _by_parts(word, stem, own)
            found.append(listed or [])
        return found

    def _stems_listed(self, language: str) -> dict[str, list[int]]:
        """The trades that list each word or stem."""
        if language not in self._listed:
            goods = self._english if language == "en" else {n: text.split() for n, text in _read(language).items()}
            listed: defaultdict[str, list[int]] = defaultdict(list)
            for number, name in enumerate(self.names):
                words = goods.get(name, [])
                for stem in {*_stems(words, language), *map(fold, words)}:
                    listed[stem].append(number)
            self._listed[language] = dict(listed)
        return self._listed[language]


@cache
def _general_words() -> frozenset[str]:
    return stop_words("en") | word_list("ese/shop_words")


def _by_parts(word: str, stem: str, listed: Mapping[str, list[int]]) -> list[int]:
    """The trades of the longest listed words that a compound starts and ends with: "Hundefutter", "usedbooks"."""
    if len(word) > _LONGEST_COMPOUND:
        return []
    lengths = range(len(word) - 3, _SHORTEST_PART - 1, -1)
    head = next((listed[word[:length]] for length in lengths if word[:length] in listed), [])
    ends = (each[-length:] for length in lengths for each in (word, stem) if len(each) > length)
    return sorted({*head, *next((listed[end] for end in ends if end in listed), [])})


def _stems(words: Sequence[str], language: str) -> list[str]:
    if language not in LANGUAGES:
        return list(map(fold, words))
    # Romanian is often typed without diacritics, so its stems must not depend on them.
    return list(map(fold, stem_words(list(map(fold, words)) if language == "ro" else words, language, "standard")))


def _read(language: str) -> dict[str, Any]:
    file = _FOLDER / f"{language}.toml"
    return tomllib.loads(file.read_text("utf-8")) if file.is_file() else {}


@cache
def bundled_trades() -> Trades:
    return Trades(_read("en"))
