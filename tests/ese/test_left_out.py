"""What is no shop, no search form and no label."""

import pytest

from searchgrove.ese.analysis import Analyser
from searchgrove.ese.extract.pages import page_from_markup
from searchgrove.ese.model import EseError
from support.shops import form, page, project, select, shops

MENUS = "<a href=/>Shoes and boots for everyone</a>" * 100


def titled(title, body=""):
    return page_from_markup(f"<html><title>{title}</title>{body}", "/x.html")


@pytest.mark.parametrize(
    ("title", "body", "reason"),
    [
        ("Just a moment...", "", "challenge"),
        ("Attention Required! | Guard", "<p>Why have I been stopped?", "challenge"),
        ("shop.example", "<p>Please verify you are a human to go on", "challenge"),
        ("shop.example", "<p>This domain may be for sale, for only $2,500", "parked"),
        ("shop.example", "<p>Diese Domain steht zum Verkauf", "parked"),
        ("Page not found – Boot Shop", f"{MENUS}<p>$20", "not found"),
        ("Boot Shop", f"<h1>Oops! We can't find that page.</h1>{MENUS}", "not found"),
        ("404 | Magazin", MENUS, "not found"),
        ("Pagina nu a fost găsită", "", "not found"),
        ("Boot Shop", "<p>This store is currently unavailable.", "closed"),
        ("Peugeot 404 parts", MENUS, ""),
        ("404 | Jeans", "<p>$40", ""),
        ("Access Denied - Thrillers", "<p>Paperback, $9.99", ""),
        ("Search", "<p>The title was not found in our catalogue.", ""),
        ("Boot Shop", f"{MENUS}<p>Verify you are human to join the newsletter", ""),
    ],
)
def test_what_is_no_shop(title, body, reason):
    said = titled(title, body).no_shop
    assert reason in said
    assert bool(said) == bool(reason)


def test_it_is_left_out_with_the_reason_unless_the_analyst_includes_it():
    state, analyser = project(titled("Just a moment..."), *shops("books")), Analyser()
    (left,) = analyser.analyse(state).left_out
    assert (left.name, "challenge" in left.reason) == ("/x.html", True)
    assert len(analyser.analyse(state.including(["/x.html"])).interfaces) == 5


def test_two_addresses_of_one_saved_page_are_one():
    canonical = '<link rel="canonical" href="https://a.example/">'
    pages = [
        page("<p>Boots", "https://a.example/", "/1.html"),
        page("<p>Boots", "http://www.a.example/?utm_source=mail", "/2.html"),
        page(f"{canonical}<p>Boots", "https://old.example/", "/3.html"),
        page(f"{canonical}<p>Books", "https://a.example/books", "/4.html"),
        page("<p>Boots", "https://a.example/", "/5.html"),
        page("<p>Boots</p><form><input placeholder=Author></form>", "http://a.example", "/6.html"),
    ]
    left_out = Analyser().analyse(project(*pages)).left_out
    assert {each.name: each.reason for each in left_out} == dict.fromkeys(
        ("/2.html", "/3.html"), "It is the same page as https://a.example/."
    )


@pytest.mark.parametrize(
    ("markup", "search"),
    [
        (form("Your postcode", button="Find a store"), False),
        ("<form role=search><input type=search name=plz><button>Suchen</button></form>", False),
        ('<form class=search-bar><input name=q placeholder="E-mail"><button>Search</button></form>', False),
        (form("Keyword or postcode"), True),
        (form("Postcode").replace("<button>", select("Make", "Ford", "Fiat") + "<button>"), True),
    ],
)
def test_an_email_or_postcode_field_alone_is_no_search_form(markup, search):
    assert page(markup).forms[0].verdicts["auto"].search == search


def test_loading_is_no_label():
    fields = f"<p>Author<p>Loading...</p><input>{select('Loading capacity', 'Loading…', '5 t')}<label>Loading <input>"
    (read,) = page(f"<form>{fields}</form>").forms
    assert (read.labels, read.values) == (["Author", "Loading capacity"], ["5 t"])


@pytest.mark.parametrize(
    ("url", "markup", "currency"),
    [
        ("https://a.com/", "", "USD"),
        ("https://a.cl/", "", "CLP"),
        ("https://a.com.co/", "", "COP"),
        ("https://a.co/", "", "USD"),
        ("https://a.com/en-ca/boots", "", "CAD"),
        ("https://au.a.com/", "", "AUD"),
        ("https://a.com/", '<meta property="og:locale" content="en_NZ">', "NZD"),
        ("https://a.ca/", '<meta itemprop="priceCurrency" content="USD">', "USD"),
    ],
)
def test_a_dollar_follows_the_shop(url, markup, currency):
    assert page(f"{markup}<p>$25", url).prices == ((25, currency),)


def test_a_tag_with_countless_attributes_is_refused_but_such_text_in_a_script_is_not():
    attributes = " ".join(f"a{n}='>'" for n in range(50_000))
    with pytest.raises(EseError, match="1,000 attributes"):
        page(f"<p {attributes}>")
    assert page(f"<script>a<b {attributes}</script><!-- <p {attributes}> --><p>Boots").text == "Boots"
