"""Putting a phrase or a topic into the results' own words."""

import re
from collections import defaultdict
from collections.abc import Iterable
from textwrap import shorten

from searchgrove.model import Result
from searchgrove.text.spelling import fold
from searchgrove.text.terms import PUNCTUATION, Terms
from searchgrove.text.words import join

# Folded verbs and genitives: no label should start with one.
ROMANIAN_NON_HEAD = re.compile(r"\w{3}(?:eaza|esc|ind|lui|lor|[^l]ei)$")
_COMMAS_BELOW = str.maketrans("şţŞŢ", "șțȘȚ")
# Not a full stop after an initial or an abbreviation such as "Dr".
_SENTENCE_END = re.compile(r"[.!?。](?:(?<=。)|(?<![A-Z].)(?<![A-Z]..)(?= ))")
_GAPS = ("...", "…", " | ", " · ", " • ")
_DEFINITIONS = (" is a ", " is an ", " is the ", " was a ", " este ")
_LONGEST_ACRONYM = 7
_LINE = 160


def usual_spelling(terms: Terms, uses: Iterable[tuple[int, int]]) -> str:
    """How a phrase is most often written, given the first and last token of its uses."""
    votes: dict[tuple[int, ...], int] = {}
    form, part, stem = terms.form.data, terms.part.data, terms.stem.data  # quicker than numpy, an item at a time
    for first, last in uses:
        forms = tuple(form[first : last + 1])
        # Titles and the starts of sentences capitalise any word, so they say less about its case.
        in_sentence = part[first] and stem[first - 1] != PUNCTUATION
        votes[forms] = votes.get(forms, 0) + (4 if in_sentence else 1)
    written: dict[str, int] = {}
    for forms, count in votes.items():
        text = join(map(terms.forms.__getitem__, forms))
        written[text] = written.get(text, 0) + count
    text = _commonest(written, terms.language) if len(written) > 1 else next(iter(written))
    if text.isupper() and _is_shouted(terms, text, first, last):
        text = text.title()
    text = text.removesuffix("'s").removesuffix("’s")
    return text.translate(_COMMAS_BELOW) if terms.language == "ro" else text


def _is_shouted(terms: Terms, text: str, first: int, last: int) -> bool:
    """Capitals make an acronym unless there are many, or the words around are in capitals too."""
    letters = sum(map(str.isalpha, text))
    around = "".join(terms.forms[form] for form in terms.form[max(first - 2, 0) : last + 3].tolist())
    return letters > _LONGEST_ACRONYM or (letters > 3 and around.isupper() and len(around) > len(text) + 5)


def _commonest(written: dict[str, int], language: str) -> str:
    wordings: defaultdict[str, int] = defaultdict(int)
    for text, votes in written.items():
        wordings[fold(text)] += votes
    heads = [each for each in wordings if language != "ro" or not ROMANIAN_NON_HEAD.search(each.split()[0])]
    wording = max(heads or wordings, key=wordings.__getitem__)
    # Leaving out diacritics is a shortcut, not a spelling.
    return max(
        (text for text in written if fold(text) == wording), key=lambda text: (not text.isascii(), written[text])
    )


def capitalised(label: str) -> str:
    """With a capital first letter, unless the first word has its own case ("iPod")."""
    return label[0].upper() + label[1:] if label.split()[0].islower() else label


def describing_line(typical: Iterable[Result], terms: Iterable[str]) -> str:
    """The sentence of a topic's most typical results that reads best and has most of its key terms."""
    wanted = [term.lower() for term in terms]

    def worth(sentence: str) -> float:
        lower = sentence.lower()
        whole = (not sentence[0].islower()) + (sentence[-1] in ".。") + (50 <= len(sentence) <= _LINE)
        return whole + any(map(lower.__contains__, _DEFINITIONS)) + sum(map(lower.__contains__, wanted)) * 0.6

    results = list(typical)
    text = "\n".join([result.snippet[:600] for result in results])
    for gap in _GAPS:
        text = text.replace(gap, "\n")
    pieces = map(str.strip, _SENTENCE_END.sub(lambda end: end[0] + "\n", text).split("\n"))
    sentences = [sentence for each in pieces if len(sentence := each.lstrip(". ")) > 20]
    line = max(sentences, key=worth, default=results[0].title or results[0].snippet)
    if len(line) <= _LINE:
        return line
    shortened = shorten(line[: 2 * _LINE], _LINE, placeholder="…")
    return shortened if len(shortened) > _LINE // 2 else line[: _LINE - 1] + "…"
