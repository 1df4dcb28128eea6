"""Comparing the parts of two references, as different databases spell them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from searchgrove.bibliography.names import OTHERS, parse_names
from searchgrove.text.spelling import fold

_WORD = re.compile(r"[^\W_]+")
_NUMBER = re.compile(r"[0-9]{1,12}")
_PAGES = re.compile(
    r"(?P<lost>^[a-z]{1,6}-)?(?P<letters>[a-z]{0,4}) ?0*(?P<first>[0-9]{1,12})"
    r"(?:[a-z]?[-–]+[a-z]{0,4}(?P<last>[0-9]{1,12}))?"
)
# What databases add after a title: "[Review] [41 refs]", "[French]", "(Structured abstract)".
_TAG = re.compile(
    r"(?<=\S)[ .]{0,3}(?:\[[^\[\]]{0,300}(?:\]|$)|\((?:review|(?:structured|provisional) abstract|[0-9]+ refs)\))[ .]*$"
)
_MOST_TAGS = 4
# Ovid's remarks on later papers, which can hold brackets of their own.
_REMARK = re.compile(r"(?<=.)\[(?:erratum|retraction|republished|reprint|update|comment|summary for)\b.*")
_GREEK = str.maketrans({"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "κ": "kappa", "&": " and "})
# A dash is a minus only at the end of a word: "HER2-", "CD4(-)".
_SIGN = re.compile(r"[+#<>≤≥]|[-−–](?:(?<=\w.)|(?<=\w\(.))(?![\w-])")
_SIGN_SPELLINGS = str.maketrans("−–≤≥", "--<>")
_LONGEST_TITLE = 600
_MOST_AUTHORS = 12
# A title with one of these is about another paper, whose title it often repeats.
_NOTICE_WORDS = """reply replies respond responds response rebuttal comment comments commentary re erratum errata
    correction corrigendum retraction addendum discussion editorial letter protocol update updated supplementary"""
_NOTICES = frozenset(_NOTICE_WORDS.split())
_ROMAN = {"i": "1", "ii": "2", "iii": "3", "iv": "4", "v": "5", "vi": "6", "vii": "7", "viii": "8", "ix": "9"}
_SMALL = "the of and for in on de la le des du di der fur und et an a s"
_SMALL_WORDS = frozenset(_SMALL.split())
_VENUE_PARTS = re.compile(r" ?[:=(\[/]| - |\. ?conference\b")
_NO_NAMES = frozenset(("anonymous", "anon", "unknown", "van", "von", "der", "den", "del", "de", "la", "le", "di", "al"))
# Apostrophes, and what a wrong encoding leaves of a letter.
_WITHIN_A_NAME = re.compile("['’?\ufffd]")
_FEWEST_WORDS_OF_A_PART = 3
# Shares of letters in common, in percent.
_RESPELLED_TITLE, _REWORDED_TITLE, _RESPELLED_NAME = 90, 75, 80


class Likeness(IntEnum):
    """How alike two titles are."""

    UNRELATED = 0
    # Much in common, but a word, a number or a "Reply" tells them apart.
    SIMILAR = 1
    # One lacks the other's subtitle or some of its words.
    SHORTENED = 2
    RESPELLED = 3
    EQUAL = 4


def title_words(title: str) -> list[str]:
    """A title's words, without case, diacritics or the tags that a database put after it."""
    text = _folded(title[:_LONGEST_TITLE])
    text = _REMARK.sub("", text) if "[" in text else text
    for _ in range(_MOST_TAGS if "[" in text or "(" in text else 0):
        text, found = _TAG.subn("", text)
        if not found:
            break
    # British and American spelling: "anaemia", "oedema".
    text = text.replace("ae", "e").replace("oe", "e")
    return _WORD.findall(text.translate(_GREEK) if "&" in text or not text.isascii() else text)


def compare_titles(one: list[str], other: list[str]) -> Likeness:
    short, long = sorted(("".join(one), "".join(other)), key=len)
    if short == long:
        return Likeness.EQUAL
    # Imported here, since most lists of web pages never get this far.
    from rapidfuzz.fuzz import ratio

    in_common = ratio(short, long)
    is_part = min(len(one), len(other)) >= _FEWEST_WORDS_OF_A_PART and (
        max(ratio(short, long[: len(short)]), ratio(short, long[-len(short) :])) >= _RESPELLED_TITLE
    )
    if in_common < _REWORDED_TITLE and not is_part:
        return Likeness.SIMILAR if long.startswith(short) or long.endswith(short) else Likeness.UNRELATED
    if _NOTICES.intersection(one) != _NOTICES.intersection(other):
        return Likeness.SIMILAR
    numbers, other_numbers = _numbers(one), _numbers(other)
    if numbers - other_numbers and other_numbers - numbers:
        return Likeness.SIMILAR
    own, other_own = _own_words(one, other), _own_words(other, one)
    if (own | other_own) <= _SMALL_WORDS:
        return Likeness.RESPELLED if numbers == other_numbers else Likeness.SHORTENED
    return Likeness.SIMILAR if own and other_own else Likeness.SHORTENED


def title_signs(title: str) -> str:
    """The symbols that change what a title says, in their order, as in "C++", "HER2-" and "aged <65"."""
    signs = _SIGN.findall(unicodedata.normalize("NFKC", title[:_LONGEST_TITLE]))
    return "".join(signs).translate(_SIGN_SPELLINGS) if signs else ""


def compare_signs(one: str, other: str) -> Likeness:
    """How alike two titles with these `title_signs` can be. Databases drop a sign, but do not put another for it."""
    short, long = sorted((one, other), key=len)
    if short != long and not _is_subsequence(short, long):
        return Likeness.SIMILAR
    # A lone dash may be punctuation, as in "pre- and postnatal".
    return Likeness.EQUAL if short.replace("-", "") == long.replace("-", "") else Likeness.SHORTENED


def _numbers(words: list[str]) -> set[str]:
    return {*_NUMBER.findall(" ".join(words)), *(_ROMAN[word] for word in words if word in _ROMAN)}


def _own_words(words: list[str], others: list[str]) -> set[str]:
    """The words that the others lack even with one letter changed, or with spaces put in or left out."""
    from rapidfuzz.distance import OSA

    joined = {"".join(run) for run in _runs(others)}
    split = {word for run in _runs(words) if "".join(run) in others for word in run}
    spare = Counter(others) - Counter(words)
    return {
        word
        for word in (Counter(words) - Counter(others)).keys() - joined - split - _ROMAN.keys()
        if not word.isdigit() and (len(word) <= 3 or all(OSA.distance(word, each) > 1 for each in spare))
    }


def _runs(words: list[str]) -> Iterator[list[str]]:
    return (words[start : start + length] for length in (2, 3) for start in range(len(words) - length + 1))


def surnames(authors: str) -> list[str]:
    """The last word of each of the first authors' family names: databases disagree on where such a name starts."""
    found = []
    for name in parse_names(";".join(authors.split(";", _MOST_AUTHORS)[:_MOST_AUTHORS])) if authors else ():
        family = _folded(name.family)
        words = [family] if family.isalpha() else _WORD.findall(_WITHIN_A_NAME.sub("", family))
        if name != OTHERS and words and words[-1] not in _NO_NAMES:
            found.append(words[-1])
    return found


def shared_authors(one: list[str], other: list[str]) -> float:
    """The share of the shorter list's surnames that the other list has, in some spelling."""
    from rapidfuzz.fuzz import ratio

    short, long = sorted((one, other), key=len)
    shared = sum(name in long or any(ratio(name, each) >= _RESPELLED_NAME for each in long) for name in short)
    return shared / len(short)


@lru_cache(maxsize=4096)
def venue_names(venue: str) -> list[list[str]]:
    """The words of a journal's name, and of each translation or subtitle that follows it."""
    text = _folded(venue[:_LONGEST_TITLE])
    parts = dict.fromkeys((text, *_VENUE_PARTS.split(text)[:2]))
    names = ([word for word in _WORD.findall(part) if word not in _SMALL_WORDS] for part in parts)
    return list(filter(None, names))


def is_same_venue(one: list[list[str]], other: list[list[str]]) -> bool:
    """Whether two `venue_names` are one journal's, in full, abbreviated or as initials."""
    return any(_abbreviates(a, b) or _abbreviates(b, a) for a in one[:2] for b in other) or any(
        _abbreviates(a, other[0]) or _abbreviates(other[0], a) for a in one[2:]
    )


def _abbreviates(short: list[str], full: list[str]) -> bool:
    if len(short) != len(full):
        return "".join(short) in ("".join(full), "".join(word[0] for word in full))
    return all(_is_contraction(a, b) or _is_contraction(b, a) for a, b in zip(short, full, strict=True))


def _is_contraction(short: str, word: str) -> bool:
    """Whether it is the word with letters left out, as "natl" is."""
    return short[0] == word[0] and _is_subsequence(short, word)


def _is_subsequence(short: str, long: str) -> bool:
    letters = iter(long)
    return all(letter in letters for letter in short)


def first_number(text: str) -> str:
    found = _NUMBER.search(text)
    return found[0].lstrip("0") if found else ""


class Pages(NamedTuple):
    # The first is 0 where a database has lost it, as Ovid's "Suppl-29" has.
    first: int
    last: int
    is_article_number: bool = False


def page_span(pages: str) -> Pages | None:
    """The first and the last page: 123 and 129 for "123-9"."""
    found = _PAGES.search(pages.lower())
    if not found:
        return None
    first, last = found["first"], found["last"] or found["first"]
    if found["lost"]:
        return Pages(0, int(last))
    is_article_number = len(first) >= 6 or (len(first) >= 4 and found["letters"] not in ("", "s") and not found["last"])
    return Pages(int(first), max(int(first), int(first[: max(len(first) - len(last), 0)] + last)), is_article_number)


def pages_overlap(one: Pages, other: Pages) -> bool:
    if one.first and other.first:
        return max(one.first, other.first) <= min(one.last, other.last)
    cut, whole = sorted((one, other))
    return str(whole.last).endswith(str(cut.last))


def _folded(text: str) -> str:
    return text.lower() if text.isascii() else fold(unicodedata.normalize("NFKC", text))
