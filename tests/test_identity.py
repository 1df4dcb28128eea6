from searchgrove.identity import result_key
from searchgrove.model import Result


def test_key_outlasts_rank_snippet_and_spelling_of_the_address():
    assert result_key(Result("A", "https://example.org/a/", "short", 1)) == result_key(
        Result("A, in full", "http://www.example.org/a", "a fuller snippet", 9)
    )


def test_a_paper_is_known_by_its_id_wherever_it_is_found():
    found = [
        Result("A", "https://doi.org/10.1000/ABC"),
        Result("A.", "https://x.example/", fields={"doi": "doi:10.1000/abc"}),
    ]
    assert {result_key(result) for result in found} == {"doi:10.1000/abc"}


def test_records_without_an_address_of_their_own_differ_by_text():
    signed = {"authors": "Pop, A."}
    records = [
        Result("A", "", "x"),
        Result("A", "", "y"),
        *(Result(t, "https://j.example", fields=signed) for t in "AB"),
    ]
    assert len(set(map(result_key, records))) == 4
