"""The language of a page."""

import re

import numpy as np

from searchgrove.options.topics import LANGUAGES
from searchgrove.text import languages
from searchgrove.text.words import folded_words

_SAMPLE = 1500
_KANA = re.compile("[\u3041-\u30fa]")
# The share of different words that are stop words, from which a text is surely English.
_SURELY_ENGLISH = 0.12


def page_language(text: str, stated: str) -> str:
    """A two-letter code. A stated "en" is often only the template's default, so then the text decides."""
    middle = len(text) // 2
    sample = text if len(text) <= 2 * _SAMPLE else f"{text[:_SAMPLE]}\n{text[middle : middle + _SAMPLE]}"
    words = list(dict.fromkeys(folded_words(sample)))
    if not words:
        return stated or "en"
    stops = languages.stop_languages(words)
    found = languages.CODES[languages.detect(words, stops, np.arange(len(words)), np.zeros(len(words), np.intp), 1)[0]]
    if found == "ja" and not _KANA.search(sample):
        found = "zh"
    is_english = found == "en" and stops[:, languages.ENGLISH].mean() >= (
        _SURELY_ENGLISH if stated in LANGUAGES else _SURELY_ENGLISH / 2
    )
    return found if stated in ("", "en") or is_english else stated
