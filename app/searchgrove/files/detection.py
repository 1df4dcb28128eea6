"""Telling a file's format from its content. Each reader is imported only once its format has been seen."""

import re
from dataclasses import dataclass, replace
from typing import Any

from searchgrove.files.column_names import is_known
from searchgrove.files.limits import UnreadableFile, check_record_count
from searchgrove.files.readers.json_records import json_records
from searchgrove.files.readers.json_text import Documents, parse_json
from searchgrove.files.records import Records
from searchgrove.files.serialisation import results_from_json
from searchgrove.model import Result, Source
from searchgrove.options import Options
from searchgrove.searches.saved import FORMAT, SavedSearch, search_from_json
from searchgrove.text.cleaning import one_line
from searchgrove.text.decoding import decode_and_name
from searchgrove.translation import tr

_FIRST_LINES = {
    "MEDLINE": re.compile(r"^[ \t]*PMID- ", re.MULTILINE),
    "RIS": re.compile(r"^[ \t]*TY[^\S\n]{1,3}[-–—]\s", re.MULTILINE),
    "ERIC": re.compile(r"^OWN - ERIC", re.MULTILINE),
    "EndNote": re.compile(r"^%0 ", re.MULTILINE),
    "Web of Science": re.compile(r"^PT [A-Z] *\n(?:AU|TI|CA|BE|GP) ", re.MULTILINE),
    "BibTeX": re.compile(r"^[ \t]*@[A-Za-z]+[ \t]*[{(][^\n,=)]{0,200}[,=\n]|\A% Written by Searchgrove", re.MULTILINE),
}
_JSON_START = re.compile(r"""\s*(?:\{\s*["'}/]|\[\s*(?:[\[{"\]]|-?\d+\s*[,\]]|null)|[\[{]\s*\Z)""")
_FENCED = re.compile(r"\s*```[\w-]*[ \t]*(\n.*)```\s*", re.DOTALL)
_LEADING_COMMENTS = re.compile(r"(?:[ \t]*//.*\n)+")
_OTHER_KINDS = {b"%PDF": "PDF", b"\x89PNG": "PNG", b"\xff\xd8\xff": "JPEG", b"\x1f\x8b": "gzip", b"7z\xbc": "7z"}
_HEAD = 50_000
_LONGEST_NOTICE = 200


@dataclass(frozen=True, slots=True)
class ReadyList:
    """Results that need no column mapping: our own output, or an engine's reply."""

    format: str
    query: str
    results: tuple[Result, ...]
    notes: tuple[str, ...] = ()


Content = Records | SavedSearch | list[ReadyList]


def recognise(data: bytes, name: str, options: Options, label_column: str = "") -> Content:
    named = (options.title_column, options.url_column, *options.snippet_columns, label_column)
    wanted = tuple(filter(None, named))
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        from searchgrove.files.readers.table_records import known_names, sheet_records
        from searchgrove.files.tables.workbook import workbook_tables

        return sheet_records(workbook_tables(data, known_names(options), options.header), options)
    for start, kind in _OTHER_KINDS.items():
        if data.startswith(start):
            raise UnreadableFile(tr("It is a {kind} file, not a list of results.", kind=kind))
    text, encoding = _text(data, options)
    content = _recognise_text(text, name, options, wanted)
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


def _recognise_text(text: str, name: str, options: Options, wanted: tuple[str, ...]) -> Content:
    head = text[:_HEAD]
    if not text.strip():
        raise UnreadableFile(tr("The file is empty."))
    comments = _LEADING_COMMENTS.match(head)
    if _JSON_START.match(head, comments.end() if comments else 0):
        body = "\n" * comments[0].count("\n") + text[comments.end() :] if comments else text
        return _from_json(body, name, options, wanted)
    if re.match(r"\s*<[?!A-Za-z]", head):
        return _from_markup(text, name, options, wanted)
    if len(text) < _LONGEST_NOTICE:
        _engine_reply(text, name, options)  # raises if it is an engine's one-line error
    starts = {format: found.start() for format, line in _FIRST_LINES.items() if (found := line.search(head))}
    if starts and not _is_in_table(head[: min(starts.values())]):
        format = min(starts, key=starts.__getitem__)
        if format == "BibTeX":
            from searchgrove.files.readers.bibtex import bibtex_records

            return bibtex_records(text, wanted)
        from searchgrove.files.readers.tagged import tagged_records

        return tagged_records(text, format, wanted)
    if len(re.findall("[\x00-\x08\x0e-\x1a\ufffd]", head)) > 10 + len(head) // 20:
        raise UnreadableFile(tr("It is not a list of results in any format that Searchgrove reads."))
    from searchgrove.files.readers.table_records import known_names, table_records
    from searchgrove.files.tables.delimited import delimited_table

    return table_records(delimited_table(text, known_names(options), options.header), "CSV")


def _is_in_table(before: str) -> bool:
    """Whether a line that looks like a reference's first is only a line of some cell."""
    lines = before.split("\n")[:40]
    return before.count('"') % 2 == 1 and any(is_known(cell) for line in lines for cell in re.split("[,;\t|]", line))


def _from_json(text: str, name: str, options: Options, wanted: tuple[str, ...]) -> Content:
    documents = parse_json(text)
    first = documents.values[0]
    if isinstance(first, dict) and str(first.get("format")).startswith("searchgrove-"):
        if first["format"] != FORMAT:
            raise UnreadableFile(tr("It is a {kind} file, not a list of results.", kind=first["format"]))
        return search_from_json(first, name)
    if not wanted and not options.records:
        if ours := _our_output(documents):
            return ours
        if len(documents.values) == 1 and not _is_plain(first) and (reply := _engine_reply(text, name, options)):
            return reply
    return json_records(documents, options)


def _our_output(documents: Documents) -> list[ReadyList]:
    """Nothing, if it is not ours or was edited out of shape: it is then read like anyone's JSON."""
    lists = []
    for value in documents.values:
        if not (isinstance(value, dict) and "topics" in value and isinstance(value.get("query"), str)):
            return []
        try:
            results = tuple(map(_tidied, results_from_json(value, "results")))
            lists.append(ReadyList("Searchgrove JSON", one_line(value["query"]), results))
        except ValueError:
            return []
    check_record_count(sum(len(each.results) for each in lists))
    return lists


def _tidied(result: Result) -> Result:
    """This changes nothing that we wrote, only what was typed into it since."""
    return replace(result, title=one_line(result.title), snippet=one_line(result.snippet))


def _is_plain(value: Any) -> bool:
    """The plain input and SearXNG's, which need not wait for the engines' parsers to load."""
    results = value.get("results") if isinstance(value, dict) else None
    if not isinstance(results, list):
        return False
    if not results or not isinstance(results[0], dict):
        return set(value) <= {"query", "results"}
    return "snippet" in results[0] or "engines" in results[0] or set(results[0]) <= {"title", "url"}


def _from_markup(text: str, name: str, options: Options, wanted: tuple[str, ...]) -> Content:
    from searchgrove.files.readers.xml_records import is_list, root_name, xml_records

    root = root_name(text)
    is_arxiv = root == "feed" and "arxiv" in text[:2000].lower()
    if (not is_list(root) or (is_arxiv and not wanted)) and (reply := _engine_reply(text, name, options)):
        return reply
    if is_list(root):
        return xml_records(text, root)
    if root.lower() == "html":
        raise UnreadableFile(tr("It is a web page with no list of results."))
    raise UnreadableFile(tr("It is XML (<{root}>), but not Carrot2's, RSS, Atom or an engine's reply.", root=root))


def _engine_reply(text: str, name: str, options: Options) -> list[ReadyList]:
    from searchgrove.engines.replies.saved_replies import read_saved_reply

    reply = read_saved_reply(text, options.language)
    if reply is None:
        return []
    check_record_count(len(reply.results))
    results = tuple(replace(each, sources=(Source(name, place),)) for place, each in enumerate(reply.results, 1))
    return [ReadyList(reply.engine, reply.query, results, tuple(reply.notes))]
