"""One spelling for comparing text: lower case, no diacritics."""

import re
import unicodedata

# Accents only: the marks of Devanagari or kana make other letters and must stay.
_ACCENTS = re.compile("[\u0300-\u036f]+")


def fold(text: str) -> str:
    """Lower case without diacritics, so that ș, ş, S and s are one letter."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", text.casefold())))
