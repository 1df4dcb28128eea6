from searchgrove.metasearch.engine_run import EngineState
from searchgrove.metasearch.merging import merge
from searchgrove.model import Result, SourceList
from searchgrove.net.exchange import Outcome
from searchgrove.options import Options
from searchgrove.searches.rerunning import Rerun, without_missing
from support.trees import result


def listed(source, letters):
    return SourceList(source, tuple(map(result, letters)))


def rerun(lists, letters, **state):
    return Rerun(lists).lists([listed("one", letters)], [EngineState("one", "One", **state)])


def marked(lists):
    """The results' letters, as capitals where they are missing."""
    results = merge("", lists, Options()).results
    return "".join(each.url[-1].upper() if "missing" in each.flags else each.url[-1] for each in results)


def test_only_a_whole_answer_tells_what_is_missing():
    earlier = [listed("one", "stu")]
    assert marked(rerun(earlier, "vt", outcome=Outcome.RESULTS)) == "vtSU"
    assert marked(rerun(earlier, "vt", outcome=Outcome.RESULTS, running=True)) == "vtsu"
    assert marked(rerun(earlier, "vt", outcome=Outcome.TIMED_OUT)) == "vtsu", "its second page failed"


def test_a_result_that_another_list_has_is_not_missing_and_is_not_removed():
    lists = rerun([listed("one", "st"), listed("a.ris", "t")], "", outcome=Outcome.EMPTY)
    assert marked(lists) == "St"
    assert marked(without_missing(lists, merge("", lists, Options()).results)) == "t"


def test_a_page_that_an_engine_gave_under_two_titles_stays_one_result():
    lists = [SourceList("one", (Result("Terns", "https://a.example/s"), Result("Join", "https://a.example/s#club")))]
    for outcome, expected in ((Outcome.TIMED_OUT, "s"), (Outcome.EMPTY, "S"), (Outcome.TIMED_OUT, "S")):
        lists = rerun(lists, "", outcome=outcome)
        assert marked(lists) == expected
