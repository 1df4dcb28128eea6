"""A reply as something to look into: HTML and XML by CSS selectors, JSON by JMESPath."""

import json
import re
from collections.abc import Collection
from functools import lru_cache
from typing import Any, Protocol
from urllib.parse import quote

import jmespath
from cssselect import GenericTranslator, HTMLTranslator, SelectorError
from jmespath.exceptions import JMESPathError
from jmespath.functions import Functions, signature
from lxml import etree

from searchgrove.bibliography.names import from_parts
from searchgrove.text.cleaning import subscript, superscript

Element = etree._Element

_BLOCK_NAMES = """address article aside blockquote br dd div dl dt footer h1 h2 h3 h4 h5 h6 header hr li main nav ol p
    pre section table td th tr ul"""
BLOCKS = frozenset(_BLOCK_NAMES.split())
UNSEEN = frozenset(("script", "style", "svg", "noscript", "template", "head", "select", "button"))
# In "Author >> LastName, ForeName", each match on the left is a name, and those on the right are its parts.
_PARTS = ">>"
_ATTRIBUTE = re.compile(r"(.*?)@([\w:-]+)", re.DOTALL)


class Document(Protocol):
    """A parsed reply. A node is the root or one of its items. An empty path finds nothing."""

    root: Any

    def has(self, path: str) -> bool: ...
    def items(self, path: str) -> list[Any]: ...
    def texts(self, node: Any, path: str) -> list[str]: ...
    def text(self, node: Any, path: str) -> str: ...
    def link(self, node: Any, path: str) -> str: ...


def parse(text: str, format: str) -> Document | None:
    """The text as a document, or None where it is not in this format."""
    try:
        return JsonDocument(json.loads(text.lstrip("\ufeff"))) if format == "json" else MarkupDocument(text, format)
    except (ValueError, RecursionError, etree.LxmlError):
        return None


def path_fault(path: str, format: str) -> str:
    """What is wrong with a path; "" if nothing."""
    try:
        if format == "json":
            _expression(path)
        else:
            for selector, _ in (each for part in path.split(_PARTS) for each in _alternatives(part, format)):
                selector(etree.Element("trial"))
    except (SelectorError, ValueError, RecursionError, etree.LxmlError) as error:
        return str(error).partition("\n")[0].rstrip(":") or type(error).__name__
    return ""


def visible_text(element: Element, without: Collection[Element] = ()) -> str:
    pieces = []
    walk = etree.iterwalk(element, events=("start", "end"))
    for event, each in walk:
        gap = " " if each.tag in BLOCKS else ""
        if event == "end":
            pieces.append(gap if each is element else gap + (each.tail or ""))
        elif each is not element and (each.tag in UNSEEN or each in without):
            walk.skip_subtree()
        elif each.tag in ("sup", "sub") and each is not element:
            inner, neighbours = "".join(map(str, each.itertext())), pieces[-1][-1:] + (each.tail or "")[:1]
            pieces.append(superscript(inner) if each.tag == "sup" else subscript(inner, neighbours))
            walk.skip_subtree()
        elif each.tag == "msup" and len(each) == 2:  # a power in MathML
            base, exponent = ("".join(map(str, part.itertext())).strip() for part in each)
            pieces.append(base + superscript(exponent))
            walk.skip_subtree()
        else:
            pieces.append(gap + (each.text or ""))
    return "".join(pieces).strip()


class MarkupDocument:
    """HTML or XML. Its nodes are lists of elements, since an item can take up several table rows."""

    def __init__(self, text: str, format: str) -> None:
        self.format = format
        data = text.lstrip("\ufeff \t\r\n").encode(errors="replace").replace(b"\0", b"")
        if format == "html":
            tree = etree.fromstring(data, etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True))
        else:
            parser = etree.XMLParser(
                encoding="utf-8", remove_comments=True, remove_pis=True, resolve_entities=False, no_network=True
            )
            tree = etree.fromstring(data, parser)
            etree.strip_elements(tree, etree.Entity, with_tail=False)
            for element in tree.iter(etree.Element):
                element.tag = etree.QName(element).localname
        if tree is None:
            raise ValueError("no markup")
        self.tree: Element = tree
        self.root = [tree]
        # Elements that `text` leaves out.
        self.noise: set[Element] = set()

    def find(self, node: list[Element], path: str) -> list[Element]:
        return self._first_alternative(node, path)[0]

    def has(self, path: str) -> bool:
        return bool(self.find(self.root, path))

    def items(self, path: str, *, siblings: bool = False, skip: str = "") -> list[list[Element]]:
        found, skipped = self.find(self.root, path), set(self.find(self.root, skip))
        starts = set(found)
        return [
            [start, *(rows_after(start, starts) if siblings else ())]
            for start in found
            if start not in skipped and skipped.isdisjoint(start.iterancestors())
        ]

    def texts(self, node: list[Element], path: str) -> list[str]:
        if _PARTS in path:
            people, _, parts = path.partition(_PARTS)
            names = (self.texts([person], parts)[:3] for person in self.find(node, people))
            return [from_parts(*name) for name in names if name]
        found, attribute = self._first_alternative(node, path)
        values = (each.get(attribute, "") if attribute else visible_text(each, self.noise) for each in found)
        return [value for value in values if value]

    def text(self, node: list[Element], path: str) -> str:
        """The matches' text: all in XML, as an abstract comes in parts; in a page the first, as sitelinks follow."""
        texts = self.texts(node, path)
        return " ".join(texts if self.format == "xml" else texts[:1])

    def link(self, node: list[Element], path: str) -> str:
        """The path's attribute or, without one, the link that is the match, holds it, or lies in it."""
        found, attribute = self._first_alternative(node, path)
        if not found:
            return ""
        first = found[0]
        if attribute or self.format == "xml":
            return first.get(attribute or "href") or ("" if attribute else visible_text(first))
        near = (first, *first.iterancestors("a"), *first.iterdescendants("a"))
        return next((href for each in near if (href := each.get("href"))), "")

    def _first_alternative(self, node: list[Element], path: str) -> tuple[list[Element], str]:
        for selector, attribute in _alternatives(path, self.format):
            found = [each for part in node for each in selector(part) if not attribute or each.get(attribute)]
            if found:
                return found, attribute
        return [], ""


def rows_after(start: Element, starts: Collection[Element]) -> list[Element]:
    """The siblings up to the next start."""
    rows = []
    for sibling in start.itersiblings():
        if sibling in starts:
            break
        rows.append(sibling)
    return rows


@lru_cache(maxsize=1024)
def _alternatives(path: str, format: str) -> list[tuple[etree.XPath, str]]:
    translator = HTMLTranslator() if format == "html" else GenericTranslator()
    compiled = []
    for alternative in filter(None, map(str.strip, path.split("||"))):
        split = _ATTRIBUTE.fullmatch(alternative)
        css, attribute = (split[1].strip(), split[2]) if split else (alternative, "")
        compiled.append((etree.XPath(translator.css_to_xpath(css) if css else "."), attribute))
    return compiled


class _Functions(Functions):
    """What engines' replies need beyond JMESPath's own functions."""

    @signature({"types": ["object", "null"]})
    def _func_words_in_order(self, index: dict[str, Any] | None) -> str:
        """Rebuild a text from each word's positions."""
        placed = [(place, word) for word, places in (index or {}).items() for place in places]
        return " ".join(word for _, word in sorted(placed))

    @signature({"types": ["string", "null"]}, {"types": ["string", "null"]})
    def _func_full_name(self, family: str | None, given: str | None) -> str:
        return from_parts(family or "", given or "") if family or given else ""

    @signature({"types": ["string"]})
    def _func_wiki_path(self, title: str) -> str:
        return "/wiki/" + quote(title.replace(" ", "_"), safe="/:(),;@!$*~", errors="replace")


_JMESPATH_OPTIONS = jmespath.Options(custom_functions=_Functions())


@lru_cache(maxsize=1024)
def _expression(path: str) -> Any:
    """Compile a JMESPath. JSONPath's "$." is let through, since people who know JSONPath will type it."""
    return jmespath.compile(path.strip().removeprefix("$").removeprefix(".") or "@")


class JsonDocument:
    def __init__(self, root: Any) -> None:
        self.root = root

    def value(self, node: Any, path: str) -> Any:
        try:
            return _expression(path).search(node, _JMESPATH_OPTIONS) if path else None
        except (JMESPathError, TypeError, ValueError, OverflowError, RecursionError):
            # A value of an unexpected type is as good as absent.
            return None

    def has(self, path: str) -> bool:
        return bool(self.value(self.root, path))

    def items(self, path: str) -> list[Any]:
        found = self.value(self.root, path)
        return found if isinstance(found, list) else []

    def texts(self, node: Any, path: str) -> list[str]:
        found = self.value(node, path)
        values = found if isinstance(found, list) else [found]
        return [str(value) for value in values if type(value) in (str, int, float) and value != ""]

    def text(self, node: Any, path: str) -> str:
        return " ".join(self.texts(node, path))

    def link(self, node: Any, path: str) -> str:
        return next(iter(self.texts(node, path)), "")
