import pytest

from searchgrove import Options
from searchgrove.errors import OptionError


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"method": "best"}, "one of auto, deep, classic"),
        ({"clusters": 1}, "from 2 to 100"),
        ({"clusters": True}, "whole number"),
        ({"delta": float("nan")}, "from 0 to 1"),
        ({"delta": None}, "a number"),
        ({"banned_words": [1]}, "list of names"),
        ({"engine_urls": ["a"]}, "names with their values"),
    ],
)
def test_a_wrong_value_is_refused_with_what_is_wanted(given, message):
    with pytest.raises(OptionError, match=message):
        Options(**given)


def test_lists_and_mappings_become_hashable():
    given = Options(banned_words="a, b", engine_urls={"yahoo": "http://127.0.0.1"})
    assert {given} == {Options(banned_words=["a", "b"], engine_urls=[["yahoo", "http://127.0.0.1"]])}
