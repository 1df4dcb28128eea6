"""What was read from a page, as JSON, so that a saved project opens without reading its pages again."""

import json
from typing import Any

from searchgrove.ese.model import Field, Form, Page, Verdict, packed
from searchgrove.version import VERSION

_TEXTS = ("title", "summary", "text", "links")


def reading_of(page: Page) -> str:
    forms = [
        {
            "action": form.action,
            "fields": [
                [each.kind, each.label, each.values, each.controls, each.hint, each.name] for each in form.fields
            ],
            "buttons": form.buttons,
            "verdicts": {method: [each.search, each.reason] for method, each in form.verdicts.items()},
            "loose": form.loose,
            "continues": form.continues,
        }
        for form in page.forms
    ]
    texts = {name: getattr(page, name) for name in _TEXTS}
    return json.dumps({"read_by": VERSION, "forms": forms, "prices": page.prices, **texts})


def page_from_reading(reading: bytes, markup: str, file: str, url: str, images: int) -> Page | None:
    """None where another release, which may read pages otherwise, stored it."""
    stored = json.loads(reading)
    if stored["read_by"] != VERSION:
        return None
    return Page(
        file=file,
        url=url,
        forms=tuple(_form(index, each) for index, each in enumerate(stored["forms"])),
        prices=tuple((float(amount), str(code)) for amount, code in stored["prices"] if 0 < amount < 1e18),
        images=images,
        packed_markup=packed(markup),
        **{name: str(stored[name]) for name in _TEXTS},
    )


def _form(index: int, stored: dict[str, Any]) -> Form:
    fields = tuple(
        Field(str(kind), str(label), tuple(map(str, values)), tuple(map(int, controls)), str(hint), str(name))
        for kind, label, values, controls, hint, name in stored["fields"]
    )
    said = {method: stored["verdicts"][method] for method in ("auto", "wise")}
    verdicts = {method: Verdict(bool(search), str(reason)) for method, (search, reason) in said.items()}
    buttons, flags = tuple(map(str, stored["buttons"])), (bool(stored["loose"]), bool(stored["continues"]))
    return Form(index, str(stored["action"]), fields, buttons, verdicts, *flags)
