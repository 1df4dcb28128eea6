import base64
import struct
import time
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from searchgrove.ese.analysis import Analyser
from searchgrove.ese.extract.highlighting import ANCHOR, highlighted_markup
from searchgrove.ese.extract.outline import parse
from searchgrove.ese.extract.pages import page_from_markup, read_page
from searchgrove.ese.features.neutral_words import informative_values
from searchgrove.ese.model import EseError
from support.shops import form, page, project, select


def fields(inside):
    return page(f"<form>{inside}</form>").forms[0].fields


@pytest.mark.parametrize(
    "inside",
    [
        "<label>Title <input></label><label>Author <input></label>",
        '<input id="t"><label for="t">Title</label><input id="a"><label for="a">Author</label>',
        "<b>Title:</b> <input><br>Author * <input>",
        "<table><tr><td>Title</td><td><input></td></tr><tr><td>Author</td><td><input></td></tr></table>",
        "<table><tr><th>Title</th><th>Author</th></tr><tr><td><input></td><td><input></td></tr></table>",
        '<input placeholder="Title"><input aria-label="Author">',
        '<p id="t">Title</p><p id="a">Author</p><input aria-labelledby="t"><input aria-labelledby="a">',
        'Title <a href="help">(help)</a> <input type="hidden"><input> Author <input>',
    ],
)
def test_labels(inside):
    assert [each.label for each in fields(inside)] == ["Title", "Author"]


def test_values_of_lists_and_of_radio_groups():
    radios = '<p>Cover</p><input type="radio" name="c"> Hard<br><label><input type="radio" name="c"> Soft</label>'
    found = fields(select("Genre", "Jazz", "Rock") + radios)
    assert [(each.label, each.values) for each in found] == [("Genre", ("Jazz", "Rock")), ("Cover", ("Hard", "Soft"))]


def test_a_form_goes_on_past_the_cell_that_it_began_in():
    found = page("<table><tr><td><form>Title</td><td><input></td></tr></form></table><p>News <input></p>").forms
    assert [(each.loose, each.labels) for each in found] == [(False, ["Title"]), (True, ["News"])]


def test_another_forms_button_is_no_label():
    assert page("<form><input><button>Join</button></form><form><input></form>").forms[1].labels == []


def test_regular_terms_are_what_is_left():
    read = page(f"<p>Novels $5</p><script>hidden</script><form>{select('Genre', 'Jazz')}</form></body></html>Late")
    assert read.text.split() == ["Novels", "Late"]


@pytest.mark.parametrize(
    ("markup", "reason"),
    [
        ('<form><input><input type="submit" value="Search"></form>', "no action"),
        ('<form action="/a"><input><input type="submit" value="Go"></form>', "No submit button says"),
        ('<form action="/a"><input type="radio"><button>Find</button></form>', "no text box"),
        (
            '<form action="/a"><input type="checkbox"><input type="checkbox"><button>Find</button></form>',
            "only checkboxes",
        ),
        ('<form action="/a"><select></select><button>Find</button></form>', "single selection list"),
        (form("Title") + form("Title", "Author"), "same action"),
    ],
)
def test_each_of_the_papers_six_heuristics_rejects(markup, reason):
    verdict = page(markup).forms[0].verdicts["wise"]
    assert not verdict.search
    assert reason in verdict.reason


@pytest.mark.parametrize("button", ["Find", "SEARCH", "Run query", "Get a quote"])
def test_the_papers_keywords(button):
    assert page(form("Age", button=button)).forms[0].verdicts["wise"].search


@pytest.mark.parametrize(
    "markup",
    [
        '<form action="/x"><input name="a"><button><svg class="icon-magnifier"></svg></button></form>',
        '<form action="/x"><input name="q"></form>',
        '<form><input type="search"></form>',
        '<form role="search" method="post"><input></form>',
        '<div role="search"><input><button>Go</button></div>',
        '<header><input placeholder="Search our shop"></header>',
        '<form method="post" action="/x"><input><button>Caută</button></form>',
        '<form method="post" action="/x"><input><input type="submit" value="Найти"></form>',
        '<form method="post" action="/x"><input><input type="image" alt="Suchen"></form>',
        f'<form action="/x">{select("Make", "A")}{select("Model", "B")}<button>Go</button></form>',
    ],
)
def test_todays_search_forms(markup):
    (found,) = page(markup).forms
    assert (found.verdicts["auto"].search, found.verdicts["wise"].search) == (True, False)


@pytest.mark.parametrize(
    "markup",
    [
        '<form action="/login?next=/search"><input name="user"><input type="password"></form>',
        '<form action="/newsletter"><input type="email"><button>Find out more</button></form>',
        '<form action="/cart/add"><input name="quantity"><button>Add to cart</button></form>',
        '<form action="/research"><input name="name"><textarea></textarea><button>Send</button></form>',
        f'<form action="/search">{select("Sort by", "Price", "Name")}</form>',
        '<form action="/search"><input type="hidden" name="q"></form>',
    ],
)
def test_other_forms(markup):
    assert not page(markup).forms[0].verdicts["auto"].search


@pytest.mark.parametrize(
    ("label", "values", "kept"),
    [
        ("Leaving", ["Month", "January", "February", "March", "April"], False),
        ("Where", ["Alabama", "New York", "North Dakota", "Ohio"], False),
        ("Show", ["Price, low to high", "Newest"], False),
        ("Adults", ["1", "2", "3+"], False),
        ("Format", ["Hardcover", "Paperback"], True),
        ("Cuisine", ["Turkey", "Chicken", "Lamb"], True),
    ],
)
def test_values_that_say_nothing_about_goods(label, values, kept):
    assert informative_values(fields(select(label, *values))[0]) == (tuple(values) if kept else ())


def gif(width, height):
    return b"GIF89a" + struct.pack("<HH", width, height) + bytes(30)


@pytest.mark.parametrize(
    ("attributes", "counted"),
    [
        ('src="a.jpg" width="120" height="90"', 1),
        ('src="a.jpg" width="16" height="16"', 0),
        ('src="a.jpg" width="728" height="90"', 0),
        ('src="a.jpg" style="max-width: 900px; width: 20px; height: 20px"', 0),
        ('src="a.jpg" height="1"', 0),
        ('width="120" height="90"', 0),
        ('src="shop_files/large.gif"', 1),
        ('src="shop_files/small.gif?v=2"', 0),
        ('src="shop_files/broken.gif"', 1),
        (f'src="data:image/gif;base64,{base64.b64encode(gif(1, 1)).decode()}"', 0),
        ('src="https://elsewhere.example/photo.jpg"', 1),
        ('src="https://elsewhere.example/spacer.gif"', 0),
    ],
)
def test_junk_images(tmp_path, attributes, counted):
    (tmp_path / "shop_files").mkdir()
    for name, data in {"large": gif(200, 150), "small": gif(10, 10), "broken": b"GIF89a"}.items():
        (tmp_path / "shop_files" / f"{name}.gif").write_bytes(data)
    assert page(f"<img {attributes}>", file=str(tmp_path / "shop.html")).images == counted


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "empty"),
        (b"%PDF-1.7 <p>", "not an HTML page"),
        (b'{"html": "<p>Books</p>"}', "not an HTML page"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not an HTML page"),
        (b"<p>" + b"x" * (11 << 20), "larger than 10 MB"),
        (b"<p>" + b"<input>" * 6000, "more than 5000"),
        (b"<div>" * 5000 + b"Books", "nested too deeply"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unusable_files_name_their_cause(tmp_path, data, reason):
    (tmp_path / "page.html").write_bytes(data)
    with pytest.raises(EseError, match=reason):
        read_page(str(tmp_path / "page.html"))


@pytest.mark.parametrize(
    ("encoding", "declared"), [("utf-8", "iso-8859-1"), ("iso-8859-2", "iso-8859-2"), ("utf-16", "utf-8")]
)
def test_encodings(tmp_path, encoding, declared):
    (tmp_path / "page.html").write_bytes(f'<meta charset="{declared}"><p>Cărţi</p>'.encode(encoding))
    assert read_page(str(tmp_path / "page.html")).text == "Cărţi"


def test_a_saved_page_gives_its_own_address():
    assert page('<link rel="canonical" href="https://a.example/b"><p>x</p>').url == "https://a.example/b"


def test_the_preview_outlines_the_form_and_runs_nothing():
    shop = page(
        '<meta http-equiv="refresh" content="0"><script>run()</script><p onclick="run()">Hi</p>' + form("A") + form("B")
    )
    markup = highlighted_markup(shop, 1)
    assert "run()" not in markup
    assert "refresh" not in markup
    assert [each.get("id") for each in parse(markup).iter("form")] == [None, ANCHOR]


PIECES = (
    '<form>|<form action="/search" id=f>|</form>|<input>|<input type=radio name=a>|<input form=f id=i type=search>|'
    "<select>|</select>|<option>Book a|<optgroup label=x>|<label>|<label for=i>|</label>|<legend>|<button>|</button>|"
    '<textarea>|<table>|<tr>|<td>|</td>|</tr>|</table>|<a href="http://[">|<a href=b.html>|</a>|<h1>|<svg>|<span>|'
    '<sup>12|<img src="data:;base64,=" alt=é>|<img src="%00">|<!--|-->|</html>|<title>|<p on\x02=1 {a}b=2>|<x:y>|'
    '<input style="\x01" aria-labelledby="i f">|<frameset>|<template>|$|5|find|books|\x00|\ud800|&#1;|中文'
)


@given(
    st.lists(st.lists(st.sampled_from(PIECES.split("|")), max_size=30), min_size=1, max_size=4),
    st.sampled_from(["auto", "wise"]),
)
def test_any_tag_soup_is_read_previewed_and_clustered(soups, method):
    pages = []
    for number, soup in enumerate(soups):
        with suppress(EseError):
            pages.append(
                page_from_markup("<p>" + "".join(soup), f"/{number}.html", "https://a.example/" * (number % 2))
            )
    analysis = Analyser().analyse(project(*pages, method=method))
    placed = [index for cluster in analysis.clusters for index in cluster.members]
    assert sorted(placed + analysis.unclustered) == list(range(len(analysis.interfaces)))
    assert analysis.heat_map().cells.shape == (len(placed), len(placed))
    for index, each in enumerate(analysis.interfaces):
        assert analysis.features(index).images == each.page.images
        assert (f'id="{ANCHOR}"' in highlighted_markup(each.page, each.key.form, each.fields)) == (
            each.form is not None
        )


@pytest.mark.parametrize(
    "body",
    [
        "<p id=n><b>" + "<i></i>" * 100_000 + "</b></p>" + "<input aria-labelledby='n n n'>" * 2000,
        "<form>" + "<button><div>" * 900 + "<i></i>" * 100_000,
        f"<input><img src=a width='1{' ' * 500_000}x'>",
        f"<input><p title='{'a<!--' * 100_000}'><p title='{'a&{' * 300_000}'>",
    ],
    ids=["named label", "nested buttons", "padded size", "unclosed comments"],
)
def test_no_part_of_a_page_is_read_over_and_over(body):
    started = time.process_time()
    assert ANCHOR in highlighted_markup(page(body), 0)
    assert time.process_time() - started < 5
