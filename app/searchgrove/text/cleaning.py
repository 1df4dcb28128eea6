"""Markup to plain text. Readers and parsers call this once; everything after them holds plain text."""

import html
import re
import unicodedata

_ELEMENTS_INLINE = (
    "a|abbr|b|big|cite|code|em|font|i|mark|nobr|s|small|span|strong|sub|sup|tt|u|wbr|italic|bold|sc|scp|inf|underline"
)
_ELEMENTS_BLOCK = (
    r"article|blockquote|body|br|center|dd|div|dl|dt|figure|h[1-6]|hr|html|iframe|img|li|ol|p|pre|section"
    r"|table|tbody|td|th|thead|tr|ul|(?:jats|mml):[\w-]+"
)
# Only known elements with real attributes are tags, so that "vector<int>" and "a <b and c> d" stay.
_ATTRIBUTES = r"(?:\s+[\w:-]+\s*=[^<>]*|\s*/?)"
_INLINE_TAG = re.compile(rf"</?(?:jats:)?(?:{_ELEMENTS_INLINE}){_ATTRIBUTES}>", re.IGNORECASE)
_BLOCK_TAG = re.compile(rf"</?(?:{_ELEMENTS_BLOCK}){_ATTRIBUTES}>", re.IGNORECASE)
_COMMENT = re.compile(r"<!--[^<>]*-->")
_CODE_END = re.compile(r"</(script|style)>", re.IGNORECASE)
# With its semicolon only: "?a=1&copy=2" in a snippet is no copyright sign.
_ENTITY = re.compile(r"&(?:[a-zA-Z][a-zA-Z0-9]{1,31}|#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6});")
_TERMINAL_COMMAND = r"\x1b\[[0-9;?]*[@-~]"
_INVISIBLE = re.compile(
    _TERMINAL_COMMAND + "|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u202a-\u202e\ufeff\ufffe\uffff\ud800-\udfff]"
)
_MOST_ESCAPES = 3


def plain_text(markup: str) -> str:
    """Strip tags and entities, escaped twice or not, and tidy the white space."""
    for _ in range(_MOST_ESCAPES):
        if "&" not in markup:
            break
        markup = _ENTITY.sub(lambda entity: html.unescape(entity[0]), markup)
    if "<" in markup:
        markup = _BLOCK_TAG.sub(" ", _INLINE_TAG.sub("", _COMMENT.sub(" ", markup)))
        if (end := _CODE_END.search(markup)) and f"<{end[1].lower()}" in markup[: end.start()].lower():
            markup = _page_text(markup)
    return one_line(markup)


def _page_text(markup: str) -> str:
    """The text of a piece of a real page, with its scripts and styles. Snippets skip this: it is far slower."""
    from bs4 import BeautifulSoup

    return BeautifulSoup(one_line(markup).replace("&", "&amp;"), "lxml").get_text(" ")


def one_line(text: str) -> str:
    """Text that is already plain, on one line and without control characters."""
    printable = text.isprintable()
    text = unicodedata.normalize("NFC", text if printable else _INVISIBLE.sub("", text))
    return text.strip() if printable and "  " not in text else " ".join(text.split())
