import os
import time
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import searchgrove.ese
from searchgrove.ese.extract.pages import read_page
from searchgrove.ese.fetching import client
from searchgrove.ese.fetching.client import ROBOT, robot_rules
from searchgrove.ese.fetching.shops import fetch_sources
from searchgrove.ese.model import PageSource
from searchgrove.net.exchange import FetchError
from searchgrove.net.private_hosts import connection_host, is_public
from support import servers
from support.servers import Server, always, page

SHOP = always(page("<form action=/find><label>Author <input name=a></label><button>Search</button></form>"))


@pytest.fixture(autouse=True)
def quick_pace(monkeypatch):
    monkeypatch.setattr(client, "PAGE_GAP", 0.01)
    monkeypatch.setattr(client, "PART_GAP", 0.01)


def site(robots=None, **routes):
    routes["robots.txt"] = robots or always("", 404)
    return Server(lambda visit: routes.get(visit.route[1:], SHOP)(visit))


def fetch(server, *paths, **keywords):
    return fetch_sources([PageSource(url=f"{server.url}/{path}") for path in paths], **keywords)


def routes(server):
    return [visit.route for visit in server.visits]


def moved(location):
    return always("", 302, {"Location": location})


def test_pages_become_files_in_the_order_given_and_keep_their_labels():
    with site(
        b=always("<p>Căutare".encode("iso8859_2"), headers={"Content-Type": "text/html; charset=iso-8859-2"})
    ) as server:
        sources = [PageSource(url=f"{server.url}/b", domain="books"), PageSource("own.html", f"{server.url}/own")]
        fetched = fetch_sources(sources)
    assert Path(fetched.sources[0].file).read_text("utf-8").startswith("<p>Căutare\n")
    assert (fetched.sources[0].domain, fetched.sources[1]) == ("books", sources[1])
    assert routes(server) == ["/robots.txt", "/b"]
    assert "Searchgrove" in server.visits[0].headers["User-Agent"]


def test_robots_rules_hold_for_redirects_too_and_set_the_pace():
    rules = always("User-agent: *\nDisallow: /\n\nUser-agent: Searchgrove\nDisallow: /closed\nCrawl-delay: 0.4")
    with site(rules, door=moved("/closed/b")) as server:
        fetched = fetch(server, "closed/a", "door", "open", "other")
    assert routes(server) == ["/robots.txt", "/door", "/open", "/other"]
    assert ["robots.txt" in each.reason for each in fetched.problems] == [True, True]
    assert all(later.time - earlier.time > 0.2 for earlier, later in pairwise(server.visits[1:]))


def test_an_unreadable_robots_file_allows_nothing():
    with site(always("", 500)) as server:
        assert len(fetch(server, "a", "b").problems) == 2
    assert routes(server) == ["/robots.txt"]


def test_retry_after_is_waited_out_and_a_second_refusal_rests_the_host():
    busy = always("", 429, {"Retry-After": "0.2"})
    with site(a=servers.in_turn(busy, SHOP), b=busy) as server:
        fetched = fetch(server, "a", "b", "c")
    assert routes(server) == ["/robots.txt", "/a", "/a", "/b", "/b"]
    assert (len(fetched.sources), len(fetched.problems)) == (1, 2)


def test_a_cancelled_run_goes_on_where_it_stopped():
    with site(b=servers.in_turn(servers.stall, SHOP)) as server:
        seen = []
        first = fetch(
            server,
            *"abc",
            progress=lambda *step: seen.append(step),
            cancelled=lambda: bool(seen) and "/b" in routes(server),
        )
        second = fetch(server, *"abc")
    assert (seen, [each.reason for each in first.problems]) == ([(1, 3)], ["Not fetched yet."] * 2)
    assert (len(second.sources), routes(server).count("/a")) == (3, 1)


@pytest.mark.parametrize(
    ("behaviour", "cause"),
    [
        (always("", 404), "404"),
        (always({"a": 1}), "not an HTML page"),
        (always(""), "empty"),
        (servers.flood, "larger than"),
        (servers.drip, "No whole reply"),
        (servers.reset, "broke"),
        (servers.redirect_forever, "redirected more"),
        (moved("file:///"), "no web address"),
    ],
)
def test_a_failure_is_listed_and_the_rest_are_fetched(monkeypatch, behaviour, cause):
    monkeypatch.setattr(client, "SECONDS", 0.5 if behaviour is servers.drip else 20)
    with Server(lambda visit: (SHOP if visit.route in ("/good", "/robots.txt") else behaviour)(visit)) as server:
        fetched = fetch(server, "bad", "good")
    assert [each.url for each in fetched.sources] == [f"{server.url}/good"]
    assert cause in fetched.problems[0].reason


@pytest.mark.parametrize("way", ["redirect", "refresh", "robots"])
def test_a_page_leads_to_a_private_host_only_if_the_analyst_named_it(way):
    with site() as inner:
        target = inner.url.replace("127.0.0.1", "localhost")
        refresh = always(page(f"<meta http-equiv=Refresh content='0; URL={target}/x'>"))
        with site(
            moved(target) if way == "robots" else None, a=refresh if way == "refresh" else moved(target)
        ) as outer:
            assert "private address" in fetch(outer, "a").problems[0].reason
            assert not inner.visits
            assert not fetch_sources([PageSource(url=f"{outer.url}/a"), PageSource(url=target)]).problems


def test_the_guard_holds_behind_a_proxy(monkeypatch):
    with site(a=moved("http://localhost/x")) as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        fetched = fetch_sources([PageSource(url="http://shop.example/a"), PageSource(url="http://shop.example/b")])
    assert ["private address" in each.reason for each in fetched.problems] == [True]
    assert [visit.path for visit in proxy.visits] == [
        f"http://shop.example/{each}" for each in ("robots.txt", "a", "b")
    ]


@given(st.ip_addresses(v=4))
def test_an_address_is_as_private_inside_ipv6_as_outside(address):
    for wrapped in (f"::ffff:{address}", f"64:ff9b::{address}", f"2002:{address.packed.hex(':', 2)}::"):
        assert is_public(wrapped) == is_public(str(address))
    assert not (is_public(str(address)) and (address.is_private or address.is_multicast))


@given(st.text().map("http://{}".format))
def test_any_text_has_a_host_or_none(url):
    assert connection_host(url) == connection_host(url).lower()


def test_a_page_s_scripts_cannot_read_another_named_private_host():
    def render(url, markup, get, cancelled):
        assert get(f"{url}/own")
        with pytest.raises(FetchError, match="private address"):
            get(f"{named}/data")
        return page("built")

    with site(a=always(page("<script></script>"))) as shop, site() as inner:
        named = inner.url.replace("127.0.0.1", "localhost")
        fetched = fetch_sources([PageSource(url=f"{shop.url}/a"), PageSource(url=f"{named}/b")], render=render)
    assert "built" in Path(fetched.sources[0].file).read_text("utf-8")
    assert "/data" not in routes(inner)


def test_pictures_of_unstated_size_are_measured():
    def gif(width, height):
        return always(b"GIF89a" + bytes([width, 0, height, 0, 0, 0, 0]), headers={"Content-Type": "image/gif"})

    body = "<img src=large><img src=small><img src=gone><img src=logo><img src=stated width=90 height=90>"
    with site(shop=always(page(body)), large=gif(90, 90), small=gif(9, 9), gone=always("", 404)) as server:
        (source,) = fetch(server, "shop").sources
    assert routes(server) == ["/robots.txt", "/shop", "/large", "/small", "/gone"]
    assert read_page(source.file).images == 3


def test_old_pages_are_deleted_and_other_files_are_not(tmp_path):
    with site() as server:
        old, fresh = (Path(each.file) for each in fetch(server, "old", "fresh", folder=tmp_path / "kept").sources)
        own = old.with_name("own.html")
        own.touch()
        for file in (old, own):
            os.utime(file, (0, 0))
        fetch(server, "fresh", folder=old.parent)
    assert set(old.parent.iterdir()) == {fresh, own}


def test_a_cancelled_run_does_not_delay_the_next(monkeypatch):
    monkeypatch.setattr(client, "PAGE_GAP", 0.3)
    with site() as server:
        fetch(server, *range(100), cancelled=lambda: "/0" in routes(server))
        time.sleep(0.2)
        deadline = time.monotonic() + 10
        assert fetch(server, "last", cancelled=lambda: time.monotonic() > deadline).sources


def test_a_redirect_and_tracking_parameters_lead_to_one_page():
    with site(old=moved("/shop")) as server:
        paths = ("shop", "shop?utm_source=mail", "old", "other")
        analysis = searchgrove.ese.cluster([f"{server.url}/{path}" for path in paths])
    assert [each.page.url for each in analysis.interfaces] == [f"{server.url}/shop", f"{server.url}/other"]
    assert [each.reason for each in analysis.left_out] == [f"It is the same page as {server.url}/shop."]


@pytest.mark.parametrize(
    ("agent", "applies"),
    [
        ("search", False),
        ("s", False),
        ("Search*", False),
        ("Searchgrover", False),
        ("*bot", False),
        ("SEARCHGROVE", True),
        ("Searchgrove/1.0 # us", True),
        ("*", True),
        ("* # all", True),
    ],
)
def test_a_robots_group_applies_only_by_the_whole_name(agent, applies):
    rules = robot_rules(f"User-agent: {agent}\rDisallow: /\r")
    assert rules.can_fetch("https://shop.example/a", ROBOT) != applies
