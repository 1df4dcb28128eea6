"""Which stemmer reads which language."""

from collections.abc import Sequence
from itertools import filterfalse

import searchgrove_stemmers

_UNINFLECTED = ("zh", "ja")
# A list is read again for each engine that answers and each move of the slider.
_known: dict[tuple[str, str], dict[str, str]] = {}
_MOST_KNOWN = 30_000


def stem_words(words: Sequence[str], language: str, stemmer: str) -> list[str]:
    """Stems of lower-case words. `stemmer` is a choice of the option, or "porter", the papers' choice for English."""
    if stemmer == "none" or language in _UNINFLECTED:
        return list(words)
    if language != "ro" and stemmer != "porter":  # Snowball's are compiled, and as quick as a look-up
        return _stem_anew(list(words), language, stemmer)
    known = _known.get((language, stemmer), {})
    # Replaced, never emptied, because another thread may be reading it.
    known = _known[language, stemmer] = known if len(known) < _MOST_KNOWN else {}
    new = list(filterfalse(known.__contains__, words))
    known.update(zip(new, _stem_anew(new, language, stemmer), strict=True))
    return list(map(known.__getitem__, words))


def _stem_anew(words: list[str], language: str, stemmer: str) -> list[str]:
    if stemmer == "porter" and language == "en":
        from nltk.stem import PorterStemmer

        return list(map(PorterStemmer().stem, words))
    choose = searchgrove_stemmers.snowball if stemmer == "snowball" else searchgrove_stemmers.for_language
    return choose(language).stem_words(words)
