import pickle

import numpy as np
import pandas as pd
import pytest
from lxml import html

from searchgrove import Options, ResultList, SearchgroveError, Tree, cluster
from searchgrove.library.values import copied
from searchgrove.topics.clustering import find_topics
from support.formats import AWKWARD, awkward_tree
from support.lists import planted, sample

FRAME = pd.DataFrame(
    [
        {"title": each.title, "abstract": each.snippet, "year": 2000 + n % 3, "cited by": n, "site": "ab"[n < 4]}
        for n, each in enumerate(planted([12, 10]))
    ],
    index=[f"row {n}" for n in range(22)],
)


@pytest.fixture(scope="module")
def tree():
    return cluster(FRAME, "mercury", clusters=2)


def test_lists_and_trees_are_sequences_that_print_briefly():
    results = sample("jaguar")
    tree = cluster(results)
    assert (list(results), results[-1], len(results[:7])) == (list(results.results), results.results[-1], 7)
    assert (len(tree), list(tree), tree[tree[1].label]) == (len(tree.topics), list(tree.topics), tree.topics[1])
    assert not cluster([]) and not results[:0]
    assert repr(results).startswith(f"<Results 'jaguar': {len(results)} results>") and len(repr(results)) < 600
    assert repr(tree).splitlines()[1] == f"  {tree[0].label} ({len(tree[0].members)})" and len(repr(tree[0])) < 80
    with pytest.raises(KeyError):
        tree["No such topic"]


def test_they_equal_the_programs_own_values_and_can_be_pickled(tree):
    results = sample("jaguar")
    assert results == ResultList(results.query, results.results, notes=results.notes) != results[:3]
    assert find_topics(results, Options()) == cluster(results) != tree
    assert pickle.loads(pickle.dumps(results)) == results
    assert pickle.loads(pickle.dumps(tree)).to_frame().equals(tree.to_frame())


def test_a_frame_has_a_row_for_each_item_under_its_own_index(tree):
    frame = tree.to_frame()
    assert frame.index.equals(FRAME.index)
    assert (frame["topic"].tolist(), frame["topic number"].tolist()) == (tree.labels, tree.topic_numbers)
    assert frame["topic fit"].tolist()[:12] == [member.weight for member in tree[0].members]
    assert frame["year"].tolist() == FRAME["year"].tolist() and frame["site"].tolist() == FRAME["site"].tolist()
    assert sample("jaguar").to_frame()["title"].tolist() == [result.title for result in sample("jaguar")]


def test_a_result_in_several_topics_has_the_label_of_the_best():
    tree = awkward_tree()
    assert tree.labels[:6] == ["=Formule", "=Formule", "Știință", "Știință", "Știință", "Other topics"]
    assert tree.topic_numbers[:6] == [0, 0, 1, 1, 1, -1]


def test_a_topic_is_read_in_order_and_counted(tree):
    weights = {member.result + 1: member.weight for member in tree[0].members}
    assert [weights[result.rank] for result in tree.results_of(0)] == sorted(weights.values(), reverse=True)
    assert [result.rank for result in tree.results_of(tree[1].label, "cited")] == list(range(22, 12, -1))
    assert tree.results_of(order="rank") == list(tree.results)
    assert tree.facets(tree[0]) == {"year": {"2002": 4, "2001": 4, "2000": 4}, "site": {"a": 8, "b": 4}}
    assert tree.timeline()[tree[1].label] == {2000: 4, 2001: 3, 2002: 3}


def test_a_tree_is_narrowed_by_indices_or_by_a_mask(tree):
    part = tree.only(FRAME["year"] == 2001)
    assert part == tree.only(np.arange(1, 22, 3)) and part.labels == tree.labels[1::3]
    assert part.to_frame().index.equals(FRAME.index[1::3])
    assert not tree.only([])
    with pytest.raises(SearchgroveError, match="each of the 22"):
        tree.only([True, False])


def test_a_notebook_gets_the_map_and_the_topics_as_inert_text():
    page = html.fromstring(copied(awkward_tree(), Tree)._repr_html_())
    assert page.xpath("//summary/b/text()") == ["=Formule", "<i>Inner</i>", "Știință", "Other topics"]
    assert page.xpath("//svg") and AWKWARD[1] in page.text_content()
    assert not page.xpath("//script | //style | //img | //a[not(starts-with(@href, 'https://'))]")
    assert len(html.fromstring(sample("jaguar")._repr_html_()).xpath("//li")) == 10
