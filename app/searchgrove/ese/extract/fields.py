"""Giving each control its label and values: from label elements, ARIA, table cells, nearby text and placeholders."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from searchgrove.ese.extract.outline import Control, Element, Outline, TextRun, text_of
from searchgrove.ese.model import Field
from searchgrove.text.cleaning import one_line

BUTTONS = frozenset({"submit", "image", "button", "reset"})
CHOICES = frozenset({"radio", "checkbox"})
TEXT_BOXES = frozenset({"text", "search", "number", "date", "email", "tel", "url"})
_LONGEST_LABEL = 100
# How many runs of punctuation or links may stand between a label and its control.
_REACH = 3
# What stands in until a script has run: alone, or with an ellipsis. "Loading capacity" is a label.
_WAITING = (
    "loading|please wait|se încarcă|wird geladen|lädt|chargement(?: en cours)?|cargando|carregando|caricamento|laden"
    "|ładowanie|laddar|загрузка"
)
_LOADING = re.compile(rf"^(?:{_WAITING})\W*$|\b(?:{_WAITING})(?:,? \w+){{0,2}} ?(?:\.\.+|…)", re.IGNORECASE)


class FieldReader:
    """Reads the fields of one page's forms, and marks the runs of text that they take."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._runs_of_label: defaultdict[Element, list[TextRun]] = defaultdict(list)
        self._items_of_cell: defaultdict[Element | None, list[TextRun | Control]] = defaultdict(list)
        for item in outline.items:
            self._items_of_cell[item.cell].append(item)
            if item.label is not None and isinstance(item, TextRun):
                self._runs_of_label[item.label].append(item)
        self._labels_for = {target: label for label in self._runs_of_label if (target := label.get("for"))}
        self._columns: dict[Element, tuple[list[Element], dict[Element, int]]] = {}

    def fields(self, controls: Sequence[Control]) -> tuple[Field, ...]:
        groups: dict[object, list[Control]] = {}
        for control in controls:
            if control.kind not in BUTTONS:
                name = control.element.get("name") if control.kind in CHOICES else None
                groups.setdefault((control.kind, name) if name else control, []).append(control)
        # What the markup states outright is settled first, so that no neighbour takes it.
        stated = {control: self._stated_label(control) for group in groups.values() for control in group}
        return tuple(self._field(group, stated) for group in groups.values())

    def _field(self, group: list[Control], stated: dict[Control, str]) -> Field:
        first, element = group[0], group[0].element
        numbers = tuple(control.number for control in group)
        name = one_line(element.get("name") or element.get("id") or "")[:_LONGEST_LABEL]
        if first.kind in CHOICES:
            label = self._beside(first, -1)
            values = [stated[each] or self._beside(each, 1) or _hint(each) for each in group]
            return Field(first.kind, label, tuple(filter(None, values)), numbers, name=name)
        hint = _hint(first)
        label = stated[first] or self._above(first) or self._beside(first, -1)
        if not label:
            label, hint = hint, ""
        values = _options(element) if first.kind == "select" else []
        return Field(first.kind, label, tuple(values), numbers, "" if hint == label else hint, name)

    def _stated_label(self, control: Control) -> str:
        element = control.element
        label = self._labels_for.get(element.get("id") or "", control.label)
        if label is not None and (text := _take(self._runs_of_label[label])):
            return text
        named = [self._by_id.get(name) for name in (element.get("aria-labelledby") or "").split()[:_REACH]]
        texts = [text_of(each) for each in named if each is not None and len(each) <= _REACH]
        return _LOADING.sub("", " ".join(filter(None, texts))[:_LONGEST_LABEL]).strip()

    @cached_property
    def _by_id(self) -> dict[str | None, Element]:
        return {element.get("id"): element for element in self._outline.root.iterfind(".//*[@id]")}

    def _above(self, control: Control) -> str:
        """The cell above, where a row of labels heads a row of controls."""
        row = control.cell.getparent() if control.cell is not None else None
        above = row.getprevious() if row is not None else None
        if control.cell is None or row is None or above is None:
            return ""
        cells, columns = self._cells(row)
        column, heads = columns[control.cell], self._cells(above)[0]
        starts_with_text = any(
            isinstance(item, TextRun) for cell in (cells[0], control.cell) for item in self._in(cell)[:1]
        )
        if starts_with_text or len(cells) < 2 or column >= len(heads):
            return ""
        items = self._in(heads[column])
        runs = [item for item in items[:_REACH] if isinstance(item, TextRun) and not item.taken]
        return _take(runs) if len(runs) == len(items) else ""

    def _in(self, cell: Element) -> list[TextRun | Control]:
        return self._items_of_cell[cell]

    def _cells(self, row: Element) -> tuple[list[Element], dict[Element, int]]:
        if row not in self._columns:
            cells = [cell for cell in row if cell.tag in ("td", "th")]
            self._columns[row] = cells, {cell: column for column, cell in enumerate(cells)}
        return self._columns[row]

    def _beside(self, control: Control, step: int) -> str:
        """The nearest free words before (-1) or after (1) the control, with no other control between."""
        items = self._outline.items
        for place in range(control.place + step, control.place + step * (_REACH + 1), step):
            run = items[place] if 0 <= place < len(items) else None
            if not isinstance(run, TextRun) or run.taken:
                break
            outside = run.form != control.form or control.form is None
            if outside and (run.linked or run.form is not None or place != control.place + step):
                break
            if any(map(str.isalnum, _LOADING.sub("", run.text))) and not (run.linked and step < 0):
                return _take([run])
        return ""


def _take(runs: Sequence[TextRun]) -> str:
    if sum(len(run.text) for run in runs[:_LONGEST_LABEL]) >= _LONGEST_LABEL:
        return ""
    for run in runs:
        run.taken = True
    return _LOADING.sub("", " ".join(run.text for run in runs)).strip(" :*")


def _hint(control: Control) -> str:
    element = control.element
    hint = element.get("placeholder") or element.get("aria-label") or element.get("title")
    if not hint and control.kind in TEXT_BOXES and (preset := element.get("value") or "").strip().count(" "):
        hint = preset  # "Enter a title", from before there were placeholders
    return _LOADING.sub("", one_line(hint or "")[:_LONGEST_LABEL]).strip()


def _options(select: Element) -> list[str]:
    texts = (
        each.get("label") or "" if each.tag == "optgroup" else each.text for each in select.iter("option", "optgroup")
    )
    return [
        text[:_LONGEST_LABEL] for text in map(one_line, filter(None, texts)) if text and not _LOADING.fullmatch(text)
    ]
