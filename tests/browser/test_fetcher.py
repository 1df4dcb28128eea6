import os
import signal
import subprocess
import sys
import threading
from dataclasses import replace

import pytest

from searchgrove.browser.fetcher import BrowserFetcher
from searchgrove.metasearch.searching import Metasearch
from searchgrove.net.exchange import FetchError, Outcome, Request
from searchgrove.net.plain_fetcher import PlainFetcher
from searchgrove.options import Options
from support import servers
from support.browsing import WAIT, evaluate, on_thread
from support.servers import Server, always, engine, made_up, page


@pytest.fixture
def fetcher(qapp):
    made = BrowserFetcher(PlainFetcher())
    yield made
    made.close()


@pytest.fixture
def fetch(qtbot, fetcher):
    def fetch(url, stop=None, using=fetcher, **details):
        return on_thread(qtbot, using.fetch, Request("any", url, **details), stop or threading.Event())

    return fetch


def flood(visit):
    visit.begin(200, {"Content-Type": "text/html"})
    while not visit.server.closing.is_set():
        visit.wfile.write(b"<p hidden>" + b"x" * 500_000)


def found(reply):
    return Outcome.RESULTS if "<li>" in reply.text.replace('"<li>', "") else Outcome.NOT_UNDERSTOOD


def test_a_search_pages_by_form_post_and_by_rerouted_link(qtbot, fetcher):
    with Server(engine("duckduckgo", made_up(25))) as ddg, Server(engine("yahoo", made_up(14, "b.org"))) as yahoo:
        options = Options(engines="duckduckgo,yahoo", engine_urls={"duckduckgo": ddg.url, "yahoo": yahoo.url})
        search = Metasearch("jaguar ș&t", options, browser=fetcher)
        on_thread(qtbot, search.run)
    assert [state.count for state in search.states()] == [25, 14]
    assert [visit.command for visit in ddg.visits] == ["GET", "POST", "POST"]
    assert ddg.visits[0].parameters["q"] == "jaguar ș&t"
    assert ddg.visits[1].parameters["vqd"] == "4-1"
    assert "QtWebEngine" in yahoo.visits[0].headers["User-Agent"]


def test_results_that_a_script_adds_after_the_load_are_waited_for(fetch):
    script = '<script>setTimeout(() => document.body.innerHTML = "<li>late", 700)</script>'
    with Server(always(page(script))) as server:
        assert "<li>late</li>" in fetch(server.url, classify=found).text


def test_a_stalled_picture_does_not_hold_results_up(fetch):
    with Server(servers.in_turn(always(page("<li>one<img src=/slow>")), servers.stall)) as server:
        assert "one" in fetch(server.url, classify=found, seconds=300).text


def test_result_sites_are_not_contacted_by_the_engine_s_page(qtbot, fetcher, fetch):
    with Server(always()) as site:
        outside = site.url.replace("127.0.0.1", "localhost")
        with Server(always(page(f"<li><img src={outside}/icon><link rel=prefetch href={outside}/next>"))) as server:
            fetch(server.url)
            qtbot.wait(300)
            assert evaluate(qtbot, fetcher.pages["any"], "document.images[0].complete")
    assert not site.visits


def test_a_redirect_to_the_real_host_is_rerouted(fetch):
    moved = always("", 302, {"Location": "https://engine.example/next"})
    with Server(servers.in_turn(moved, always(page("<li>one")))) as server:
        reply = fetch(server.url, reroute=lambda url: url.replace("https://engine.example", server.url))
    assert reply.url == f"{server.url}/next"


def test_setting_cookies_go_with_their_own_request_only(fetch):
    with Server(always(page("<li>one"))) as server:
        fetch(server.url, cookies=(("sB", "v=1&vm=p"),), headers=(("X-Own", "yes"),))
        fetch(server.url, cookies=(("sB", "v=1&vm=r"),))
        fetch(server.url)
    assert [visit.headers["Cookie"] for visit in server.visits] == ["sB=v=1&vm=p", "sB=v=1&vm=r", None]
    assert server.visits[0].headers["X-Own"] == "yes"


@pytest.mark.parametrize("body", ["", page("Slow down")])
def test_an_error_comes_with_its_status_and_headers(fetch, body):
    with Server(always(body, 429, {"Retry-After": "120"})) as server:
        reply = fetch(server.url, classify=lambda _: Outcome.RATE_LIMITED)
    assert (reply.status, reply.headers["retry-after"]) == (429, "120")
    assert ("Slow down" in reply.text) == bool(body)


@pytest.mark.parametrize(
    ("behaviour", "seconds", "outcome"),
    [
        (servers.stall, 0.7, Outcome.TIMED_OUT),
        (servers.drip, 0.7, Outcome.TIMED_OUT),
        (always(page("<script>for (;;);</script>")), 0.7, Outcome.TIMED_OUT),
        (servers.reset, 20, Outcome.ERROR),
        (servers.redirect_forever, 20, Outcome.ERROR),
        (always("", 204), 20, Outcome.ERROR),
        (always("", 302, {"Location": "file:///"}), 20, Outcome.ERROR),
        (always(b"PK", 200, {"Content-Disposition": "attachment"}), 20, Outcome.ERROR),
        (flood, 20, Outcome.ERROR),
        (
            always(page("<script>document.body.append('x'.repeat(17e6)); document.body.hidden = true</script>")),
            30,
            Outcome.ERROR,
        ),
    ],
    ids=["stall", "drip", "spin", "reset", "loop", "nothing", "file", "download", "flood", "large"],
)
def test_a_bad_server_ends_in_a_named_outcome_and_the_next_request_works(fetch, behaviour, seconds, outcome):
    with Server(behaviour) as server, pytest.raises(FetchError) as failure:
        fetch(server.url, seconds=seconds)
    assert failure.value.outcome is outcome
    with Server(always(page("<li>one"))) as server:
        assert "one" in fetch(server.url).text


def test_no_server_means_offline(fetch):
    with servers.refusing() as url, pytest.raises(FetchError) as failure:
        fetch(url)
    assert failure.value.outcome is Outcome.OFFLINE


def test_stop_ends_the_wait_and_the_page(qtbot, fetcher, fetch):
    stop = threading.Event()
    with Server(lambda visit: (stop.set(), servers.drip(visit))) as server:
        with pytest.raises(FetchError) as failure:
            fetch(server.url, stop, seconds=300)
        qtbot.waitUntil(server.hung_up.is_set, timeout=WAIT)
    assert failure.value.outcome is Outcome.STOPPED
    assert not fetcher.pages


def test_a_killed_renderer_costs_only_its_own_engine(qtbot, fetcher):
    def half_a_page(visit):
        visit.begin(200, {"Content-Type": "text/html"})
        visit.wfile.write(b"<title>half</title>" + b" " * 4000)
        servers.stall(visit)

    with Server(half_a_page) as ddg, Server(engine("yahoo", made_up(14))) as yahoo:
        options = Options(engines="duckduckgo,yahoo", engine_urls={"duckduckgo": ddg.url, "yahoo": yahoo.url})
        search = Metasearch("jaguar", replace(options, timeout=300), browser=fetcher)
        search.start()
        qtbot.waitUntil(lambda: any(each.title() == "half" for each in fetcher.pages.values()), timeout=WAIT)
        renderer = fetcher.pages["duckduckgo"].renderProcessPid()
        assert renderer > 1
        os.kill(renderer, getattr(signal, "SIGKILL", signal.SIGTERM))
        qtbot.waitUntil(lambda: not search.running, timeout=WAIT)
        assert [(state.outcome, state.count) for state in search.states()] == [("error", 0), ("results", 14)]
        ddg.behaviour = engine("duckduckgo", made_up(5))
        search.resume("duckduckgo")
        qtbot.waitUntil(lambda: not search.running, timeout=WAIT)
    assert search.states()[0].count == 5


def test_a_second_copy_goes_off_the_record_and_clearing_forgets(fetcher, fetch):
    second = BrowserFetcher(PlainFetcher())
    with Server(always(page("<li>one"), headers={"Set-Cookie": "seen=yes"})) as server:
        fetch(server.url)
        fetch(server.url, using=second)
        assert (fetcher.keeps_cookies, second.keeps_cookies, second.clear_cookies()) == (True, False, False)
        second.close()
        fetch(server.url)
        assert fetcher.clear_cookies()
        fetch(server.url)
    assert [visit.headers["Cookie"] for visit in server.visits] == [None, None, "seen=yes", None]


PROGRAM = """
import sys, threading
from PySide6.QtCore import QMetaObject, Qt, QTimer
from PySide6.QtWidgets import QApplication
from searchgrove.browser.fetcher import BrowserFetcher
from searchgrove.net.exchange import Request
from searchgrove.net.plain_fetcher import PlainFetcher

application = QApplication(["test"])
fetcher = BrowserFetcher(PlainFetcher())
def work():
    try:
        print(fetcher.fetch(Request("any", sys.argv[1]), threading.Event()).text, fetcher.failure)
    finally:
        QMetaObject.invokeMethod(application, "quit", Qt.ConnectionType.QueuedConnection)
QTimer.singleShot(0, threading.Thread(target=work).start)
application.exec()
"""


def run_program(url, **environment):
    command = [sys.executable, "-c", PROGRAM, url]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True, timeout=25, check=True)


def test_cookies_outlast_the_program_and_the_system_proxy_is_used():
    with Server(always(page("<li>one"), headers={"Set-Cookie": "seen=yes"})) as proxy:
        for _ in range(2):
            assert "one" in run_program("http://engine.example/", http_proxy=proxy.url).stdout
    assert [(visit.path, visit.headers["Cookie"]) for visit in proxy.visits] == [
        ("http://engine.example/", None),
        ("http://engine.example/", "seen=yes"),
    ]


def test_where_chromium_aborts_the_program_says_so_and_uses_plain_requests(tmp_path):
    (tmp_path / "qtwebengine_resources.pak").touch()
    with Server(always(page("<li>one"))) as server:
        said = run_program(server.url, QTWEBENGINE_RESOURCES_PATH=str(tmp_path)).stdout
    assert "one" in said
    assert "The embedded browser cannot start" in said
    assert "QtWebEngine" not in server.visits[0].headers["User-Agent"]


THROUGH_A_PROXY = """
import os, threading
from searchgrove.browser.startup import prepare
prepare()
from PySide6.QtWidgets import QApplication
from searchgrove.browser.fetcher import BrowserFetcher
from searchgrove.net.exchange import Request

def ask():
    try:
        print(fetcher.fetch(Request("any", "http://engine.test/", seconds=60), threading.Event()).text, flush=True)
    finally:
        os._exit(0)

application, fetcher = QApplication([]), BrowserFetcher(None)
threading.Thread(target=ask).start()
application.exec()
"""


def test_the_environments_socks_proxy_is_used():
    with Server(always(page("hello"))) as server, servers.SocksProxy(server) as proxy:
        environment = {**os.environ, "all_proxy": f"socks5h://{proxy.address}", "no_proxy": "localhost, .inner.test"}
        done = subprocess.run(
            [sys.executable, "-c", THROUGH_A_PROXY], env=environment, capture_output=True, timeout=120
        )
    assert (b"hello" in done.stdout, set(proxy.visits)) == (True, {"engine.test"})
