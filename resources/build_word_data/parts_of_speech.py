"""How likely each English word form is to be a noun, an adjective or a verb."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import sources

from searchgrove.text.arrays import Reals

# Adverbs and function words are none of the three. A form in -ing counts as half a noun: "testing", "mining".
_BY_TAG = {"NN": (1, 0, 0), "JJ": (0, 1, 0), "VBG": (0.5, 0.1, 0.4), "VBN": (0, 0.4, 0.6), "VB": (0, 0, 1)}
_TAGS = {"noun": "NN", "adj": "JJ", "adv": "RB"}
_LEXICON_SHARE = 0.5


def english_parts_of_speech(root: Path) -> dict[str, Reals]:
    """The mean of what WordNet's counts and Brill's lexicon say. Each row is (noun, adjective, verb)."""
    real = set(sources.listed_words(root))
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    for form, tag, count in _inflected(root):
        if form in real:
            uses[form][tag] += count  # type: ignore[assignment]
    chances = {
        form: np.average([_chances(tag) for tag in tags], axis=0, weights=list(tags.values()))
        for form, tags in uses.items()
    }
    for form, tag in sources.usual_tags().items():
        if form.isalpha() and form.islower():
            chances[form] = _LEXICON_SHARE * _chances(tag) + (1 - _LEXICON_SHARE) * chances.get(form, _chances(tag))
    return chances


def _chances(tag: str) -> Reals:
    return np.array(_BY_TAG.get(tag) or _BY_TAG.get(tag[:2], (0, 0, 0)), float)


def _inflected(root: Path) -> Iterator[tuple[str, str, float]]:
    """Every form that each lemma might have, with its tag and its rough share of the lemma's uses."""
    lemmas = sources.lemma_uses(root)
    for part, tag in _TAGS.items():
        yield from ((lemma, tag, uses) for lemma, uses in lemmas[part].items())
    for lemma, uses in lemmas["noun"].items():
        yield from ((form, "NN", uses * 0.4) for form in _with_ending(lemma, "s"))
    for lemma, uses in lemmas["verb"].items():
        yield lemma, "VB", uses * 0.35
        for ending, tag, share in (("s", "VB", 0.1), ("ed", "VBN", 0.4), ("ing", "VBG", 0.15)):
            yield from ((form, tag, uses * share) for form in _with_ending(lemma, ending))
    for form, lemma in sources.irregular_forms(root, "noun").items():
        yield form, "NN", 1 + lemmas["noun"][lemma] * 0.4
    for form, lemma in sources.irregular_forms(root, "verb").items():
        yield form, "VBG" if form.endswith("ing") else "VBN", 1 + lemmas["verb"][lemma] * 0.2


def _with_ending(lemma: str, ending: str) -> set[str]:
    if ending == "s":
        return {f"{lemma[:-1]}ies" if lemma.endswith("y") else "", lemma + ("es" if lemma[-1] in "hsxz" else "s")}
    return {lemma.removesuffix("e") + ending}
