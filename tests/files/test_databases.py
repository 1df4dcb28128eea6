"""The exports of databases, reference managers and browsers."""

import pytest

from searchgrove import SearchgroveError
from support.formats import BOOKMARKS, DATABASES

PAPER = {
    "authors": "Sava, Tudor; Hara, Kim",
    "journal": "Moss Letters",
    "year": "2020",
    "volume": "12",
    "issue": "3",
    "pages": "7-19",
}


@pytest.mark.parametrize("database", DATABASES)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_every_database_gives_the_same_paper(opened, database, line_end):
    listing = opened(DATABASES[database].replace("\n", line_end))
    assert [(each.title, each.snippet) for each in listing.results] == [
        (f"Mosses {n}", "They hold rain.") for n in "12"
    ]
    assert listing.results[1].fields.items() >= (PAPER | {"doi": "10.5555/m2"}).items()
    assert not listing.notes


def test_scopus_keeps_each_funding_text_and_the_columns_after_them(opened):
    extras = opened(DATABASES["scopus"]).results[0].extras
    assert extras == {"Funding Text 1": "Paid for.\nAnd again.", "EID": "2-s2.0-1"}


def test_a_data_frames_numbers(opened):
    (paper,) = opened("title,volume,issue,first_page,last_page\nMosses,12.0,NaN,7.0,19.0\n").results
    assert paper.fields == {"volume": "12", "pages": "7-19"}


def test_ovids_paragraphs_need_no_indentation(opened):
    text = DATABASES["ovid text"].replace("  rain.\n", "  rain.\n\nRESULTS: Much.\n")
    assert opened(text).results[0].snippet == "They hold rain. RESULTS: Much."


def test_endnotes_raised_text_stays_raised(opened):
    text = DATABASES["endnote xml"].replace("Mosses 1", '10</style><style face="superscript">6')
    assert opened(text).results[0].title == "10⁶"


@pytest.mark.parametrize("browser", BOOKMARKS)
def test_bookmarks(opened, browser):
    moss, ferns = opened(BOOKMARKS[browser]).results
    assert (moss.title, moss.url, moss.snippet) == ("<b>Moss</b>", "https://a.example/?a=1&b", "")
    assert (moss.fields, moss.extras) == ({"date": "2020-03-04", "year": "2020", "folder": "Plants > Small"}, {})
    assert (ferns.title, ferns.fields) == ("Ferns", {})


def test_a_bookmarks_description_and_tags(opened):
    text = BOOKMARKS["html"].replace('">Ferns</A>', '" TAGS="green,old">Ferns</A>\n<DD>They like shade.')
    ferns = opened(text).results[1]
    assert (ferns.snippet, ferns.fields) == ("They like shade.", {"keywords": "green; old"})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('<rdf:RDF xmlns:rdf="urn:r" xmlns:bib="http://purl.org/net/biblio#"><bib:Book/></rdf:RDF>', "Zotero RDF.*RIS"),
        ("1. Moss Lett. 2020;12:7.\n\nMosses.\n\nSava T.\n\nPMID: 12\n", r"PubMed Abstract.*instead: PubMed"),
        ("1: Sava T. Mosses. Moss Lett. 2020;12:7. PMID: 12.\n", "PubMed"),
        ("Scopus\nEXPORT DATE: 4 March 2020\n\nSava T.\nMosses\n", "Scopus.*RIS"),
        ('<modsCollection xmlns="http://www.loc.gov/mods/v3"><mods/></modsCollection>', "MODS.*RIS"),
        (b"mozLz40\0abc", "Firefox.*HTML"),
        ('<rdf:RDF xmlns:rdf="urn:r"><Paper><name>Mosses</name></Paper></rdf:RDF>', "XML"),
        ("<feed><paper><title>Mosses</title></paper><paper><title>Ferns</title></paper></feed>", "XML"),
        ("<xml><records><record><name>Mosses</name></record></records></xml>", "XML"),
        ("Title\nMosses\nAuthor\nSava\nAbstract\nRain\n\nTitle\nFerns\nAuthor\nHara\nAbstract\nShade\n", "RIS or CSV"),
    ],
)
def test_records_that_cannot_be_read_are_refused_by_name(opened, content, message):
    with pytest.raises(SearchgroveError, match=message):
        opened(content)
