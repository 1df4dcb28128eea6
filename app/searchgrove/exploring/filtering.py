"""The filter of the window and of `--filter`: the query language, applied to a list and the user's notes on it."""

import re
from collections.abc import Mapping, Sequence
from functools import partial

from searchgrove.fields import FIELDS
from searchgrove.model import Result
from searchgrove.query import parse_query
from searchgrove.text.spelling import fold

_SEARCHED_FIELDS = [name for name, each in FIELDS.items() if each.searchable]
_ROMANIAN_ENDING = re.compile(r"(?<=[a-z]{4})[aei]$")


def searchable_text(result: Result) -> str:
    """All that the filter looks in, folded. A phrase cannot run from one line into the next."""
    fields = (result.fields.get(name, "") for name in _SEARCHED_FIELDS) if result.fields else ()
    return fold("\n".join((result.title, result.url, result.snippet, *fields)))


class ListFilter:
    """Filters one list. `texts` has each result's `searchable_text`, and `notes` go by index."""

    def __init__(
        self, results: Sequence[Result], texts: Sequence[str], notes: Mapping[int, str], language: str
    ) -> None:
        from searchgrove.metasearch.matching import Matcher

        noted = list(texts)
        for index, note in notes.items():
            noted[index] += f"\n{fold(note)}"
        self._matcher, self._language = Matcher(results, noted), language

    def matching(self, typed: str) -> list[int]:
        return self._matcher.matching(parse_query(typed), partial(_shortened, language=self._language))


def typed_spans(text: str, typed: str, language: str) -> list[tuple[int, int]]:
    """Where the words that a filter seeks stand in a text."""
    sought = (fold(term.native or term.value) for term in parse_query(typed).terms() if not term.field)
    if not (words := [_shortened(word, language) for word in sought if word.strip()]):
        return []
    folded = text.lower() if text.isascii() else "".join(fold(letter)[:1] or " " for letter in text)
    choices = "|".join(r"[ \-–]+".join(map(re.escape, word.split())) for word in words)
    ending = "[aei]*" if language == "ro" else ""
    return [found.span() for found in re.finditer(f"(?:{choices}){ending}", folded)]


def _shortened(word: str, language: str) -> str:
    """A Romanian word loses its last vowel, so that "lumina" finds "luminii"."""
    return _ROMANIAN_ENDING.sub("", word) if language == "ro" else word
