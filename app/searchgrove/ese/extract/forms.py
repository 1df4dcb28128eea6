"""The forms of a page, including groups of fields that stand outside any form element."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice

from searchgrove.ese.extract.fields import BUTTONS, TEXT_BOXES, FieldReader
from searchgrove.ese.extract.outline import Control, Element, Outline, TextRun, text_of
from searchgrove.ese.extract.search_forms import FormMarkup, auto_verdict, wise_verdicts
from searchgrove.ese.model import Field, Form
from searchgrove.text.cleaning import one_line
from searchgrove.text.spelling import fold

_NAMING = ("id", "name", "class", "role", "aria-label", "title", "alt", "onsubmit", "onclick", "data-testid")
# Loose controls with more runs of text than this between them belong to different things.
_LOOSE_GAP = 3
# A form with more text wraps a whole page, and its words say nothing of its purpose.
_MOST_OWN_TEXT = 300
_MOST_OWN_ELEMENTS = 60
_NEXT_STEP = re.compile(r"\b(?:next|continue|continua|continuer|continuar|weiter|suivant|siguiente|avanti|далее)\b")
_FIRST_STEP = re.compile(r"\b(?:step|pasul|schritt|etape|paso|passo|шаг) 1\b")


def read_forms(outline: Outline) -> tuple[Form, ...]:
    reader = FieldReader(outline)
    groups = controls_by_form(outline)
    fields = [reader.fields(group) for group in groups]
    texts: defaultdict[int | None, list[str]] = defaultdict(list)
    for item in outline.items:
        if item.form is not None and isinstance(item, TextRun):
            texts[item.form].append(item.text)
    elements = [*outline.forms, *[None] * (len(groups) - len(outline.forms))]
    markups = [
        _markup(*each, " ".join(texts[index])) for index, each in enumerate(zip(elements, groups, fields, strict=True))
    ]
    forms = []
    for index, (markup, wise) in enumerate(zip(markups, wise_verdicts(markups), strict=True)):
        buttons = tuple(filter(None, (_caption(each.element) for each in groups[index] if each.kind in BUTTONS)))
        submits = fold(" ".join(_caption(each.element) for each in groups[index] if each.kind in ("submit", "image")))
        continues = len(markup.fields) > 1 and bool(_NEXT_STEP.search(submits) or _FIRST_STEP.search(markup.text))
        verdicts = {"auto": auto_verdict(markup), "wise": wise}
        loose = index >= len(outline.forms)
        forms.append(Form(index, one_line(markup.action or ""), markup.fields, buttons, verdicts, loose, continues))
    return tuple(forms)


def controls_by_form(outline: Outline) -> list[list[Control]]:
    """The controls of each form element, then each group of loose ones."""
    owned: list[list[Control]] = [[] for _ in outline.forms]
    loose: list[list[Control]] = []
    for control in outline.controls:
        last = loose[-1][-1] if loose else None
        if control.form is not None:
            owned[control.form].append(control)
        elif last and control.place - last.place <= _LOOSE_GAP + 1 and last.kind not in BUTTONS:
            loose[-1].append(control)
        elif control.kind not in BUTTONS:
            loose.append([control])
    return owned + [group for group in loose if any(each.kind in (*TEXT_BOXES, "select") for each in group)]


def _markup(form: Element | None, controls: Sequence[Control], fields: tuple[Field, ...], text: str) -> FormMarkup:
    anchor = controls[0].element if form is None else form
    around = _names(islice(anchor.iterancestors("div", "span", "li", "td", "section", "search"), 2))
    if next(anchor.iterancestors("search"), None) is not None:
        around += " search"
    inside = [] if form is None else list(islice(form.iterdescendants(), _MOST_OWN_ELEMENTS + 1))
    links = (
        [each for each in inside if each.tag in ("a", "img", "i", "use")] if len(inside) <= _MOST_OWN_ELEMENTS else []
    )
    return FormMarkup(
        fields,
        action=None if form is None else form.get("action"),
        method="" if form is None else (form.get("method") or "get").lower(),
        own=around if form is None else _names([form]),
        around="" if form is None else around,
        controls=_names(each.element for each in controls if each.kind in TEXT_BOXES or each.kind == "select"),
        submits=_button_words(each.element for each in controls if each.kind in ("submit", "image")),
        other_buttons=_button_words([*(each.element for each in controls if each.kind == "button"), *links]),
        text=fold(text) if len(text) <= _MOST_OWN_TEXT else "",
    )


def _names(elements: Iterable[Element]) -> str:
    return fold(" ".join(name[:_MOST_OWN_TEXT] for each in elements for key in _NAMING if (name := each.get(key))))


def _button_words(buttons: Iterable[Element]) -> str:
    words = []
    for button in buttons:
        parts = list(islice(button.iter(), 6))
        pictures = (part.get("src") or part.get("xlink:href") or "" for part in parts)
        words += [_caption(button), _names(parts), *(picture[-40:].rpartition("/")[2] for picture in pictures)]
    return fold(" ".join(words))


def _caption(button: Element) -> str:
    shown = button.get("value") if button.tag == "input" else text_of(button)
    return one_line(shown or button.get("alt") or button.get("aria-label") or "")[:_MOST_OWN_TEXT]
