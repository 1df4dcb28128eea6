"""The made-up inputs in each file format, and as each engine's reply."""

import json
import re
from base64 import urlsafe_b64encode
from functools import cache
from urllib.parse import quote
from xml.sax.saxutils import escape

from benchmarks.inputs import papers, web_results, written
from searchgrove.files.tables.writing import csv_bytes, xlsx_bytes
from support import replies
from support.servers import page


def _each(template, clean=str, around="{}", **lists):
    """`lists` gives what stands between the authors, or the keywords."""

    def entry(number, paper):
        values = {name: clean(value) for name, value in paper.items()}
        values |= {name: values[name].replace("; ", between) for name, between in lists.items()}
        return template.format(number=number, **values)

    return lambda records: around.format("".join(entry(*each) for each in enumerate(records, 1)))


def _table(records):
    return list(records[0]), [list(each.values()) for each in records]


def _wrapped(text):
    return re.sub(r"(.{70}\S*) ", "\\1\n      ", text)


FILES = {
    "JSON": lambda records: json.dumps({"data": records}),
    "JSON Lines": lambda records: "\n".join(map(json.dumps, records)),
    "CSV": lambda records: csv_bytes(*_table(records)),
    "xlsx": lambda records: xlsx_bytes({"Sheet": _table(records)}),
    "Carrot2 XML": _each(
        "<document><title>{title}</title><snippet>{abstract}</snippet><url>{url}</url></document>\n",
        escape,
        "<searchresult>{}</searchresult>",
    ),
    "RSS": _each(
        "<item><title>{title}</title><description>{abstract}</description><link>{url}</link></item>\n",
        escape,
        "<rss><channel>{}</channel></rss>",
    ),
    "Atom": _each(
        '<entry><title>{title}</title><summary>{abstract}</summary><link href="{url}"/></entry>\n',
        escape,
        '<feed xmlns="http://www.w3.org/2005/Atom">{}</feed>',
    ),
    "RIS": _each(
        "TY  - JOUR\nTI  - {title}\nAU  - {authors}\nT2  - {journal}\nPY  - {year}\nDO  - {doi}\nUR  - {url}\n"
        "AB  - {abstract}\nKW  - {keywords}\nVL  - 1\nIS  - 2\nSP  - 3\nER  - \n\n",
        authors="\nAU  - ",
        keywords="\nKW  - ",
    ),
    "MEDLINE": _each(
        "PMID- {number}\nOWN - NLM\nDP  - {year}\nTI  - {title}\nLID - {doi} [doi]\nAB  - {abstract}\n"
        "FAU - {authors}\nLA  - eng\nPT  - Journal Article\nJT  - {journal}\nOT  - {keywords}\n\n",
        lambda text: text if "; " in text else _wrapped(text),
        authors="\nAD  - Department of Optics, Some University.\nFAU - ",
        keywords="\nOT  - ",
    ),
    "EndNote": _each(
        "%0 Journal Article\n%T {title}\n%A {authors}\n%J {journal}\n%D {year}\n%R {doi}\n%X {abstract}\n\n",
        authors="\n%A ",
    ),
    "Web of Science": _each(
        "PT J\nAU {authors}\nTI {title}\nSO {journal}\nDE {keywords}\nAB {abstract}\nPY {year}\nDI {doi}\nER\n\n",
        around="FN Export\nVR 1.0\n{}EF",
        authors="\n   ",
    ),
    "BibTeX": _each(
        "@article{{k{number},\n title={{{title}}},\n author={{{authors}}},\n journal={{{journal}}},\n"
        " year={{{year}}},\n doi={{{doi}}},\n url={{{url}}},\n abstract={{{abstract}}},\n"
        " keywords={{{keywords}}}\n}}\n",
        authors=" and ",
    ),
}
# Each engine's first layout, and one that only the general reader understands.
REPLIES = {engine: reply for engine, reply, _ in reversed(replies.LAYOUTS)} | {
    "an unknown engine": page(f'<div><h3><a href="{replies.URL}">Title</a></h3><p>Some text</p></div>')
}
_AROUND_ITEMS = re.compile(
    r"(.*<body>|<PubmedArticleSet>|<feed.*?</id>|.*<channel>.*?</link>)"
    r"(.*)(</body>.*|</PubmedArticleSet>|</feed>|</chan.*)",
    re.DOTALL,
)


@cache
def paper_file(format, size, seed):
    return written(f"{format}-{size}-{seed}", FILES[format](papers(size, seed)))


@cache
def reply_file(engine, size, seed):
    """The layout's one result, written anew for each made-up result."""
    layout, results = REPLIES[engine], list(enumerate(web_results(size, seed), 1))

    def multiplied(value):
        if isinstance(value, list) and replies.TITLE in (item := json.dumps(value)):
            return [each for result in results for each in json.loads(_filled(item, *result))]
        return {key: multiplied(each) for key, each in value.items()} if isinstance(value, dict) else value

    if isinstance(layout, str):
        before, item, after = _AROUND_ITEMS.fullmatch(layout).groups()
        text = before + "".join(_filled(item, *result) for result in results) + after
    else:
        text = json.dumps(multiplied(layout))
    return written(f"{engine}-{size}-{seed}", text)


def _filled(item, number, result):
    url, title, snippet = result
    url = url.partition("?")[0]
    forms = (str, lambda text: quote(text, ""), lambda text: urlsafe_b64encode(text.encode()).decode().rstrip("="))
    changes = {form(replies.URL): form(url) for form in forms}
    changes |= {"Title": title, "Ti<i>tle": f"<i>{title}", "Some": snippet.rstrip(".")}
    changes |= {old: old.replace("7", str(number)) for old in ('"7"', ">7<")}
    changes |= {old: f"{old}{number}" for old in ("10.1000/a", "org/W1")}
    return re.sub("|".join(map(re.escape, changes)).replace("Title", r"\bTitle\b"), lambda old: changes[old[0]], item)
