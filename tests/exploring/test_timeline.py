import pickle
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from searchgrove import Member, Result, Topic
from searchgrove.exploring.timeline import Years
from searchgrove.exploring.topic_index import TopicIndex


def years_of(*years):
    return pickle.loads(pickle.dumps(Years([Result("", fields={"year": str(year)}) for year in years])))


def topic(*members, subtopics=()):
    return Topic("", "", tuple(Member(member, 1) for member in members), subtopics)


def test_a_result_counts_once_in_all_and_once_in_each_of_its_topics():
    years = years_of(2010, 2012, 2012, "", 9999)
    topics = TopicIndex([topic(0, 1, 3, subtopics=(topic(1),)), topic(1, 2, 4)], 5)
    whole = years.timeline(topics)
    assert list(map(str, whole.periods)) == ["2010", "2011", "2012"]
    assert (whole.totals, whole.topics, whole.undated) == ([1, 0, 2], {(0,): [1, 0, 1], (1,): [0, 0, 2]}, 2)
    part = years.timeline(topics, [(0, 0)], chosen=[1, 3])
    assert (part.periods, part.totals, part.topics, part.undated) == (whole.periods, [0, 0, 1], {(0, 0): [0, 0, 1]}, 1)
    assert (years.between(2011, 2012).tolist(), years.between(0, 2010).tolist()) == ([1, 2], [0])


def test_one_old_result_does_not_squeeze_the_rest():
    timeline = years_of(1859, *[2018, 2019, 2020] * 30).timeline(TopicIndex([], 91), most_periods=30)
    assert list(map(str, timeline.periods)) == ["1859–2017", "2018", "2019", "2020"]


def test_a_list_without_years_has_no_periods():
    timeline = years_of("", "").timeline(TopicIndex([topic(0)], 2))
    assert (timeline.periods, timeline.totals, timeline.topics, timeline.undated) == ((), [], {(0,): []}, 2)


@given(st.lists(st.integers(1000, 2100) | st.integers(1990, 2025), min_size=1, max_size=80), st.integers(3, 40))
def test_periods_are_few_and_leave_no_gap(listed, most):
    years = years_of(*listed)
    timeline = years.timeline(TopicIndex([], len(listed)), most_periods=most)
    assert len(timeline.periods) <= most
    assert all(one.last + 1 == other.first for one, other in pairwise(timeline.periods))
    assert timeline.totals == [len(years.between(*period)) for period in timeline.periods]
    assert sum(timeline.totals) == len(listed)
