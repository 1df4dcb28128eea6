"""Clustering by what is sold, in any language, and by names alone."""

import tomllib
from dataclasses import replace

import pytest

from searchgrove import translation
from searchgrove.ese.analysis import Analyser
from searchgrove.ese.features.trades import bundled_trades
from searchgrove.ese.model import InterfaceKey
from searchgrove_resources import FOLDER
from support.shops import TITLES, hosts, members, page, project, sample, shop, shops

ALL = project(*shops(*TITLES))
UNLISTED = [
    shop(f"u{n}", title)
    for n, title in enumerate(
        ["Coffins and urns for funerals", "Funeral caskets and headstones", "Funeral urns, coffins"]
    )
]


def analyse(state):
    return Analyser().analyse(state)


def test_trade_beats_language_and_names_the_clusters():
    expected = {"Shoes": "shoes", "Books": "books", "Pet supplies": "pets", "Computers": "computers"}
    assert members(analyse(ALL)) == {label: hosts(trade) for label, trade in expected.items()}


def test_names_are_in_the_language_of_the_interface(monkeypatch):
    monkeypatch.setattr(translation, "_catalogue", translation.read_catalogue("ro"))
    assert members(analyse(ALL))["Încălțăminte"] == hosts("shoes")
    assert members(analyse(ALL.with_domains("Cărți")))["Altele"] == hosts("shoes", "pets", "computers")


def test_one_seed_in_one_language_draws_the_others():
    seeds = {InterfaceKey(each.file): f"group {n}" for n, each in enumerate(ALL.pages[1::4])}
    assert list(members(analyse(replace(ALL, seeds=seeds))).values()) == list(map(hosts, TITLES))


def test_an_odd_seed_does_not_capture_a_neighbouring_domain():
    odd = shop("odd", "Books on laptops, printers and monitors")
    seeds = {InterfaceKey(odd.file): "books", InterfaceKey(ALL.pages[-1].file): "computers"}
    found = members(analyse(replace(project(odd, *shops("books", "computers")), seeds=seeds)))
    assert found == {"books": hosts("books") | {"odd"}, "computers": hosts("computers")}


def test_a_trade_that_is_not_listed_is_found_and_named_by_its_own_word():
    state = ALL.with_pages(UNLISTED)
    assert members(analyse(state))["Funeral"] == {"u0", "u1", "u2"}
    assert members(analyse(state.with_domains("funerals, shoes")))["funerals"] == {"u0", "u1", "u2"}


@pytest.mark.parametrize("names", [("footwear", "pet_shops"), ("Încălțăminte", "Animale"), ("Schuhe", "Haustiere")])
def test_names_alone_sort_the_pages_and_the_rest_is_other(names):
    analysis = analyse(ALL.with_domains(names))
    assert members(analysis) == {
        names[0]: hosts("shoes"),
        names[1]: hosts("pets"),
        "Other": hosts("books", "computers"),
    }
    assert [each.other for each in analysis.clusters] == [False, False, True]


def test_a_name_that_nothing_fits_is_reported_and_other_needs_no_naming():
    analysis = analyse(ALL.with_domains("Books; Wine, beer; other; books"))
    assert members(analysis).keys() == {"Books", "Other"}
    assert analysis.notes == ("No page fits these domains: Wine, beer.",)
    assert members(analyse(ALL.with_domains("group 1, 7"))).keys() == {"Other"}


def test_wise_takes_its_seeds_from_the_names():
    state = replace(sample(), seeds={}, options=replace(sample().options, method="wise"))
    found = members(analyse(state.with_domains("books, flights")))
    assert "inkwell" in str(found["books"])
    assert "skylark" in str(found["flights"])
    assert "umbrella" in str(found["Other"])


@pytest.mark.parametrize(
    ("markup", "part"),
    [
        ('<meta property="og:description" content="Kayaks">', "description"),
        (
            '<script type="application/ld+json">{"@graph": [{"@type": "Product", "category": "Kayaks"}]}</script>',
            "description",
        ),
        ('<ol class="breadcrumbs"><li>Home<li>Kayaks</ol>', "headings"),
        ('<a href="/k">Kayaks</a>', "menus"),
        ('<img src="k.jpg" alt="Kayaks">', "captions"),
    ],
)
def test_what_a_page_says_of_its_goods_is_read(markup, part):
    broken = f'<script type="application/ld+json">{"[" * 5000}</script>'
    assert "Kayaks" in getattr(page(f"{broken}{markup}<p>Welcome").goods, part)


@pytest.mark.parametrize(
    ("stated", "text", "language"),
    [
        ("en", "Nous vous livrons dans toute la France et nous sommes à votre écoute", "fr"),
        ("de", "We deliver to all of the country, and you can return what does not fit", "en"),
        ("vi-VN", "Giao hàng miễn phí cho mọi đơn hàng trên toàn quốc", "vi"),
        ("", "全站图书免费送货", "zh"),
    ],
)
def test_the_language_of_a_page(stated, text, language):
    assert page(f'<meta property="og:locale" content="{stated}"><p>{text}').language == language


def test_goods_in_other_languages_belong_to_listed_trades():
    for file in (FOLDER / "ese" / "trades").glob("??.toml"):
        listed = tomllib.loads(file.read_text("utf-8"))
        assert file.stem == "en" or listed.keys() <= set(bundled_trades().names)


def test_each_part_of_a_name_counts():
    home = [shop("sofa", "Sofas, tables and wardrobes"), shop("lawn", "Lawn mowers, hoses and greenhouses")]
    assert members(analyse(ALL.with_pages(home).with_domains("Home & Garden")))["Home & Garden"] == {"sofa", "lawn"}


@pytest.mark.parametrize("name", ["Pet food", "Dog toys"])
def test_goods_for_pets_do_not_draw_in_the_shops_that_sell_them_for_people(name):
    goods = ["Groceries: cheese, bread and food", "Food: pasta, rice and fruit", "Toys: dolls, puzzles", "Lego toys"]
    others = [shop(f"other{number}", title) for number, title in enumerate(goods)]
    assert members(analyse(ALL.with_pages(others).with_domains(name)))[name] == hosts("pets")


def test_a_result_prints_briefly():
    assert repr(analyse(ALL.with_domains("Books"))) == "<Analysis of 16 pages: Books (4), Other (12)>"
