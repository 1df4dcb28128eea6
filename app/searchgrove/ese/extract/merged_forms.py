"""Splitting a form that searches several kinds of goods by its leading words: "Book author", "Music artist"."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from searchgrove.ese.extract.fields import TEXT_BOXES
from searchgrove.ese.features.neutral_words import is_qualifier
from searchgrove.ese.model import Field
from searchgrove.text.words import folded_words

_LEAST_COVERED = 2 / 3
_MOST_CHOICES, _MOST_PARTS = 40, 8


def split_merged(fields: Sequence[Field]) -> dict[str, tuple[Field, ...]]:
    """The logical forms by leading word; empty unless the form is merged. Fields of no group belong to them all."""
    if groups := _groups([each.label for each in fields]):
        grouped = {place for places in groups.values() for place in places}
        return {
            word: tuple(each for place, each in enumerate(fields) if place in places or place not in grouped)
            for word, places in groups.items()
        }
    # The attributes may instead be the choices of a list that says what the text box means.
    if any(each.kind in TEXT_BOXES for each in fields) and len(fields) <= 3:
        for chooser in fields:
            if len(chooser.values) <= _MOST_CHOICES and (groups := _groups(chooser.values)):
                return {
                    word: tuple(
                        replace(each, values=tuple(each.values[place] for place in places)) if each is chooser else each
                        for each in fields
                    )
                    for word, places in groups.items()
                }
    return {}


def _groups(names: Sequence[str]) -> dict[str, list[int]]:
    if len(names) < 4:
        return {}
    by_word: defaultdict[str, list[int]] = defaultdict(list)
    endings: defaultdict[str, set[str]] = defaultdict(set)
    for place, name in enumerate(names):
        word, *rest = folded_words(name) or [""]
        if rest and word.isalpha() and not is_qualifier(word):
            by_word[word].append(place)
            endings[word].add(" ".join(rest))
    # "Outbound date, outbound time" differ only in qualifiers: they are no kind of goods.
    groups = {
        word: places
        for word, places in by_word.items()
        if len(endings[word]) >= 2
        and not all(is_qualifier(each) for ending in endings[word] for each in ending.split())
    }
    covered = sum(map(len, groups.values()))
    return groups if 2 <= len(groups) <= _MOST_PARTS and covered >= _LEAST_COVERED * sum(map(bool, names)) else {}
