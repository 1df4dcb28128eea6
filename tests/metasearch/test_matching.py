import pytest

from searchgrove.metasearch.matching import Matcher
from searchgrove.model import Result
from searchgrove.query import parse_query

RESULTS = {
    "w": Result("Zebra", "https://en.wikipedia.org/wiki/PDF", "A striped sprinter of Africa"),
    "p": Result("Zebra printers", "https://www.zebra.com/docs/a.pdf?v=2", "Label-printer batteries"),
    "x": Result(
        "Dungi și țânțari", "https://arxiv.org/pdf/1234", fields={"year": "2012", "authors": "Pop, Ană; Lee, Bo"}
    ),
    "n": Result(
        "斑马打印机", "https://news.google.com/a", fields={"source_url": "https://bbc.co.uk", "date": "2026-01-16"}
    ),
    "g": Result("C++ stripes", "https://www.google.com/goto?url=T"),
}


def named(places):
    return "".join([*RESULTS][place] for place in places)


@pytest.mark.parametrize(
    ("text", "breaking"),
    [
        ('zebra "not in any snippet" OR horse', ""),
        ("zebra -printer", "p"),
        ("zebra -battery -tantari -打印 -c++", "pxng"),
        ('zebra -"label printer"', "p"),
        ('zebra -"battery" -print -com', ""),
        ("zebra -wikipedia", "w"),
        ("zebra NOT (striped africa) NOT (label horse)", "w"),
        ("zebra NOT zebra[au]", ""),
        ("site:wikipedia.org", "pxn"),
        ("site:pedia.org", "wpxn"),
        ("site:.org OR site:bbc.co.uk", "p"),
        ("site:zebra.com/docs", "wxn"),
        ("site:zebra.com/doc", "wpxn"),
        ("zebra -site:zebra.com", "p"),
        ("zebra OR site:zebra.com", ""),
        ("filetype:pdf", "wn"),
        ("filetype:html", "p"),
        ("year:2020-", "x"),
    ],
)
def test_a_search_holds_back_only_what_is_seen_to_break_it(text, breaking):
    assert named(Matcher([*RESULTS.values()]).breaking(parse_query(text))) == breaking


@pytest.mark.parametrize(
    ("text", "matching"),
    [
        ("", "wpxng"),
        ("STRIP", "wg"),
        ("zeb -printer", "w"),
        ('"striped sprinter" OR țanțari', "wx"),
        ('"sprinter striped"', ""),
        ("year:2010-2015", "x"),
        ("year:2026", "n"),
        ("-year:2012", "wpng"),
        ('author:"ana pop"', "x"),
        ('author:"ana lee"', ""),
        ("author:op", ""),
        ("site:org filetype:pdf", "x"),
    ],
)
def test_a_filter_shows_only_what_is_seen_to_fit(text, matching):
    assert named(Matcher([*RESULTS.values()]).matching(parse_query(text))) == matching


def test_a_filter_may_bring_its_own_texts_and_endings():
    matcher = Matcher([Result("a"), Result("b")], ["viteza luminii", "umbra"])
    assert matcher.matching(parse_query("lumină"), lambda word: word.removesuffix("a")) == [0]
