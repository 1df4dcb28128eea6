"""Fuzzes the readers of files, replies, addresses, engine definitions and shop pages.

Run `cd tests && python -m benchmarks.fuzz [--seed N]`.

A finding is anything but a result or a SearchgroveError, or an input that takes too long. Each case has a seed of its
own, so `--first CASE --cases 1` repeats it. Linux and macOS only.
"""

import argparse
import json
import os
import random
import resource
import signal
import tempfile
import time
import traceback
from base64 import b64encode
from contextlib import suppress
from pathlib import Path

from searchgrove import Member, Options, Result, SearchgroveError, Topic, TopicTree, load
from searchgrove.engines.catalogue import built_in
from searchgrove.engines.definition_files import definition_text, parse_definition
from searchgrove.engines.replies.relatedness import flag_unrelated
from searchgrove.engines.replies.reply_reader import read_reply
from searchgrove.engines.templates import fill_request, placeholder_values
from searchgrove.ese.analysis import Analyser
from searchgrove.ese.exporting import analysis_json
from searchgrove.ese.extract.highlighting import highlighted_markup
from searchgrove.ese.extract.pages import page_from_markup
from searchgrove.ese.extract.prices import DEFAULT_RATES, price_terms, take_prices
from searchgrove.ese.inspection import inspect_pages
from searchgrove.ese.project import Project
from searchgrove.ese.sample import sample_project
from searchgrove.ese.storage import open_project, save_project
from searchgrove.files import exporting
from searchgrove.files.formats import EXPORT_FORMATS
from searchgrove.files.saved_search import SavedSearch, search_bytes
from searchgrove.identity import result_key
from searchgrove.metasearch.merging import merge
from searchgrove.model import SourceList
from searchgrove.net.addresses import is_web_address, unwrap
from searchgrove.net.exchange import Reply
from searchgrove.options.ese import EseOptions
from support import formats
from support.replies import LAYOUTS, URL, text_of

MOST_SECONDS, MOST_BYTES, STRETCHED_LENGTH = 3, 3 * 2**30, 200_000
NOISE = [*"\"'{}[]()<>&,;|\t\n\r \\@=#%$?/:.-*\0\x1b9aș", "<!--", "<![CDATA[", "<?", "{query}", "&#0;", "xn--", ""]
VALUES = [None, True, -1, 10**400, 1e999, "", "\x1b[2J\ud800\n", "=1", [], [None], [[1]], {}, {"a": {}}]
FILTERS = Options(hide_blogs=True, hide_adult=True, blocked_sites="a.example", raised_sites="b.example")
ADDRESSES = [
    "https://user@www.blog.example:8080/a%20b/?utm_source=x&b=2#!/route",
    "https://duckduckgo.com/l/?uddg=https%3A%2F%2Fa.example%2F",
    "https://r.search.yahoo.com/a/RU=https%3A%2F%2Fa.example/RK=2",
    "https://www.bing.com/ck/a?u=a1aHR0cHM6Ly9hLmV4YW1wbGUv",
    "doi.org/10.1000/a",
    "http://xn--bcher-kva.example/",
    "not available",
]
FILES = [*formats.FORMATS.values(), *formats.WITHOUT_ADDRESSES.values()]
FILES += [exporting.render(formats.awkward_tree(), name).decode() for name in ("json", "csv", "carrot2", "ris")]
FILES += [search_bytes(SavedSearch("q", Options(), (), formats.awkward_tree())).decode()]
SHOPS = sample_project().pages
FORM_PARTS = [
    *(
        f"<{end}{tag}>"
        for tag in ("form", "table", "tr", "td", "label", "select", "button", "a", "b")
        for end in ("", "/")
    ),
    *("<form id=f action=/search role=search>", "<label for=q>", "<legend>", "<option>", "<optgroup label=Books>"),
    *(
        "<input id=q name=q>",
        "<input form=f>",
        "<input type=radio name=r>",
        "<input aria-labelledby='n n'>",
        "<i id=n>",
    ),
    *("<input type=image src=go.gif>", "<input type=submit value=Next>", "<textarea>", "<svg>", "<search>", "<br>"),
    *("<i></i>", "<p {a=1 on:x=2 style='\x01'>", "Book title", "Music artist", "$19<sup>99</sup>", " ", "\x0b\ufffe"),
]
AWKWARD_PAGES = [
    "<!-- saved from url=(0021)https://shop.example/ --><title>Shop</title><link rel=canonical href=//[a>"
    "<meta name=description content=Books><a href='../a%00.html#b'>All</a><a href='http://[::1'>Books</a>"
    "<img src=a.png width='120 px' style='height : 80.5px'><img data-src='data:;base64,R0lGODlhZABkAA=='>",
    "<p>" + "".join(FORM_PARTS),
]
PRICES = ["$1,299.00", "1.299,50 €", "Rs. 1,23,456", "CHF 1'200.-", "12 345 lei", "US $0.99", "$5 100", "٣٤ USD", "9円"]
PICTURES = [
    b"GIF89a\x64\0\x64\0\0\0\0",
    b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x64\0\0\0\x64\x08\x02\0\0\0",
    b"\xff\xd8\xff\xe0\0\x04ab\xff\xe1\0\x10Exif\0\0II*\0\x08\0\0\0\xff\xc0\0\x11\x08\0\x64\0\x64\x03",
    b"RIFF\x20\0\0\0WEBPVP8X\n\0\0\0\0\0\0\0\x63\0\0\x63\0\0",
    b"II*\0\x08\0\0\0\x02\0\0\x01\x03\0\x01\0\0\0\x64\0\0\0\x01\x01\x03\0\x01\0\0\0\x64\0\0\0",
    b"\0\0\0\x10ftypavif\0\0\0\0\0\0\0\x30meta\0\0\0\0\0\0\0\x24iprp\0\0\0\x1cipco\0\0\0\x14ispe\0\0\0\0\0\0\0d\0\0\0d",
    b'<?xml version="1.0"?><svg width="100px" height="10cm"></svg>',
    b"P6\n100 100\n255\n",
]


class TooSlow(BaseException):
    """No Exception, so that the code under test cannot swallow it."""


def damaged(text, chance):
    if chance.random() < 0.4:
        with suppress(ValueError):
            return json.dumps(retyped(json.loads(text), chance))
    for _ in range(chance.randint(1, 3)):
        start = chance.randint(0, len(text))
        end = chance.choice([start, start + chance.randint(1, 12), start + chance.randint(1, 12), len(text)])
        text = text[:start] + chance.choice(NOISE) + text[end:]
    if chance.random() < 0.3:  # a piece repeated many times shows what grows faster than the input
        start = chance.randint(0, len(text))
        piece = text[start : start + chance.choice([1, 2, 5, chance.randint(6, 300)])] + chance.choice(["", *NOISE])
        text = text[:start] + piece * (STRETCHED_LENGTH // max(len(piece), 1)) + text[start:]
    return text


def retyped(value, chance):
    if not value or not isinstance(value, list | dict) or chance.random() < 0.1:
        return chance.choice(VALUES)
    place = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    value[place] = retyped(value[place], chance)
    return value


def open_and_export(text):
    path = Path(os.environ["SEARCHGROVE_HOME"], "list")
    path.write_bytes(text.encode(errors="replace"))
    results = load(path).results[:10]
    topic = Topic("All", "", tuple(Member(index, 1) for index in range(len(results))))
    for name in EXPORT_FORMATS:
        exporting.render(TopicTree("q", results, (topic,)), name)


def file(chance):
    open_and_export(damaged(chance.choice(FILES), chance))


def reply(chance):
    engine, layout, _ = chance.choice(LAYOUTS)
    text = damaged(text_of(layout), chance)
    results = flag_unrelated("big jaguar", read_reply(built_in()[engine], Reply(URL, text)).results)
    assert all(is_web_address(each.url) and "\x1b" not in each.title + each.snippet for each in results)
    open_and_export(text)


def address(chance):
    result = Result("Title", damaged(chance.choice(ADDRESSES), chance))
    assert result_key(result)
    assert unwrap(result.url) == result.url or is_web_address(unwrap(result.url))
    merge("q", [SourceList("one", (result, result))], FILTERS)


def definition(chance):
    engine, layout, _ = chance.choice(LAYOUTS)
    changed = parse_definition(damaged(definition_text(built_in()[engine]), chance))
    fill_request(changed, placeholder_values(changed, "a b", Options(language="ro", region="ro", time_range="day")))
    read_reply(changed, Reply(URL, text_of(layout)))


def shop_page(chance):
    """A damaged page is read, previewed, clustered beside sound ones, saved and opened again."""
    project = Project(
        tuple(chance.sample(SHOPS, chance.randint(0, 4))), EseOptions(method=chance.choice(["auto", "wise"]))
    )
    markup = chance.choice([chance.choice(SHOPS).markup, *AWKWARD_PAGES])
    page = page_from_markup(damaged(markup, chance), "shop.example.html", chance.choice(["", *ADDRESSES]))
    for shown in page.forms[-1:]:
        highlighted_markup(page, shown.index, shown.fields[:1])
    project = project.with_pages([page])
    inspect_pages(project)
    path = Path(os.environ["SEARCHGROVE_HOME"], "project")
    save_project(project, path)
    analysis = Analyser().analyse(open_project(path))
    assert analysis.project.pages[-1].forms == page.forms
    json.dumps(analysis_json(analysis), allow_nan=False)


def form(chance):
    """Controls, labels and cells in any order, closed or not."""
    markup = "".join(chance.choices(FORM_PARTS, k=chance.randint(1, 25)))
    if chance.random() < 0.2:
        stretched = "".join(chance.choices(FORM_PARTS, k=chance.randint(1, 3)))
        markup += stretched * chance.choice([600, STRETCHED_LENGTH // len(stretched)]) + markup
    page = page_from_markup(f"<body>{markup}", "shop.html")
    assert [each.index for each in page.forms] == list(range(len(page.forms)))
    assert all(len(text) < 1000 for each in page.forms for text in (*each.labels, *each.values))
    for shown in page.forms[-1:]:
        highlighted_markup(page, shown.index)
    inspect_pages(Project((page,)))


def price(chance):
    text = damaged(" ".join(chance.choices(PRICES, k=chance.randint(1, 4))), chance)
    prices, _ = take_prices(text, chance.choice(["", "ca", "no"]))
    assert len(price_terms(prices, DEFAULT_RATES)) == len(prices)
    assert all(amount > 0 for amount, _ in prices)


def picture(chance):
    data = damaged(chance.choice(PICTURES).decode("latin-1"), chance).encode("latin-1", "replace")
    page = page_from_markup(f"<p><img src='data:image/png;base64,{b64encode(data).decode()}'>", "shop.html")
    assert page.images in (0, 1)


TARGETS = (file, reply, address, definition, shop_page, form, price, picture)


def finding(target, chance):
    signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS)
    try:
        with suppress(SearchgroveError):
            target(chance)
    except (Exception, TooSlow) as error:
        frames = traceback.extract_tb(error.__traceback__)
        ours = [frame for frame in frames if "searchgrove" in Path(frame.filename).parts] or frames
        return f"{type(error).__name__} at {Path(ours[-1].filename).name}:{ours[-1].lineno}"
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return None


def too_slow(*_):
    raise TooSlow


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in (("--seed", 1), ("--first", 0), ("--cases", 4000)):
        parser.add_argument(name, type=int, default=default)
    parser.add_argument("--only", nargs="+", choices=[each.__name__ for each in TARGETS])
    asked = parser.parse_args()
    targets = [each for each in TARGETS if not asked.only or each.__name__ in asked.only]
    with suppress(ValueError):  # macOS refuses this limit
        resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    signal.signal(signal.SIGPROF, too_slow)
    found = set()
    with tempfile.TemporaryDirectory() as os.environ["SEARCHGROVE_HOME"]:
        for case in range(asked.first, asked.first + asked.cases):
            target = targets[case % len(targets)]
            if (fault := finding(target, random.Random(f"{asked.seed} {case}"))) and fault not in found:
                found.add(fault)
                print(f"case {case} ({target.__name__}): {fault}", flush=True)
    print(f"{asked.cases} cases, {len(found)} findings, {time.process_time():.0f} s of CPU time")
    return bool(found)


if __name__ == "__main__":
    raise SystemExit(main())
