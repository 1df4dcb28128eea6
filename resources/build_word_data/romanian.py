"""Romanian vectors and parts of speech from the glossary in romanian/, whose lines are `form/form gloss gloss`."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from english import English

from searchgrove.text.arrays import Reals
from searchgrove.text.spelling import fold
from searchgrove.text.stemming import stem_words

# For each file: its (noun, adjective, verb), and its say in the vector of a stem that several entries share.
_PARTS = {
    "nouns": ((1, 0, 0), 1),
    "adjectives": ((0, 1, 0), 0.6),
    "verbs": ((0, 0, 1), 0.4),
    "adverbs": ((0, 0, 0), 0.4),
}
# Regular endings, folded, by the dictionary form's last letters. Forms that do not exist do no harm.
_ENDINGS = {
    "nouns": {
        "a": "a e ei ele elor i ii ile ilor",
        "ie": "ie ia iei ii iile iilor",
        "e": "e ea ei ele elui elor i ii ile ilor",
        "u": "u ul ului i ii ile ilor e ele uri urile urilor",
        "i": "i ii ile ilor iul iului",
        "": "- ul ului uri urile urilor i ii ilor e ele elor",
    },
    "adjectives": {"e": "e i ea ele ii", "u": "u a e i ul", "": "- a e i ul ele ii"},
    "verbs": {
        "ea": "ea eau em e ut uta ute uti and",
        "a": "a am ati au - i e ez ezi eaza eze ase and at ata ate",
        "i": "i im iti ea eau - e esc esti este easca ise ind it ita ite",
        "e": "e em eti ea eau - a i ut uta ute uti and",
    },
    "adverbs": {"": "-"},
}
# These describe another noun, and have no one nominative to be turned into.
_GENITIVES = ("ei", "iei", "elui")
# A form that an ending makes counts this much against one that the glossary gives.
_DERIVED = 0.35


def romanian_meanings(english: English) -> dict[str, tuple[Reals, float]]:
    """Each stem's vector and rank: the mean of its glosses'."""
    row_of = {stem: row for row, stem in enumerate(english.stems)}
    glossed: dict[str, list[tuple[int, float]]] = defaultdict(list)
    for part, forms, glosses in _entries():
        rows = [row_of.get(stem) for stem in stem_words(glosses, "en", "standard")]
        for stem in set(stem_words(forms, "ro", "standard")):
            glossed[stem] += [(row, _PARTS[part][1] / place) for place, row in enumerate(rows, 1) if row is not None]
    meanings = {}
    for stem, weighted in glossed.items():
        if weighted:
            chosen, weights = map(list, zip(*weighted, strict=True))
            meanings[stem] = np.average(english.vectors[chosen], axis=0, weights=weights), english.ranks[chosen].min()
    return meanings


def romanian_parts_of_speech() -> dict[str, Reals]:
    """(noun, adjective, verb) for the glossary's forms and their regular inflections."""
    votes: dict[str, dict[str, float]] = defaultdict(dict)
    for part, forms, _ in _entries():
        for form in forms:
            last, endings = next((each for each in _ENDINGS[part].items() if form.endswith(each[0])), ("", "- a e i"))
            for ending in endings.split():
                role = "adjectives" if ending in _GENITIVES else part
                votes[form.removesuffix(last) + ending.strip("-")].setdefault(role, _DERIVED)
            votes[form][part] = 1
    return {
        form: np.average([_PARTS[part][0] for part in parts], axis=0, weights=list(parts.values()))
        for form, parts in votes.items()
    }


def _entries() -> Iterator[tuple[str, list[str], list[str]]]:
    for part in _PARTS:
        for line in fold((Path(__file__).parent / "romanian" / f"{part}.txt").read_text("utf-8")).splitlines():
            forms, *glosses = line.split()
            yield part, forms.split("/"), glosses
