"""RIS and BibTeX for reference managers, with each result's topics among its keywords."""

import re
from collections import Counter
from collections.abc import Iterator

from searchgrove.fields import FIELDS
from searchgrove.files.records import OUR_MARK
from searchgrove.files.writers.outline import assignments
from searchgrove.model import Result, TopicTree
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
    for result, items in _tagged(tree, "ris"):
        fields = result.fields
        kind = "JOUR" if fields.get("journal") else "GEN" if fields.get("authors") or not result.url else "ELEC"
        lines += [f"TY  - {kind}", *(f"{tag}  - {one_line(item)}" for tag in items for item in items[tag])]
        lines += [f"DP  - {OUR_MARK}", "ER  - ", ""]
    return "\r\n".join(lines).encode("utf-8", "replace")


def bibtex(tree: TopicTree) -> bytes:
    entries = [f"% {OUR_MARK}\n"]
    uses: Counter[str] = Counter()
    for result, items in _tagged(tree, "bibtex"):
        key = _citation_key(result)
        uses[key] += 1
        body = "".join(f"  {tag} = {{{value}}},\n" for tag in items if (value := _bibtex_value(tag, items[tag])))
        kind = "article" if "journal" in items else "misc"
        entries.append(f"@{kind}{{{key}{f'-{uses[key]}' if uses[key] > 1 else ''},\n{body}}}\n")
    return "\n".join(entries).encode("utf-8", "replace")


def _tagged(tree: TopicTree, format: str) -> Iterator[tuple[Result, dict[str, list[str]]]]:
    """Each result, with its fields' items under the format's tags."""
    tags = {name: field.exported_as[format] for name, field in FIELDS.items() if format in field.exported_as}
    for result, paths in zip(tree.results, assignments(tree), strict=True):
        texts = {**result.fields, "title": result.title, "url": result.url, "snippet": result.snippet}
        items = {name: _items(name, texts[name]) if texts.get(name) else [] for name in tags}
        labels = [topic.label for path in paths for topic in path if topic.label and not topic.other]
        items["keywords"] = list(dict.fromkeys(labels + items["keywords"]))
        yield result, {tag: items[name] for name, tag in tags.items() if items[name]}


def _items(name: str, text: str) -> list[str]:
    return [*filter(None, map(str.strip, text.split(";")))] if FIELDS[name].is_list else [text]


def _bibtex_value(tag: str, items: list[str]) -> str:
    if tag == "author":
        return " and ".join(map(_author, items))
    if tag == "keywords":  # a comma inside one would split it
        return ", ".join(f"{{{_latex(word)}}}" if "," in word else _latex(word) for word in items)
    text = "; ".join(items)
    return one_line(text).translate(_VERBATIM_TABLE) if tag in ("doi", "eprint", "url") else _latex(text)


def _author(name: str) -> str:
    """A name, braced where BibTeX would split or refuse it: "Food and Drug Administration", a list of names."""
    return f"{{{_latex(name)}}}" if " and " in name or name.count(",") > 2 else _latex(name)


def _citation_key(result: Result) -> str:
    author, title = (re.findall("[a-z]{2,20}", fold(text)) for text in (result.fields.get("authors", ""), result.title))
    word = next((word for word in title if len(word) > 3), "")
    return "".join([*author[:1], re.sub("[^0-9]", "", result.fields.get("year", "")), word]) or "result"


def _latex(text: str) -> str:
    text = _LATEX_SIGN.sub(lambda sign: _LATEX[sign[0]], one_line(text))
    return re.sub("-(?=-)", "-{}", text) if "--" in text else text
