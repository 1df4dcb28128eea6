from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import searchgrove
from searchgrove.identity import key_index
from searchgrove.metasearch import duplicates
from searchgrove.metasearch.merging import merge
from searchgrove.model import POSSIBLE_DUPLICATE, MergeDecision, Result, SourceList
from searchgrove.options import Options

TITLE = "Haemoglobin in nesting terns: a survey of ten colonies"
FIELDS = {
    "authors": "Sava, Ioana; van Dijk, P.",
    "year": "2014",
    "journal": "Journal of Coastal Birds",
    "volume": "31",
    "issue": "2",
    "pages": "211-219",
}
UNPLACED = {"volume": "", "issue": "", "pages": ""}
DOI = "10.5555/jcb.31"


def paper(title=TITLE, url="", **changes):
    return Result(title, url, fields={name: value for name, value in (FIELDS | changes).items() if value})


def merged(*records, decisions=()):
    return merge("", [SourceList("file", records)], Options(), decisions).results


def positions(results):
    return [[source.position for source in result.sources] for result in results]


@pytest.mark.parametrize(
    "copy",
    [
        paper(f"{TITLE}. [Review] [12 refs]"),
        paper(f"[{TITLE}]. [Dutch]"),
        paper(f"{TITLE}.[Erratum appears in J Coast Birds. 2015 Note: Sava [added]]"),
        paper("Hemoglobin in nesting terns"),
        paper(TITLE.replace("nesting", "nestnig")),
        paper(year="2013", **UNPLACED),
        paper(journal="J. Coast. Birds", pages="211-9"),
        paper(journal="JCB", pages=""),
        paper(pages="Suppl-19"),
        paper(pages="e10442"),
        paper(authors="Sava, I.; Dijk, P. van; et al."),
        paper(authors=""),
    ],
)
def test_databases_spellings_of_one_paper_are_merged(copy):
    (found,) = merged(paper(), copy)
    assert [each.title for each in found.copies] == [TITLE, copy.title]
    assert not found.flags


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (paper(), paper(journal="Seabird Meeting Abstracts", volume="4", pages="S17")),
        (paper(), paper(volume="32", year="2015")),
        (paper(doi=DOI, pages="S3"), paper("Plastic in the nests of gulls", doi=DOI, pages="S90")),
        (paper(doi=DOI, **UNPLACED), paper("Gulls and plastic", doi=DOI, authors="Ilie, Ioana", **UNPLACED)),
        (paper(doi=DOI, pmid="1"), paper(f"{TITLE}. Reply", doi=DOI, pmid="2")),
        (paper(pages="88"), paper("Plastic in the nests of gulls", pages="88")),
        (paper("Editorial", issue="1", pages="1"), paper("Editorial", issue="2", pages="1")),
        (paper("Editorial", authors="Pop, Dan", **UNPLACED), paper("Editorial", authors="Ene, Dan", **UNPLACED)),
        tuple(Result(title, "https://a.example/pubs", fields={"type": "report"}) for title in ("Budget", "Floods")),
        (Result("Shop", "https://a.example/sound"), Result("Amplifiers", "https://a.example/sound/amp")),
        (Result("Cars", "https://mobile.de"), Result("Cars", "https://m.de")),
    ],
)
def test_other_works_stay_unmarked(one, other):
    assert [result.flags for result in merged(one, other)] == [(), ()]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (paper(), paper(issue="9", pages="904")),
        (paper(doi=DOI, pages="88"), paper(doi=f"{DOI}1", pages="88")),
        (paper(type="article-journal"), paper(type="thesis", journal="", **UNPLACED)),
        (paper(pages="88"), paper(f"Reply: {TITLE}", pages="88")),
        *(
            (paper(f"{TITLE} {one}", pages=pages), paper(f"{TITLE} {other}", pages=pages))
            for one, other in [("part I", "part II"), ("in men", "in women"), ("type A", "type B")]
            for pages in ("88", "1-10", "400-700")
        ),
    ],
)
def test_in_doubt_both_are_kept_and_marked(one, other):
    first, second = merged(one, other)
    assert (first.possible_duplicates, second.possible_duplicates) == ((second.key,), (first.key,))
    assert first.flags == (POSSIBLE_DUPLICATE,)


def test_a_sparse_record_that_fits_two_works_joins_neither():
    abstract = paper(journal="Seabird Meeting Abstracts", volume="4", pages="S17")
    found = merged(paper(journal="", **UNPLACED), paper(), abstract)
    assert [len(result.possible_duplicates) for result in found] == [2, 1, 1]


@pytest.mark.parametrize(
    ("address", "mirror"),
    [
        ("ro.wikipedia.org/wiki/Chira", "ro.m.wikipedia.org/wiki/Chira"),
        ("www.a.example/x", "m.a.example/x"),
        ("a.example/x/?p=1", "a.example/x/index.php?p=1"),
        ("a.example/x", "a.example/x/amp/"),
        ("a.example/x", "amp.a.example/x?amp=1"),
        ("a.example/x", "a-example.cdn.ampproject.org/c/s/a.example/x.amp"),
        ("a.example/x", "www.google.com/amp/s/www.a.example/x"),
        ("www.youtube.com/watch?v=abcdefghi_1&t=9", "youtu.be/abcdefghi_1?si=x"),
        ("doi.org/10.5555/AB.1", "journals.example/doi/full/10.5555/ab.1"),
    ],
)
def test_mirrors_of_a_page_are_merged(address, mirror):
    (found,) = merged(Result("Terns", f"https://{address}"), Result("Terns", f"https://{mirror}"))
    assert found.url == f"https://{address}"


def test_a_merged_result_has_every_engine():
    (found,) = merged(*(Result("A", "https://a.example", fields={"engines": each}) for each in ("a; b", "c; a")))
    assert found.fields["engines"] == "a; b; c"


@pytest.mark.parametrize("shared", [{"title": "Editorial"}, {"doi": DOI}, {"url": "https://j.example"}])
def test_comparisons_do_not_grow_with_the_square_and_far_copies_are_found(shared, monkeypatch):
    calls, weigh = [], duplicates.weigh
    monkeypatch.setattr(duplicates, "weigh", lambda *pair: calls.append(1) or weigh(*pair))
    records = [paper(**{"title": f"Colony {n}", "pages": str(n)} | shared) for n in range(1, 301)]
    assert positions(merged(*records, *records)) == [[n, n + 300] for n in range(1, 301)]
    assert len(calls) < 25 * 600


def test_keys_of_papers_with_one_doi_do_not_depend_on_their_order():
    records = paper(doi=DOI, pages="S3"), paper("Plastic in the nests of gulls", doi=DOI, pages="S90")
    keys = [result.key for result in merged(*records)]
    assert [result.key for result in merged(*reversed(records))] == keys[::-1]
    assert keys[0] not in key_index(merged(records[1]))


def test_a_key_outlasts_a_duplicate_and_a_fuller_record():
    sparse, full = paper(**UNPLACED), replace(paper(doi=DOI), snippet="An abstract.")
    key = merged(sparse)[0].key
    assert merged(sparse, full)[0].key == key
    assert key_index(merged(full, sparse))[key] == key_index(merged(full))[key] == 0


def test_decisions_overrule_merging_and_one_another():
    records = paper(), paper(), paper(issue="9", pages="904"), Result("Gulls", "https://a.example")
    both, doubtful, page = merged(*records)
    decisions = [MergeDecision.distinct(both, doubtful)]
    assert not any(result.flags for result in merged(*records, decisions=decisions))
    decisions.append(MergeDecision.separate(both, both.copies[1]))
    assert positions(merged(*records, decisions=decisions)) == [[1], [2], [3], [4]]
    decisions.append(MergeDecision.same(page, both.copies[0]))
    assert positions(merged(*records, paper(pages="211-9"), decisions=decisions)) == [[1, 4, 5], [2], [3]]


_records = st.builds(
    paper,
    title=st.sampled_from(["", "Editorial", TITLE, f"{TITLE}. Reply"]),
    url=st.sampled_from(["", "https://a.example", "https://m.a.example"]),
    **{name: st.sampled_from(["", value]) for name, value in (FIELDS | {"doi": DOI}).items()},
)


@given(st.lists(_records, max_size=10))
def test_no_key_names_two_results(records):
    keys = [key for result in merged(*records) for key in (result.key, *result.aliases)]
    assert len(keys) == len(set(keys))


def test_a_file_keeps_an_untitled_reference_and_unwraps_tracking_links(tmp_path):
    rows = ["Title,URL,Authors", "Terns,https://www.google.com/url?q=https://a.example/t,", ",,Sava I"]
    (tmp_path / "a.csv").write_text("\n".join(rows))
    assert [result.url for result in searchgrove.load(tmp_path / "a.csv").results] == ["https://a.example/t", ""]
