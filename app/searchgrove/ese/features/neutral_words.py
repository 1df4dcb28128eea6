"""Words and lists that forms of every trade share, and that so say nothing about goods."""

import re
from functools import cache

from searchgrove.ese.model import Field
from searchgrove.text.languages import stop_words, word_list
from searchgrove.text.words import folded_words

_SETTING_LABEL = re.compile(r"\b(?:sort|order(?:ed)? by|per page|currency|ordon|trier|ordenar)", re.IGNORECASE)
_SEARCHING = frozenset({"search", "quick", "advanced", "find", "keyword", "keywords", "enter", "go", "site", "term"})
_SORT_ORDER = re.compile(r"\b(?:ascending|descending|relevance|low(?:est)? to high|high(?:est)? to low|a\W+z)\b", re.I)


def is_qualifier(word: str) -> bool:
    """Whether a folded word only qualifies an attribute, as "minimum" and "return" do."""
    return word in word_list("ese/qualifiers") or word in stop_words("en") or len(word) < 2


def is_informative_label(label: str) -> bool:
    """Whether a label says something about goods, unlike "Search by" and "Sort order"."""
    words = folded_words(label)
    return not (_SETTING_LABEL.search(label) or all(each in _SEARCHING or each in stop_words("en") for each in words))


@cache
def _generic_words() -> frozenset[str]:
    return word_list("ese/calendar") | word_list("ese/places")


def informative_values(field: Field) -> tuple[str, ...]:
    """The field's values, or none where they are dates, numbers, states, countries or sort orders."""
    sample = field.values[:: len(field.values) // 20 + 1]
    if _SETTING_LABEL.search(field.label) or any(map(_SORT_ORDER.search, sample)):
        return ()
    generic = sum(
        all(word in _generic_words() or word[0].isdigit() for word in folded_words(value)) for value in sample
    )
    return () if generic > 0.6 * len(sample) else field.values
