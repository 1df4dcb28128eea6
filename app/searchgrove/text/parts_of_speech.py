"""How likely a word is to be a noun, an adjective or a verb, whatever stands around it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from searchgrove.text.arrays import Reals
from searchgrove.text.word_tables import column, rows_of
from searchgrove.text.word_vectors import ANY_LANGUAGE, ROMANIAN

TABLE = "parts_of_speech"
# For words that the table lacks: the first ending that fits, with its (noun, adjective, verb).
# A Romanian genitive describes another noun, so it counts as an adjective unless its nominative is certain.
_ENDINGS = {
    "en": {r"...(?:[^a]al|ic|ous|ive|ular|[ai]ble|less)$": (0.2, 0.8, 0), "...ed$": (0, 0.5, 0.5), "...ly$": (0, 0, 0)},
    "ro": {
        "...(?:eaza|este|[aei]nd|[aiu]sera|[aiu]se|au|eze|easca)$": (0.05, 0.05, 0.9),
        "...(?:[ai]t|[ai]te|ata)$": (0.3, 0.35, 0.35),
        "...(?:ic|al|ar|iv|bil|os|oas|esc)[aei]?$|...[^l]ei$": (0.3, 0.7, 0),
    },
}
# Numbers, and the shortest words of an alphabet other than the Latin, are none of the three.
_NO_ENDING = re.compile(r"^\d+$|^[\u0370-\u06ff]{1,3}$")
_PATTERNS = {
    language: re.compile("|".join([*(f"({ending})" for ending in endings), _NO_ENDING.pattern]))
    for language, endings in _ENDINGS.items()
}
_UNKNOWN = (0.9, 0.05, 0.05)
# A function word is short, and the multilingual model gives it less than this chance of being a noun.
_LONGEST_FUNCTION_WORD, _FUNCTION_WORD = 6, 0.35


class PartsOfSpeech(NamedTuple):
    """A chance for each word. Adverbs, function words and numbers have little of any."""

    noun: Reals
    adjective: Reals
    verb: Reals


def parts_of_speech(words: Sequence[str], language: str) -> Reals:
    """Folded words by the three parts, in the order of `PartsOfSpeech`."""
    prefix = {"en": "", "ro": ROMANIAN}.get(language, ANY_LANGUAGE)
    rows = rows_of(TABLE, [prefix + word for word in words] if prefix else words)
    chances: Reals = column(TABLE, "chances").take(rows, axis=0) / np.float32(255)
    unknown = np.flatnonzero(rows < 0)
    chances[unknown] = _guessed([words[place] for place in unknown.tolist()], language)
    return chances


def _guessed(words: Sequence[str], language: str) -> Reals:
    endings = _ENDINGS.get(language, {})
    guesses = np.array([_UNKNOWN, *endings.values(), (0, 0, 0)], np.float32)
    search = _PATTERNS.get(language, _NO_ENDING).search
    chances: Reals = guesses[[(found.lastindex or -1) if (found := search(word)) else 0 for word in words]]
    # A short word may be a function word of another language, even of one that is not listed.
    short = [place for place, word in enumerate(words) if len(word) <= _LONGEST_FUNCTION_WORD]
    rows = rows_of(TABLE, [ANY_LANGUAGE + words[place] for place in short])
    foreign = column(TABLE, "chances")[rows] / np.float32(255)
    is_function_word = (rows >= 0) & (foreign[:, 0] < _FUNCTION_WORD)
    chances[np.array(short, np.intp)[is_function_word]] = 0
    return chances
