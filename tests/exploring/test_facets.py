import pickle
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from searchgrove import Result
from searchgrove.exploring.facets import find_facets, matching


def papers(field, *values):
    return [Result("A paper", fields={field: value}) for value in values]


def rows(*extras):
    return [Result("A row", extras=each) for each in extras]


@pytest.mark.parametrize(
    ("spellings", "authors"),
    [
        (["Marin, A. B.", "Marín, Ana", "MARIN, ANA B", "Marin, Ana B.", "Marin AB", "A. Marin"], {"Marin, Ana B.": 6}),
        (["Wang, Wei", "Wang, Wen", "Wang, W.", "Wang, W"], {"Wang, W.": 2, "Wang, Wei": 1, "Wang, Wen": 1}),
        (["Li, Wei-Ming", "Li, Weiming", "Li, W.-M.", "Li, Wei"], {"Li, Wei-Ming": 3, "Li, Wei": 1}),
        (["Pop, I. A.", "Pop, I. B.", "Pop, Ion A."], {"Pop, Ion A.": 2, "Pop, I. B.": 1}),
        (["O'Neil, T.", "O’Neil, Tom; et al.", "Anonymous"], {"O’Neil, Tom": 2}),
        (["Otter Trust,", "OTTER TRUST,"], {"Otter Trust": 2}),
        (["Pop, Ion; Pop, I."], {"Pop, Ion": 1}),
    ],
)
def test_an_authors_spellings_count_as_one_and_namesakes_do_not(spellings, authors):
    for listed in (spellings, spellings[::-1]):
        counts = find_facets(papers("authors", *listed))["authors"].counts()
        assert {name.rstrip("."): count for name, count in counts.items()} == {
            name.rstrip("."): count for name, count in authors.items()
        }


def test_journals_differ_by_their_words_only():
    names = ("Otters & Weasels", "OTTERS AND WEASELS", "The otters and weasels.", "Otters & Weasels", "Otters")
    assert find_facets(papers("journal", *names))["journal"].counts() == {"Otters & Weasels": 4, "Otters": 1}


def test_years_come_newest_first_and_sites_by_their_owner():
    years = find_facets([*papers("year", "2001", "2001", "2019", "9999", "in press"), *papers("date", "2010-05-01")])
    assert list(years) == ["year"]
    assert list(years["year"].counts().items()) == [("2019", 1), ("2010", 1), ("2001", 2)]
    pages = [Result("", url) for url in ("https://b.org/", "https://www.shop.co.uk/", "http://x.shop.co.uk/1", "n/a")]
    assert list(find_facets(pages)["site"].counts().items()) == [("shop.co.uk", 2), ("b.org", 1)]


def test_only_columns_of_categories_are_facets():
    decisions = ["include", "Include", "include", "exclude\ninclude", "exclude", ""]
    extras = [
        {"site": decision, "Id": str(i), "Database": "Scopus", "ris:C1": str(i % 2), "Funding": "word " * (30 + i % 2)}
        for i, decision in enumerate(decisions)
    ]
    (facet,) = find_facets(rows(*extras)).values()
    assert (facet.name, facet.title, facet.counts()) == ("column:site", "site", {"include": 4, "exclude": 2})


def test_ticks_widen_within_a_facet_and_narrow_across_facets():
    facets = find_facets(rows(*({"A": a, "B": b} for a in "xyz" for b in "pq")))
    assert matching(facets, {"column:A": ["x", "z"], "column:B": ["q"]}, range(6)).tolist() == [1, 5]
    assert matching(facets, {"column:A": [], "gone": ["x"]}, [4, 2]).tolist() == [4, 2]
    assert matching(facets, {"column:A": ["absent"]}, range(6)).tolist() == []


@given(st.lists(st.tuples(st.sets(st.sampled_from(["Ab, C.", "Ab, D.", "Șt, E.", "B, C."])), st.booleans())))
def test_counts_and_members_agree_with_counting_by_hand(drawn):
    results = papers("authors", "Zed, Z.", *("; ".join(sorted(names)) for names, _ in drawn))
    facet = pickle.loads(pickle.dumps(find_facets(results)))["authors"]
    chosen = {index: names for index, (names, is_chosen) in enumerate(drawn, 1) if is_chosen}
    counts = facet.counts(list(chosen))
    assert counts == Counter(name for names in chosen.values() for name in names)
    assert list(counts.values()) == sorted(counts.values(), reverse=True)
    assert list(facet.counts(list(chosen), most=2)) == list(counts)[:2]
    for name in counts:
        assert facet.having([name]).tolist() == [index for index, (names, _) in enumerate(drawn, 1) if name in names]


def test_grades_are_a_facet_and_measurements_are_not():
    facets = find_facets(rows(*({"Grade": str(i % 5), "Score": f"0.{i % 30}"} for i in range(90)), {"Score": "1\n2"}))
    assert list(facets) == ["column:Grade"]
