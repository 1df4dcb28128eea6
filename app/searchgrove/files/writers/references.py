"""RIS and BibTeX for reference managers, with each result's topics among its keywords."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from searchgrove.files.records import OUR_MARK
from searchgrove.files.writers.outline import places
from searchgrove.model import Result, Topic, TopicTree
from searchgrove.text.cleaning import one_line
from searchgrove.text.spelling import fold

_LATEX = {sign: f"\\{sign}" for sign in "&%$#_"}
# BibTeX counts braces even after a backslash, so an unpaired one needs its name.
_LATEX |= {"\\": "\\textbackslash{}", "{": "\\textbraceleft{}", "}": "\\textbraceright{}"}
_LATEX |= {"~": "\\textasciitilde{}", "^": "\\textasciicircum{}", "<": "\\textless{}", ">": "\\textgreater{}"}
# Several times faster than str.translate on text that is not ASCII.
_LATEX_SIGN = re.compile(f"[{re.escape(''.join(_LATEX))}]")
_VERBATIM_TABLE = str.maketrans({"{": "%7B", "}": "%7D", "\\": "%5C"})


def ris(tree: TopicTree) -> bytes:
    lines = []
    for result, keywords in _with_keywords(tree):
        fields = result.fields
        tags = [
            ("TY", "JOUR" if fields.get("journal") else "GEN" if fields.get("authors") or not result.url else "ELEC"),
            ("TI", result.title),
            *(("AU", author) for author in _items(result, "authors")),
            ("PY", fields.get("year", "")),
            ("DA", fields.get("date", "")),
            ("T2", fields.get("journal", "")),
            ("DO", fields.get("doi", "")),
            ("PM", fields.get("pmid", "")),
            ("UR", result.url),
            ("AB", result.snippet),
            *(("KW", keyword) for keyword in keywords),
            ("DP", OUR_MARK),
        ]
        lines += [*(f"{tag}  - {one_line(value)}" for tag, value in tags if value), "ER  - ", ""]
    return "\r\n".join(lines).encode("utf-8", "replace")


def bibtex(tree: TopicTree) -> bytes:
    entries = [f"% {OUR_MARK}\n"]
    uses: Counter[str] = Counter()
    for result, keywords in _with_keywords(tree):
        fields = result.fields
        values = {
            "title": _latex(result.title),
            "author": " and ".join(map(_author, _items(result, "authors"))),
            **{name: _latex(fields.get(name, "")) for name in ("journal", "year", "pmid")},
            "doi": _verbatim(fields.get("doi", "")),
            "eprint": _verbatim(fields.get("arxiv", "")),
            "url": _verbatim(result.url),
            "abstract": _latex(result.snippet),
            # A comma inside a keyword would split it.
            "keywords": ", ".join(f"{{{_latex(word)}}}" if "," in word else _latex(word) for word in keywords),
        }
        key = _citation_key(result)
        uses[key] += 1
        body = "".join(f"  {name} = {{{value}}},\n" for name, value in values.items() if value)
        kind = "article" if fields.get("journal") else "misc"
        entries.append(f"@{kind}{{{key}{f'-{uses[key]}' if uses[key] > 1 else ''},\n{body}}}\n")
    return "\n".join(entries).encode("utf-8", "replace")


def _with_keywords(tree: TopicTree) -> Iterator[tuple[Result, list[str]]]:
    for result, held in zip(tree.results, places(tree), strict=True):
        yield result, list(dict.fromkeys([*_labels(held), *_items(result, "keywords")]))


def _labels(held: Sequence[Sequence[Topic]]) -> list[str]:
    return [topic.label for path in held for topic in path if not topic.other]


def _items(result: Result, field: str) -> list[str]:
    return [item.strip() for item in result.fields.get(field, "").split(";") if item.strip()]


def _author(name: str) -> str:
    """Braces keep whole what BibTeX would split or refuse: "Food and Drug Administration", a list of names."""
    return f"{{{_latex(name)}}}" if " and " in name or name.count(",") > 2 else _latex(name)


def _citation_key(result: Result) -> str:
    author, title = (re.findall("[a-z]{2,20}", fold(text)) for text in (result.fields.get("authors", ""), result.title))
    word = next((word for word in title if len(word) > 3), "")
    return "".join([*author[:1], re.sub("[^0-9]", "", result.fields.get("year", "")), word]) or "result"


def _latex(text: str) -> str:
    text = _LATEX_SIGN.sub(lambda sign: _LATEX[sign[0]], one_line(text))
    return re.sub("-(?=-)", "-{}", text) if "--" in text else text


def _verbatim(text: str) -> str:
    return one_line(text).translate(_VERBATIM_TABLE)
