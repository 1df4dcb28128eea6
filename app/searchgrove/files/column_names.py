"""What exporters call their columns. Names are compared without case, diacritics, spaces or punctuation."""

import re
from functools import lru_cache

from searchgrove.fields import FIELDS
from searchgrove.text.spelling import fold

NAMES = {name: tuple(map(fold, field.columns.split())) for name, field in FIELDS.items()}
# Our own tables have these, in whatever order a spreadsheet has left them.
OUR_COLUMNS = ("rank", "title", "url", "snippet", "topic", "all topics", "sources")

_KNOWN = frozenset(name for names in NAMES.values() for name in names)
# Keys that only wrap a JSON record's fields, or a field's text.
_WRAPPING = re.compile(
    r"^(?:(?:_source|data|fields|attributes|properties|metadata|meta|bibjson|info|volumeinfo|snippet|document|doc"
    r"|node|record|result|item)\.)+|\.(?:rendered|value|text|#text|_|\$t|en|href|name)$"
)
_REMARK = re.compile(r"(?<=\S)\s*[(\[][^()\[\]]*[)\]]\s*$")
_NOT_LETTERS = re.compile(r"[\W_]+")
_LONGEST_NAME = 80
# Long text that says nothing about the subject.
NOT_PROSE = re.compile(
    "author|affili|address|citation|cited|reference|fund|copyright|rights|licen|editor|publi|source|journal|confer"
    "|attach|link|url|query|note|extra|cluster|topic|label|categor|class|series|contrib|instit|inventor|applicant"
)


def name_key(name: str) -> str:
    """A name without case, diacritics, spaces or punctuation, so that its spellings compare equal."""
    return _NOT_LETTERS.sub("", fold(name))


@lru_cache(maxsize=4096)
def meaning_key(name: str) -> str:
    """The key to look a column up by in NAMES: "Title (English)" and "_source.title" are "title"."""
    return name_key(_REMARK.sub("", _WRAPPING.sub("", name.lower()))) if len(name) <= _LONGEST_NAME else ""


def is_known(name: str) -> bool:
    return len(name) <= _LONGEST_NAME and meaning_key(name) in _KNOWN
