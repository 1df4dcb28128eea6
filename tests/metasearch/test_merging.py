import pytest
from hypothesis import given
from hypothesis import strategies as st

from searchgrove.metasearch.merging import merge
from searchgrove.model import Result, Source, SourceList
from searchgrove.options import Options

TITLE = "Clustering of web search results"


def pages(name, letters):
    return SourceList(name, tuple(Result(letter, f"https://{letter}.example/") for letter in letters))


def merged(*lists, **options):
    named = [each if isinstance(each, SourceList) else SourceList(str(n), tuple(each)) for n, each in enumerate(lists)]
    return merge("q", named, Options(**options))


def order(result_list):
    return "".join(result.title for result in result_list.results)


def paper(title=TITLE, url="", **fields):
    return Result(title, url, fields=fields)


def test_rank_is_the_papers_formula():
    found = merged(pages("one", "abc"), pages("failed", ""), pages("two", "dbe"))
    assert [(result.title, result.rank) for result in found.results] == [
        *zip("abcde", (1, 2, 3, 2 * 5 + 1, 2 * 5 + 3), strict=True)
    ]
    assert found.results[1].sources == (Source("one", 2), Source("two", 2))


def test_engine_order_holds_where_a_position_exceeds_the_count():
    assert order(merged(pages("one", "aaaaab"), pages("two", "c"))) == "abc"


def test_a_duplicate_keeps_the_first_address_and_the_fullest_snippet():
    first = Result("First", "http://www.a.example/?utm_source=x", "short", flags=("unrelated",))
    (found,) = merged([first], [Result("Second", "https://a.example", "much fuller", fields={"date": "2020"})]).results
    assert (found.title, found.url, found.snippet) == ("First", first.url, "much fuller")
    assert (found.fields, found.flags) == ({"date": "2020"}, ())


def test_our_own_output_keeps_its_ranks_and_sources():
    once = merged(pages("one", "ab"), pages("two", "cb"))
    assert merged(once.results).results == once.results


def test_agreement_is_reciprocal_rank_fusion():
    found = merged(pages("one", "abc"), pages("two", "dcb"), pages("three", "ec"), ranking="agreement")
    assert order(found) == "cbade"
    assert [result.rank for result in found.results] == [1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (paper("A", doi="10.1000/X"), paper("B", "https://doi.org/10.1000/x")),
        (paper("A", pmid="123"), paper("B", "https://pubmed.ncbi.nlm.nih.gov/123/")),
        (paper("A", "https://arxiv.org/abs/1706.03762v5"), paper("B", doi="10.48550/arXiv.1706.03762")),
        (paper("A", "https://arxiv.org/abs/1706.03762"), paper("B", "https://arxiv.org/pdf/1706.03762v2")),
        (paper(url="https://a.example/1", year="2020"), paper(TITLE.upper() + ".", "https://b.example/2", year="2020")),
        (paper("Deep learning", year="2015", authors="Pop, Ana"), paper("Deep Learning", year="2015", authors="A Pop")),
        (Result("No address", "", "text"), Result("No address", "", "text")),
    ],
)
def test_one_paper_in_two_lists_is_merged(one, other):
    assert len(merged([one], [other]).results) == 1


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (paper(url="https://a.example/"), paper(url="https://b.example/")),
        (paper(year="2020"), paper(year="2021")),
        (paper("Editorial", "https://a.example/", year="2020"), paper("Editorial", "https://b.example/", year="2020")),
        (paper(url="https://a.example/1", year="2020"), paper(url="https://a.example/2", year="2020")),
        (paper(year="2020", doi="10.1000/a"), paper(year="2020", doi="10.1000/b")),
        (paper(year="2020", authors="Pop, A."), paper(year="2020", authors="Smith, B.")),
        (paper(url="https://j.example/", pmid="1"), paper(url="https://j.example/", pmid="2")),
        (paper("A", "https://j.example/", authors="Pop"), paper("B", "https://j.example/", authors="Pop")),
        (paper("A", doi="10.1000/a", authors="Pop"), paper("B", doi="10.1000/a", authors="Smith")),
        (paper("A", doi="n/a"), paper("B", doi="n/a")),
        (paper("A", "N/A"), paper("B", "N/A")),
    ],
)
def test_distinct_records_are_never_merged(one, other):
    assert len(merged([one], [other]).results) == 2


def test_equal_texts_in_one_list_are_separate_records():
    assert len(merged([Result("Same", "", "text")] * 3).results) == 3


def test_a_record_with_two_ids_joins_those_that_have_one():
    lists = [paper("A", doi="10.1000/a")], [paper("B", pmid="7")], [paper("C", doi="10.1000/a", pmid="7")]
    (found,) = merged(*lists).results
    assert (found.title, len(found.sources)) == ("A", 3)


def test_blocked_sites_are_held_back_and_can_be_revealed():
    results = [Result(name, f"https://{name}/") for name in ("a.example", "shop.a.example", "nota.example")]
    options = Options(blocked_sites="https://www.A.example/page")
    found = merge("q", [SourceList("one", tuple(results))], options)
    assert (order(found), len(found.hidden)) == ("nota.example", 2)
    assert len(merge("q", [SourceList("one", tuple(results))], Options()).results) == 3


def test_raised_sites_come_first():
    assert order(merged(pages("one", "abc"), pages("two", "d"), raised_sites="d.example,b.example")) == "bdac"


@pytest.mark.parametrize(
    ("option", "unwanted", "wanted"),
    [
        (
            "hide_blogs",
            ["me.blogspot.ro", "blog.a.example", "a.example/blog/x", "medium.com/@a"],
            ["wordpress.org", "a.example/biblog"],
        ),
        (
            "hide_adult",
            ["a.xxx", "freeporn.example", "sex.example"],
            ["sussex.ac.uk", "pornic.fr", "a.example/sex-education"],
        ),
    ],
)
def test_filters_hide_only_when_chosen(option, unwanted, wanted):
    results = [Result("Title", f"https://{address}") for address in unwanted + wanted]
    assert not merged(results).hidden
    assert [result.url[8:] for result in merged(results, **{option: True}).hidden] == unwanted


records = st.builds(
    Result,
    title=st.sampled_from(["", "A", TITLE]),
    url=st.sampled_from(["", "https://a.example", "http://a.example/", "https://doi.org/10.1000/a", "?"]),
    fields=st.fixed_dictionaries(
        {},
        optional={
            name: st.sampled_from(["", "2020", "10.1000/a", "Pop"]) for name in ("doi", "pmid", "year", "authors")
        },
    ),
)


@given(st.lists(st.lists(records, max_size=8), max_size=4), st.sampled_from(["engines", "agreement"]))
def test_every_record_is_accounted_for_exactly_once(lists, ranking):
    sources = [source for result in merged(*lists, ranking=ranking).results for source in result.sources]
    expected = [(str(n), place) for n, each in enumerate(lists) for place in range(1, len(each) + 1)]
    assert sorted((source.source, source.position) for source in sources) == expected
