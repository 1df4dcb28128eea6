from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from searchgrove.engines.catalogue import built_in
from searchgrove.engines.replies.dates import read_date
from searchgrove.engines.replies.reply_reader import read_reply
from searchgrove.engines.replies.saved_replies import read_saved_reply
from searchgrove.net.exchange import Reply
from support import servers

NOW = datetime(2026, 3, 10, 5, 0, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("7 hours ago", ["2026-03-09", "2026-03-09T22:00Z"]),
        ("acum 20 de minute", ["2026-03-10", "2026-03-10T04:40Z"]),
        ("vor 3 Tagen", ["2026-03-07"]),
        ("yesterday", ["2026-03-09"]),
        ("a month ago", ["2026-02"]),
        ("2 years ago", ["2024"]),
        ("Jan 16, 2026", ["2026-01-16"]),
        ("16 ian. 2026", ["2026-01-16"]),
        ("2025-07-16T00:00:00.0000000", ["2025-07-16"]),
        ("Fri, 16 Jan 2026 23:30:00 -0500", ["2026-01-17", "2026-01-17T04:30Z"]),
        *((text, []) for text in ("Feb 30, 2026", "July 4, 1776", "Rated 4, 2026", "5 stars", "7 hours", "")),
    ],
)
def test_dates_are_no_more_exact_than_they_were_given(text, expected):
    assert list(read_date(text, NOW).values()) == expected


@given(st.text() | st.text("0123456789-:TZ+ ,JanFri", max_size=32))
def test_any_text_gives_a_date_or_nothing(text):
    assert set(read_date(text, NOW)) <= {"date", "published_at"}


def yahoo(date):
    return servers.yahoo_page(servers.made_up(1)).replace("<p>", f'<p><span class="fc-smoke">{date} · </span>')


def test_an_age_counts_from_now_but_not_in_a_saved_page():
    (live,) = read_reply(built_in()["yahoo"], Reply("https://search.yahoo.com/", yahoo("7 hours ago"))).results
    assert 7 <= (datetime.now(UTC) - datetime.fromisoformat(live.fields["published_at"])).seconds / 3600 < 7.1
    assert live.snippet.startswith("The jaguar")
    assert read_saved_reply(yahoo("7 hours ago")).results[0].fields == {}
    assert read_saved_reply(yahoo("Jan 16, 2026")).results[0].fields == {"date": "2026-01-16"}


@pytest.mark.parametrize(
    ("text", "snippet", "date"), [("9 May 2024 ... A - b", "A - b", "2024-05-09"), ("A - b", "A - b", None)]
)
def test_a_date_that_opens_a_snippet_is_taken_out_of_it(text, snippet, date):
    item = f'<div class="result"><a class="result-link" href="https://a.example/">A</a><p class="description">{text}'
    (result,) = read_saved_reply(servers.page(item)).results
    assert (result.snippet, result.fields.get("date")) == (snippet, date)


def test_a_headline_loses_its_publisher_to_a_field():
    saved = read_saved_reply(servers.google_news_feed([("https://post.example/a", "Rain - at last", "")]))
    (result,) = saved.results
    assert (saved.engine, result.title, result.snippet) == ("google_news", "Rain - at last", "")
    assert result.fields == {
        "date": "2026-01-16",
        "published_at": "2026-01-16T01:30Z",
        "publisher": "The Post",
        "source_url": "https://post.example",
    }
