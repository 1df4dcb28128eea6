"""Splitting text into words and punctuation, and joining words back into a phrase."""

import re
from collections.abc import Iterable
from functools import cache

from searchgrove.text.languages import stop_words
from searchgrove.text.spelling import fold

_HAN = "\u3400-\u4dbf\u4e00-\u9fff々"
_KATAKANA = "\u30a1-\u30fa\u30fc"
_HIRAGANA = "\u3041-\u309f"
# Beyond \w: combining accents, Arabic vowel marks and the vowel signs of Indic scripts.
_LETTER = "\\w\u0300-\u036f\u064b-\u065f\u0900-\u0963\u0981-\u0dff"
# A word keeps a leading hyphen, so that "X-Men" is two terms and can still be spelled as one.
WORD = re.compile(rf"-?[{_LETTER}]+(?:['’.&][{_LETTER}]+)*(?:\+\+|(?<=\b[CF])#)?")
TOKEN = re.compile(rf"{WORD.pattern}|\S")
UNSPACED = re.compile(f"[{_HAN}]+|[{_KATAKANA}]+|[{_HIRAGANA}]+")
_HAN_START = re.compile(f"[{_HAN}]")
# "Verdi's" is "verdi"; "l'opera" is "opera".
CLITIC = re.compile(r"['’]s$|^(?:[cdjlmnst]|qu|dell|nell|all|dall|sull)['’](?=\w\w)")


def spaced(text: str) -> str:
    """Chinese and Japanese have no spaces: Han runs become overlapping pairs, kana runs become words."""
    return text if text.isascii() else UNSPACED.sub(_spaced_run, text)


def _spaced_run(match: re.Match[str]) -> str:
    run = match[0]
    if not _HAN_START.match(run):
        return f" {run} "
    pairs = (" ".join(part[i : i + 2] for i in range(len(part) - 1)) for part in _han_particles().split(run))
    return f" {' , '.join(pairs)} "


@cache
def _han_particles() -> re.Pattern[str]:
    particles = sorted(stop_words("zh"), key=lambda word: (-len(word), word))
    return re.compile("|".join(map(re.escape, particles)))


def is_han(word: str) -> bool:
    return _HAN_START.match(word) is not None


def bare(token: str) -> str:
    """A token in lower case without its hyphen and clitics; empty for punctuation."""
    word = token.lower()
    if word.isalnum():
        return word
    word = word.replace("’", "'").strip("-_")
    return CLITIC.sub("", word) if word[:1].isalnum() else ""


def folded_words(text: str) -> list[str]:
    return [fold(word) for word in map(bare, WORD.findall(spaced(text))) if word]


def join(tokens: Iterable[str]) -> str:
    """The text that a run of tokens was cut from."""
    phrase = ""
    for token in tokens:
        if not phrase:
            phrase = token.lstrip("-")
        elif is_han(token) and token[0] == phrase[-1]:
            phrase += token[1:]
        elif token[0] == "-" or (UNSPACED.match(token) and UNSPACED.match(phrase[-1])):
            phrase += token
        else:
            phrase += f" {token}"
    return phrase
