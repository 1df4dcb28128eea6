from dataclasses import replace

import pytest

from searchgrove.ese import corrections
from searchgrove.ese.analysis import Analyser
from searchgrove.ese.features.sites import Sites
from searchgrove.options.ese import EseOptions
from support.shops import form, index_of, label_of, page, project, sample


def analyse(state):
    return Analyser().analyse(state)


def shops(**texts):
    pages = [page(f"<p>{text}", f"https://{name}{n}.example/") for name, text in texts.items() for n in range(4)]
    return analyse(replace(project(*pages), options=EseOptions(clusters=len(texts))))


BOOTS = "shoes sneakers boots sandals leather heels"


def test_a_cluster_is_named_by_its_trade_not_by_the_goods_on_show():
    analysis = shops(a="Python " * 30 + "books paperback author novel publisher", b=BOOTS)
    assert [label_of(analysis, name) for name in ("a0", "b0")] == ["Books", "Shoes"]


def test_clusters_of_one_trade_add_their_own_words_and_an_unlisted_trade_has_only_those():
    analysis = shops(a="books novel paperback fiction", b="books publisher dictionary atlas", c=BOOTS, d="zorbing")
    assert [label_of(analysis, name)[:7] for name in ("a0", "b0", "d0")] == ["Books: ", "Books: ", "Zorbing"]


def test_typical_fields_leave_out_what_any_form_has():
    pages = [page(form("Search by", "Author", "Sort order"), f"https://{name}.example/") for name in "abc"]
    assert analyse(project(*pages)).clusters[0].typical_fields == ("Author",)


def test_pages_of_one_name_are_told_apart_by_their_folders():
    files = ["/shops/a/index.html", "/shops/b/index.html", "/shops/b/other.html"]
    analysis = analyse(project(*(page("<p>books", file=file) for file in files)))
    assert [each.name for each in analysis.interfaces] == ["a/index.html", "b/index.html", "other.html"]


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ({"url": "https://a.myshopify.com/"}, {"url": "https://b.myshopify.com/"}, False),
        ({"url": "https://a.co.uk/"}, {"url": "https://b.co.uk/"}, False),
        ({"url": "https://books.abc.de/"}, {"url": "https://music.abc.de/"}, True),
        ({"file": "/a/shop.com.html"}, {"file": "/b/music.shop.com.html"}, True),
        ({"file": "/a/index.en.html"}, {"file": "/b/index.en.html"}, False),
    ],
)
def test_which_pages_are_one_site(first, second, same):
    pages = [page("<p>", **first), page("<p>", **second)]
    assert (len(set(map(Sites(pages).site, pages))) == 1) == same


def test_a_second_seed_keeps_the_clusters_that_have_none():
    analysis = analyse(replace(sample(), seeds={}))
    before = {frozenset(each.members) for each in analysis.clusters}
    for name, domain in (("inkwell", "reading"), ("allegro", "listening")):
        analysis = analyse(corrections.mark_seed(analysis, [index_of(analysis, name)], domain))
    assert {frozenset(each.members) for each in analysis.clusters} == before
    assert (label_of(analysis, "dogeared"), label_of(analysis, "groovecellar")) == ("reading", "listening")


def test_a_spare_search_form_can_be_made_an_interface_beside_the_main_one():
    shop = page(form("Books", action="/a") + form("Music", action="/b"), "https://a.example/")
    analysis = analyse(project(shop))
    assert corrections.forms_in_use(analysis, shop) == {0}
    analysis = analyse(corrections.choose_form(analysis, shop, shop.forms[1], True))
    assert corrections.forms_in_use(analysis, shop) == {0, 1}
