"""A saved page made ready for preview, with one form outlined."""

from collections.abc import Sequence

from lxml import etree

from searchgrove.ese.extract.forms import controls_by_form
from searchgrove.ese.extract.outline import FORM_END, Element, outline_of, parse
from searchgrove.ese.model import Field, Page

ANCHOR = "searchgrove-form"
_MOST_OPENINGS = 20
_DROPPED = "searchgrove-dropped"
_AROUND_FORM = "outline: 3px solid #e8590c !important; outline-offset: 3px !important"
_AROUND_CONTROL = "outline: 2px solid #e8590c !important; background-color: #fff3bf !important; color: #000 !important"


def highlighted_markup(page: Page, form_index: int | None, fields: Sequence[Field] = ()) -> str:
    """The page without scripts and redirects, one form outlined. Given `fields`, only those are tinted."""
    root = parse(page.markup)
    assert root is not None
    outline = outline_of(root)
    # For each of these in an attribute, libxml2 searches the rest of the value when it writes the page out.
    for element in root.iter():
        if any(value.count("<!--") + value.count("&{") > _MOST_OPENINGS for value in element.values()):
            element.attrib.clear()
    if form_index is not None:
        wanted = {number for field in fields for number in field.controls}
        controls = [
            each.element for each in controls_by_form(outline)[form_index] if not wanted or each.number in wanted
        ]
        forms = outline.forms[form_index : form_index + 1]
        for element in controls:
            _add_style(element, _AROUND_CONTROL)
        for element in forms:
            _add_style(element, _AROUND_FORM)
        for element in [*forms, *controls][:1]:
            element.set("id", ANCHOR)
    for element in root.iter():
        instructs = element.tag == "meta" and (element.get("http-equiv") or element.get("charset"))
        if instructs or (element.tag == "br" and FORM_END in element.attrib):
            element.tag = _DROPPED
        for name in [name for name in element.attrib if name.startswith("on") and name.isalpha()]:
            del element.attrib[name]
    etree.strip_elements(root, _DROPPED, "script", "base", "iframe", "frame", "object", "embed", with_tail=False)
    return etree.tostring(root.getroottree(), method="html", encoding="unicode")


def _add_style(element: Element, style: str) -> None:
    own = "".join(filter(str.isprintable, element.get("style") or ""))
    element.set("style", f"{own}; {style}")
