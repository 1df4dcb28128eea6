import pytest

from searchgrove.bibliography.values import TIDY, reference_parts


@pytest.mark.parametrize(
    "reference",
    [
        "Moss Letters. 12(3):1901-1909, 2020 Mar.",
        "Moss Letters. 12(3) (pp 1901-1909), 2020. Date of Publication: 01 Mar 2020.",
        "Moss Letters. Conference: Moss Days. Cluj. 12(3) (pp 1901-1909), 2020.",
        "Moss Letters. Vol.12(3), 2020, pp. 1901-1909.",
        "Moss Letters. 2020 Mar 4;12(3):1901-1909. doi: 10.5555/m.1. Epub 2019 Dec 1.",
    ],
)
def test_a_reference_on_one_line(reference):
    parts = {"journal": "Moss Letters", "volume": "12", "issue": "3", "pages": "1901-1909", "year": "2020"}
    assert reference_parts(reference) == parts


def test_a_year_is_no_volume():
    assert reference_parts("Moss Letters. 2020 Mar 4. Online ahead of print.") == {
        "journal": "Moss Letters",
        "year": "2020",
    }


@pytest.mark.parametrize(
    ("field", "written", "value"),
    [
        ("date", "2020/03/04/", "2020-03-04"),
        ("date", "2020 Mar", "2020-03"),
        ("date", "4 March 2020", "2020-03-04"),
        ("date", "03/04/2020", "03/04/2020"),
        ("pages", "S12 – S19", "S12-S19"),
        ("pmid", "PUBMED 123", "123"),
        ("pmid", "PMC123", ""),
        ("type", "Book, Section", "chapter"),
        ("type", "Randomised trial", ""),
        ("issn", "978-3-16-148410-0", ""),
        ("isbn", "1234-567X", ""),
    ],
)
def test_values(field, written, value):
    assert TIDY[field](written) == value
