import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from searchgrove import Member, Options, Result, SearchgroveError, Topic
from searchgrove.exploring.orders import Orders
from searchgrove.exploring.topic_index import TopicIndex
from searchgrove.metasearch.merging import merge
from searchgrove.model import SourceList

PAPERS = [
    Result("part 10", fields={"year": "2020", "citations": "9"}),
    Result(""),
    Result("[Știri]", fields={"year": "2020", "date": "2020-03-01", "citations": "1,200"}),
    Result("Part 2", fields={"date": "2021-01", "citations": "0"}),
    Result("Tea", fields={"year": "2020", "date": "2023-01-01", "citations": "many"}),
]


@pytest.mark.parametrize(
    ("order", "wanted"), [("newest", [3, 2, 0, 4, 1]), ("cited", [2, 0, 3, 1, 4]), ("title", [3, 0, 2, 4, 1])]
)
def test_results_that_lack_the_value_come_last(order, wanted):
    orders = pickle.loads(pickle.dumps(Orders(PAPERS)))
    assert orders.sort(range(5), order).tolist() == wanted
    assert orders.sort([4, 0, 3], order).tolist() == [index for index in wanted if index in (0, 3, 4)]
    assert orders.sort([], order).tolist() == []


def test_best_fit_is_the_fit_to_the_chosen_topics():
    inner = Topic("", "", (Member(0, 0.9), Member(1, 0.3)))
    first = Topic("", "", (Member(0, 0.2), Member(1, 0.5), Member(2, 0.5)), (inner,))
    index, orders = TopicIndex([first, Topic("", "", (Member(0, 0.4), Member(4, 0.8)))], 5), Orders(PAPERS)

    def best(*paths):
        return orders.sort(index.members(*paths), "fit", index.fit(*paths)).tolist()

    assert (best((0,)), best((0, 0)), best((0, 0), (1,))) == ([1, 2, 0], [0, 1], [0, 4, 1])
    assert orders.sort(range(5), "fit", index.fit()).tolist() == [4, 1, 2, 0, 3]


def test_only_orders_that_mean_something_are_offered():
    assert Orders(PAPERS).offered == ("fit", "newest", "cited", "title", "engines")
    assert Orders([Result("A page")]).offered == Orders([]).offered == ("fit", "title", "engines")
    with pytest.raises(SearchgroveError, match="order must be one of fit, newest"):
        Orders(PAPERS).sort([0], "oldest")


@given(st.lists(st.lists(st.integers(0, 9), unique=True), min_size=1, max_size=3), st.sampled_from([(), ("s3.org",)]))
def test_either_ranking_is_the_one_that_merging_makes(pages, raised):
    lists = [
        SourceList(
            f"engine {number}",
            tuple(Result(f"Page {page}", f"https://s{page}.org/", fields={"year": f"200{page}"}) for page in found),
        )
        for number, found in enumerate(pages)
    ]
    options = {ranking: Options(ranking=ranking, raised_sites=raised) for ranking in ("engines", "agreement", "date")}
    merged = {ranking: merge("", lists, each).results for ranking, each in options.items()}
    for made, results in merged.items():
        orders = Orders(results, options[made], [each.source for each in lists])
        for asked in ("engines", "agreement"):
            wanted = merged[asked]
            assert [results[i].url for i in orders.sort(range(len(results)), asked)] == [each.url for each in wanted]
