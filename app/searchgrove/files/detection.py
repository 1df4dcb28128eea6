"""Telling a file's format from its content, and handing the file to that format's reader."""

import re

from searchgrove.files.column_names import is_known
from searchgrove.files.formats import FORMATS, imported
from searchgrove.files.limits import UnreadableFile
from searchgrove.files.records import ParsedLists, RawFile, Records
from searchgrove.files.saved_search import SavedSearch
from searchgrove.options import Options
from searchgrove.text.decoding import decode_and_name
from searchgrove.translation import tr

_FENCED = re.compile(r"\s*```[\w-]*[ \t]*(\n.*)```\s*", re.DOTALL)
_REFUSED = {b"%PDF": "PDF", b"\x89PNG": "PNG", b"\xff\xd8\xff": "JPEG", b"\x1f\x8b": "gzip", b"7z\xbc": "7z"}
_HEAD = 50_000

Content = Records | ParsedLists | SavedSearch


def read_content(data: bytes, name: str, options: Options, label_column: str = "") -> Content:
    for magic, kind in _REFUSED.items():
        if data.startswith(magic):
            raise UnreadableFile(tr("It is a {kind} file, not a list of results.", kind=kind))
    format = next((key for key, each in FORMATS.items() if data.startswith(each.magic)), "")
    text, encoding = ("", "utf-8") if format else _text(data, options)
    format = format or _text_format(text)
    if instead := FORMATS[format].instead:
        raise UnreadableFile(
            tr(
                "Its format is not read: {format}. Export the records in one of these instead: {others}.",
                format=FORMATS[format].title,
                others=instead,
            )
        )
    wanted = tuple(filter(None, (options.title_column, options.url_column, *options.snippet_columns, label_column)))
    content: Content = imported("readers", FORMATS[format].reader)(RawFile(name, format, data, text, options, wanted))
    if isinstance(content, Records) and not encoding.lower().startswith(("utf", "ascii")) and not options.encoding:
        note = tr(
            "It is not Unicode and was read as {encoding}. If letters look wrong, choose another encoding.",
            encoding=encoding,
        )
        content.notes.append(note)
    return content


def _text(data: bytes, options: Options) -> tuple[str, str]:
    encoding = options.encoding or "utf-8"
    text = data.decode(encoding, "replace")
    # An export stays UTF-8 though it is cut off inside a letter or has a stray byte; a guess would garble all of it.
    if not options.encoding and 3 * text.count("\ufffd") > len(data) - len(text):
        text, encoding = decode_and_name(data)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1]
    return text.removeprefix("\ufeff"), encoding


def _text_format(text: str) -> str:
    """The format whose signature comes first in the text, else CSV."""
    if not text.strip():
        raise UnreadableFile(tr("The file is empty."))
    head, starts = text[:_HEAD], dict[int, str]()
    # The signatures that can only match at the very start go first: they spare the search for all others.
    # Among them, a refused format is a special case of one that is read.
    for name, format in sorted(FORMATS.items(), key=lambda item: (item[1].signature[:2] != r"\A", not item[1].instead)):
        if format.signature and (found := re.search(format.signature, head, re.MULTILINE)):
            if found.start() == 0:
                return name
            starts.setdefault(found.start(), name)
    if starts and not _is_in_table(head[: min(starts)]):
        return starts[min(starts)]
    if len(re.findall("[\x00-\x08\x0e-\x1a\ufffd]", head)) > 10 + len(head) // 20:
        raise UnreadableFile(tr("It is not a list of results in any format that Searchgrove reads."))
    return "csv"


def _is_in_table(before: str) -> bool:
    """Whether a line that looks like a reference's first is only a line of some cell."""
    lines = before.split("\n")[:40]
    return before.count('"') % 2 == 1 and any(is_known(cell) for line in lines for cell in re.split("[,;\t|]", line))
