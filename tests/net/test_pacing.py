import time
from email.utils import formatdate

import pytest

from searchgrove.net import pacing
from searchgrove.net.exchange import Outcome


def test_a_rate_allows_its_burst_and_then_makes_requests_wait():
    waits = [pacing.take_turn("host", (2, 60), 100)[1] for _ in range(4)]
    assert waits == pytest.approx([0, 0, 60, 60], abs=5)
    assert not pacing.take_turn("host", (2, 60), 100)[0]
    assert pacing.take_turn("another host", (2, 60), 100) == (True, 0)


def test_another_process_keeps_the_same_pace_and_rests(monkeypatch):
    pacing.take_turn("host", (1, 60), 0)
    pacing.begin_rest("engine", pacing.Rest(time.time() + 60, Outcome.CHALLENGE), on_disk=True)
    monkeypatch.setattr(pacing, "_memory", {})
    assert not pacing.take_turn("host", (1, 60), 0)[0]
    assert pacing.current_rest("engine").outcome is Outcome.CHALLENGE


def test_a_stated_rate_replaces_the_definitions():
    pacing.learn_rate("host", {"x-rate-limit-limit": "1", "x-rate-limit-interval": "50s"})
    assert [pacing.take_turn("host", (10, 1), 0)[0] for _ in range(2)] == [True, False]


@pytest.mark.parametrize(("value", "seconds"), [("120", 120), ("9" * 400, 86_400), ("soon", None), ("1.2.3", None)])
def test_retry_after_in_seconds(value, seconds):
    assert pacing.retry_after({"retry-after": value}) == seconds


def test_retry_after_as_a_date():
    assert pacing.retry_after({"retry-after": formatdate(time.time() + 600, usegmt=True)}) == pytest.approx(600, abs=10)
