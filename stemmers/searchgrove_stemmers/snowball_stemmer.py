"""The Snowball stemmers, by ISO 639-1 code."""

from collections.abc import Iterable

import Stemmer as pystemmer

ALGORITHMS = {
    "ar": "arabic",
    "ca": "catalan",
    "cs": "czech",
    "da": "danish",
    "de": "german",
    "el": "greek",
    "en": "english",
    "eo": "esperanto",
    "es": "spanish",
    "et": "estonian",
    "eu": "basque",
    "fa": "persian",
    "fi": "finnish",
    "fr": "french",
    "ga": "irish",
    "hi": "hindi",
    "hu": "hungarian",
    "hy": "armenian",
    "id": "indonesian",
    "it": "italian",
    "lt": "lithuanian",
    "ne": "nepali",
    "nl": "dutch",
    "no": "norwegian",
    "pl": "polish",
    "pt": "portuguese",
    "ro": "romanian",
    "ru": "russian",
    "sr": "serbian",
    "st": "sesotho",
    "sv": "swedish",
    "ta": "tamil",
    "tr": "turkish",
    "yi": "yiddish",
}


class SnowballStemmer:
    def __init__(self, code: str) -> None:
        if code not in ALGORITHMS:
            raise ValueError(f"There is no stemmer for {code!r}. The languages are: {', '.join(ALGORITHMS)}.")
        self._algorithm = ALGORITHMS[code]

    def stem(self, word: str) -> str:
        return self.stem_words([word])[0]

    def stem_words(self, words: Iterable[str]) -> list[str]:
        # Threads may not share a PyStemmer object, and making one costs less than a microsecond.
        # Its cache is off (0): it is slower than stemming again.
        stems: list[str] = pystemmer.Stemmer(self._algorithm, 0).stemWords([word.lower() for word in words])
        return stems
