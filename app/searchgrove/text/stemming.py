"""Which stemmer reads which language."""

from collections.abc import Sequence

import searchgrove_stemmers

_UNINFLECTED = ("zh", "ja")


def stem_words(words: Sequence[str], language: str, stemmer: str) -> list[str]:
    """Stems of lower-case words. `stemmer` is a choice of the option, or "classic" for the papers' method."""
    if stemmer == "none" or language in _UNINFLECTED:
        return list(words)
    if stemmer == "classic" and language == "en":
        from nltk.stem import PorterStemmer

        return list(map(PorterStemmer().stem, words))
    choose = searchgrove_stemmers.snowball if stemmer == "snowball" else searchgrove_stemmers.for_language
    return choose(language).stem_words(words)
