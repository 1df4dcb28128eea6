import json

import pytest

from searchgrove import Member, Result, Topic, TopicTree
from searchgrove.cli.main import main
from searchgrove.files.tables.writing import write_table
from searchgrove.topics.metrics import agreement
from support.formats import two_subjects


def test_scores_match_a_case_worked_by_hand():
    results = tuple(Result("", fields={"label": label}) for label in ("a", "A", "a", "b", "b", "b; a", ""))
    members = [tuple(Member(index, 1) for index in group) for group in ((0, 1, 6), (2, 3, 4), (5,))]
    topics = (Topic("", "", members[0]), Topic("", "", members[1]), Topic("", "", members[2], other=True))
    scores = agreement(TopicTree("", results, topics))
    # 2 of 15 pairs are together in both; the labels join 6 and the topics 4, so chance is 1.6.
    assert scores.ari == pytest.approx((2 - 1.6) / (5 - 1.6))
    precision, recall = (1 + 1 + 1 / 3 + 2 / 3 + 2 / 3 + 1) / 6, (4 * 2 / 3 + 2 * 1 / 3) / 6
    assert scores.bcubed == pytest.approx(2 * precision * recall / (precision + recall))
    assert (scores.found, scores.topics, scores.other) == (1, 2, pytest.approx(1 / 7))


@pytest.fixture
def table(tmp_path):
    rows = [(*each.values(), "car" if n % 2 else "cat", n // 6, "") for n, each in enumerate(two_subjects()["results"])]
    write_table(path := tmp_path / "list.csv", ("title", "url", "snippet", "Sense", "Half", "Empty"), rows)
    return str(path)


def test_methods_are_scored_against_the_named_column(table, capsys):
    def scores(column):
        assert main(["evaluate", table, "--labels", column, "--query", "jaguar", "--format", "json"]) == 0
        return {each["method"]: each["ari"] for each in json.loads(capsys.readouterr().out)["methods"]}

    assert list(scores("sense")) == ["auto", "classic tfidf", "classic tflidf"]
    assert scores("sense")["auto"] == 1
    assert scores("half")["auto"] < 0.1


@pytest.mark.parametrize(("column", "cause"), [("Empty", "fewer than two"), ("Absent", 'no column "Absent"')])
def test_labels_must_be_there(table, capsys, column, cause):
    assert main(["evaluate", table, "--labels", column]) == 1
    assert cause in capsys.readouterr().err


def test_deep_is_left_out_of_a_romanian_list(tmp_path, capsys):
    rows = ["Lumina este refractată de lentilă și de prismă,optică", "Ochiul care nu vede bine are miopie,ochi"]
    table = tmp_path / "ro.csv"
    table.write_text("\n".join(["title,subject", *rows]), "utf-8")
    arguments = ["evaluate", str(table), "--labels", "subject", "--model-folder", str(tmp_path), "--format", "json"]
    assert main(arguments) == 0
    printed = capsys.readouterr()
    assert [each["method"] for each in json.loads(printed.out)["methods"]] == [
        "auto",
        "classic tfidf",
        "classic tflidf",
    ]
    assert "deep is left out" in printed.err
