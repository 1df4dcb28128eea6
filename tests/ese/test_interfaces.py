from typing import get_args

import pytest

from searchgrove.ese.features.interfaces import find_interfaces
from searchgrove.ese.features.sites import Sites
from searchgrove.ese.model import InterfaceType
from support.shops import form, page, project, sample, select

BOOKS, MUSIC, BOX = form("Title", "Author", action="/b"), form("Artist", "Album", action="/m"), form("Search")
MENU = '<a href="/">Home</a><a href="/books/">Books</a><a href="/music#top">Music</a>'
both_methods = pytest.mark.parametrize("method", ["auto", "wise"])


def interfaces(*pages, method="auto"):
    return find_interfaces(project(*pages, method=method), Sites(pages)).interfaces


def types(*pages, method="auto"):
    return [each.type for each in interfaces(*pages, method=method)]


def site(home, books, music):
    return [page(body, f"https://a.example/{path}") for path, body in (("", home), ("books", books), ("music", music))]


@both_methods
def test_the_sample_has_all_six_types(method):
    assert set(types(*sample().pages, method=method)) == set(get_args(InterfaceType))


@both_methods
def test_children_replace_their_parent_but_not_each_other(method):
    home, *children = site(MENU + BOX, MENU + BOOKS, MENU + MUSIC)
    found = interfaces(home, *children, method=method)
    assert [(each.page, each.type, each.parent) for each in found] == [
        (child, "divided", home.file) for child in children
    ]


def test_saved_files_are_divided_by_their_relative_links():
    links = '<a href="index.html">Home</a><a href="books.html">Books</a><a href="music.html">Music</a>'
    pages = [
        page(links + body, file=f"/s/{name}.html")
        for name, body in (("books", BOOKS), ("index", BOX), ("music", MUSIC))
    ]
    assert types(*pages) == ["divided", "divided"]


def test_a_parent_stays_without_links_or_without_forms_below_it():
    assert types(*site(BOX, BOOKS, MUSIC)) == ["devoted"] * 3
    assert types(*site(MENU + BOX, "<p>Books</p>", "<p>Music</p>")) == ["devoted"] * 3


@both_methods
def test_one_form_on_several_pages_is_shared_only_within_a_site(method):
    assert types(*site(MENU + BOX, BOX, BOX), method=method) == ["shared"] * 3
    assert (
        types(page(BOX, "https://a.co.uk/"), page(BOX, "https://b.co.uk/"), page(BOX), method=method) == ["devoted"] * 3
    )


def test_each_file_is_a_page_even_where_addresses_repeat():
    assert (
        len(
            interfaces(
                *(page(MENU + body, "https://a.example/", f"/{n}") for n, body in enumerate([BOX, BOOKS, MUSIC]))
            )
        )
        == 3
    )


@both_methods
def test_co_existing_forms_are_separate_with_the_fullest_first(method):
    found = interfaces(page(MUSIC + form("Title", "Author", "ISBN")), method=method)
    assert [(each.type, each.key.form) for each in found] == [("co-existing", 1), ("co-existing", 0)]


def test_a_repeated_search_box_is_one_engine():
    assert [(each.type, each.key.form) for each in interfaces(page(BOX + BOOKS + BOOKS + BOX))] == [("devoted", 1)]


@both_methods
def test_merged_by_labels(method):
    found = interfaces(page(form("Book title", "Book author", "Music artist", "Music album", "Price")), method=method)
    assert {each.part: [field.label for field in each.fields] for each in found} == {
        "book": ["Book title", "Book author", "Price"],
        "music": ["Music artist", "Music album", "Price"],
    }


def test_merged_by_values():
    chooser = select("In", "Book title", "Book ISBN", "Movie title", "Movie director")
    found = interfaces(page(f'<form action="/search"><input>{chooser}</form>'))
    assert [(each.type, each.fields[1].values) for each in found] == [
        ("merged", ("Book title", "Book ISBN")),
        ("merged", ("Movie title", "Movie director")),
    ]


@pytest.mark.parametrize(
    "labels",
    [
        ("Departure date", "Departure time", "Return date", "Return time"),
        ("Min price", "Min mileage", "Max price", "Max mileage"),
        ("Dus date", "Dus time", "Intors date", "Intors time"),
    ],
)
def test_qualifiers_do_not_split_a_form(labels):
    assert types(page(form(*labels))) == ["devoted"]


def test_multi_page():
    assert types(page(form("Age", "Postcode", button="Continue your quote"))) == ["multi-page"]


def test_a_page_without_a_form_takes_part_only_under_auto():
    plain = page("<p>Novels</p>")
    assert [each.text_only for each in interfaces(plain, page(BOX, file="/b"), page(BOOKS, file="/c"))] == [
        True,
        True,
        False,
    ]
    assert types(plain, method="wise") == []
