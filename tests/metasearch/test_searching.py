"""Whole searches over real HTTP."""

import gzip
import threading
import time
from dataclasses import replace

import pytest

import searchgrove
from searchgrove.engines.catalogue import Catalogue
from searchgrove.engines.keys import store_key
from searchgrove.errors import OptionError, SearchgroveError
from searchgrove.metasearch.searching import Metasearch
from searchgrove.net.exchange import Outcome, Reply
from searchgrove.net.plain_fetcher import PlainFetcher
from searchgrove.options import Options
from support import servers
from support.servers import Server, always, engine, in_turn, made_up


def finished(options, query="jaguar", **keywords):
    search = Metasearch(query, options, **keywords)
    search.start()
    assert search.wait(20)
    return search


def only_state(options, **keywords):
    return finished(options, **keywords).states()[0]


def asked(server, name):
    return [visit.parameters.get(name) for visit in server.visits]


def test_web_pages_are_followed_while_the_list_is_short(serve):
    names = ("duckduckgo", "yahoo")
    options, ddg, yahoo = serve({"safe_search": "strict"}, **{name: engine(name, made_up(100, name)) for name in names})
    search = finished(options)
    assert [state.count for state in search.states()] == [30, 42]
    assert [(visit.command, visit.parameters.get("vqd")) for visit in ddg.visits] == [
        ("GET", None),
        *[("POST", "4-1")] * 2,
    ]
    assert asked(ddg, "kp") == ["1"] * 3
    assert asked(yahoo, "b") == [None, "8", "15", "22", "29", "36"]
    assert search.merged().results[0].url == "https://cat.duckduckgo/0"
    assert not search.merged().notes


def test_paging_stops_when_a_page_repeats(serve):
    options, server = serve({"pages": 9}, duckduckgo=always(servers.duckduckgo_page(made_up(10), 10)))
    assert (only_state(options).count, len(server.visits)) == (10, 2)


def test_an_api_is_paged_by_its_cursor(serve):
    options, server = serve({"results": 1200}, wikipedia=engine("wikipedia", made_up(1100)))
    assert only_state(options).count == 1100
    assert asked(server, "sroffset") == [None, "500", "1000"]


def test_an_api_that_gives_short_pages_is_paged_to_its_stated_total(serve):
    def crossref(visit):
        start = int(visit.parameters["offset"])
        items = [{"DOI": f"10.1000/{n}", "title": ["T"]} for n in range(start, min(start + 4, 10))]
        visit.send({"status": "ok", "message": {"total-results": 10, "items": items}})

    options, server = serve(crossref=crossref)
    assert (only_state(options).count, asked(server, "offset")) == (10, ["0", "4", "8"])


def test_both_steps_of_pubmed_go_to_the_given_address(serve):
    def pubmed(visit):
        if visit.route.endswith("esearch.fcgi"):
            return visit.send({"esearchresult": {"idlist": [] if visit.parameters["term"] == "none" else ["7", "8"]}})
        articles = "".join(
            f"<PubmedArticle><MedlineCitation><PMID>{n}</PMID><ArticleTitle>T</ArticleTitle></MedlineCitation></PubmedArticle>"
            for n in visit.parameters["id"].split(",")
        )
        return visit.send(f"<?xml version='1.0'?><PubmedArticleSet>{articles}</PubmedArticleSet>")

    options, server = serve(pubmed=pubmed)
    assert [result.url for result in only_state(options).results] == [
        f"https://pubmed.ncbi.nlm.nih.gov/{n}/" for n in "78"
    ]
    assert only_state(options, query="none").outcome is Outcome.EMPTY
    assert len(server.visits) == 3


def test_startpage_is_posted_the_token_from_its_home_page(serve):
    home = servers.page('<form id="search"><input name="sc" value="t0"></form>')
    found = servers.page('<div class="result"><a class="result-link" href="https://a.example/"><h2>A</h2></a></div>')
    options, server = serve(startpage=in_turn(always(home), always(found)))
    assert only_state(options).count == 1
    assert (server.visits[1].command, server.visits[1].parameters["sc"]) == ("POST", "t0")


def test_redirects_to_the_real_hosts_stay_with_the_given_address_and_keep_cookies(serve):
    hop = always("", 307, {"Location": "https://de.search.yahoo.com/search?p=jaguar", "Set-Cookie": "YBV=1; Path=/"})
    options, server = serve({"safe_search": "strict"}, yahoo=in_turn(hop, engine("yahoo", made_up(3))))
    assert only_state(options).count == 3
    assert set(server.visits[1].headers["Cookie"].split("; ")) == {"YBV=1", "sB=v=1&vm=r"}


def test_a_paging_link_to_another_site_is_not_followed(serve):
    with Server(always()) as stranger:
        page = servers.yahoo_page(made_up(2), 7).replace('"https://search.yahoo.com', f'"{stranger.url}')
        assert only_state(serve(yahoo=always(page))[0]).count == 2
        assert not stranger.visits


@pytest.mark.parametrize(
    ("behaviour", "outcome", "detail"),
    [
        (servers.stall, Outcome.TIMED_OUT, "1 s"),
        (servers.drip, Outcome.TIMED_OUT, "1 s"),
        (servers.drip_headers, Outcome.TIMED_OUT, "1 s"),
        (servers.reset, Outcome.ERROR, "connection broke"),
        (servers.flood, Outcome.ERROR, "larger than 16 MB"),
        (always(gzip.compress(bytes(2**25)), 200, {"Content-Encoding": "gzip"}), Outcome.ERROR, "larger than"),
        (always(b"not gzip", 200, {"Content-Encoding": "gzip"}), Outcome.ERROR, "connection broke"),
        (servers.redirect_forever, Outcome.ERROR, "redirected more than 10"),
        (always("", 302, {"Location": "file:///nowhere"}), Outcome.ERROR, "no web address"),
        (always("", 429), Outcome.RATE_LIMITED, "429"),
        (always("", 999), Outcome.RATE_LIMITED, "999"),
        (always("Out of order", 500), Outcome.ERROR, "HTTP 500: Out of order"),
        (always(servers.challenge_page()), Outcome.CHALLENGE, ""),
        (always(servers.page('<div id="consent-page"></div>')), Outcome.CONSENT, ""),
        (always(servers.page("Something else")), Outcome.NOT_UNDERSTOOD, "mending"),
        (always(""), Outcome.NOT_UNDERSTOOD, "blank"),
    ],
)
def test_a_failing_engine_is_named_and_costs_the_others_nothing(serve, behaviour, outcome, detail):
    timeout = 1 if outcome is Outcome.TIMED_OUT else 10
    search = finished(serve({"timeout": timeout}, yahoo=behaviour, mwmbl=engine("mwmbl", made_up(9)))[0])
    assert search.states()[0].outcome is outcome
    (note,) = search.merged().notes
    assert note.startswith(f"Yahoo: {outcome}.")
    assert detail in note
    assert len(search.merged().results) == 9


def test_with_no_answer_at_all_the_library_says_why():
    with servers.refusing() as url, pytest.raises(SearchgroveError, match="Mwmbl: offline"):
        searchgrove.search("jaguar", engines="mwmbl", engine_urls={"mwmbl": url})


def test_a_later_page_that_fails_keeps_the_earlier_ones(serve):
    state = only_state(serve(yahoo=in_turn(engine("yahoo", made_up(30)), servers.reset))[0])
    assert state.summary.startswith("Yahoo: error after 7 results")


def test_results_stream_in_and_stop_cuts_the_rest(serve):
    options, slow, _ = serve({"timeout": 300}, yahoo=servers.drip, mwmbl=engine("mwmbl", made_up(9)))
    told = threading.Event()
    search = Metasearch("jaguar", options, on_update=lambda state: state.count and told.set())
    search.start()
    assert told.wait(20)
    assert (search.running, len(search.merged().results)) == (True, 9)
    while not slow.visits:
        time.sleep(0.01)
    search.stop()
    assert (search.running, search.wait(0), search.states()[0].outcome) == (False, True, Outcome.STOPPED)
    assert slow.hung_up.wait(20)


def test_a_fetcher_that_crashes_ends_only_its_engine(serve):
    class Broken:
        def fetch(self, request, stop):
            raise RuntimeError

    search = finished(serve(yahoo=always(), mwmbl=engine("mwmbl", made_up(2)))[0], browser=Broken())
    assert [state.outcome for state in search.states()] == [Outcome.ERROR, Outcome.RESULTS]


@pytest.mark.parametrize("hands_over_the_page", [True, False])
def test_the_search_resumes_where_a_wall_stopped_it(serve, hands_over_the_page):
    pages = engine("duckduckgo", made_up(40))
    options, _ = serve(duckduckgo=in_turn(pages, always(servers.challenge_page(), 202), pages))
    search = finished(options, browser=PlainFetcher())
    (state,) = search.states()
    assert (state.needs_you, state.count) == (True, 10)
    reached = Reply(state.request.url, servers.duckduckgo_page(made_up(10, start=10), 20))
    assert state.request.classify(reached) is Outcome.RESULTS
    search.resume("duckduckgo", reached if hands_over_the_page else None)
    assert search.wait(20)
    (state,) = search.states()
    assert (state.outcome, state.needs_you) == (Outcome.RESULTS, False)
    assert [result.url for result in state.results] == [url for url, *_ in made_up(30)]


def test_a_short_retry_after_is_waited_for(serve):
    options, server = serve(mwmbl=in_turn(always("", 429, {"Retry-After": "1"}), engine("mwmbl", made_up(2))))
    assert only_state(options).count == 2
    assert server.visits[1].time - server.visits[0].time >= 1


@pytest.mark.parametrize(
    ("block", "retry_asks"),
    [
        (always(servers.challenge_page()), True),
        (always("", 429), True),
        (always("", 429, {"Retry-After": "600"}), False),
    ],
)
def test_an_engine_rests_after_a_block(serve, block, retry_asks):
    options, server = serve(yahoo=in_turn(block, engine("yahoo", made_up(2))))
    outcome = only_state(options).outcome
    search = finished(options, "another query")
    assert (search.states()[0].outcome, len(server.visits)) == (outcome, 1)
    assert "not asked again until" in search.states()[0].detail
    search.resume("yahoo")
    assert search.wait(20)
    assert bool(search.states()[0].count) == retry_asks


def test_answers_are_cached_unless_fresh_ones_are_asked_for(serve):
    options, server = serve(mwmbl=engine("mwmbl", made_up(2)))
    assert only_state(options).results == only_state(options).results
    assert len(server.visits) == 1
    Metasearch("jaguar", options).run(fresh=True)
    assert len(server.visits) == 2


def test_a_definitions_rate_is_kept_but_not_by_a_local_stand_in(serve):
    options, server = serve({"results": 60}, brave=engine("brave", made_up(60)))
    assert only_state(options).count == 60
    catalogue = Catalogue()
    catalogue.save(replace(catalogue.get("brave"), address=f"{server.url}/search?q={{query}}", rate=(1, 0.3)))
    started = time.monotonic()
    assert only_state(Options(engines="brave", results=60), query="cat").count == 60
    assert server.visits[-1].time - started >= 0.6


def test_the_system_proxy_is_used(serve, monkeypatch):
    options, server = serve(mwmbl=always())
    with Server(engine("mwmbl", made_up(2))) as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        assert only_state(options).count == 2
    assert proxy.visits[0].path.startswith(server.url)
    assert not server.visits


def test_apis_are_told_who_asks(serve):
    options, wikipedia, mwmbl = serve({"contact": "ana@example.org"}, wikipedia=always(), mwmbl=always())
    finished(options)
    assert wikipedia.visits[0].headers["User-Agent"] == f"Searchgrove/{searchgrove.__version__} (ana@example.org)"
    assert "ana@" not in mwmbl.visits[0].headers["User-Agent"]


def test_a_key_goes_to_its_engine_and_nowhere_else(serve, scratch_home):
    with Server(always({"error": {"detail": "s3cret is wrong"}}, 422)) as elsewhere:
        options, server = serve(brave_api=always("", 302, {"Location": elsewhere.url}))
        assert "SEARCHGROVE_KEY_BRAVE_API" in only_state(options).detail
        store_key("brave_api", "s3cret")
        state = only_state(options)
    assert [visit.headers["X-Subscription-Token"] for visit in (*server.visits, *elsewhere.visits)] == ["s3cret", None]
    assert "is wrong" in state.detail
    assert "s3cret" not in repr(state)
    assert not any(b"s3cret" in file.read_bytes() for file in scratch_home.rglob("*.*"))


def test_a_key_that_http_cannot_carry_is_not_quoted(serve, monkeypatch):
    monkeypatch.setenv("SEARCHGROVE_KEY_BRAVE_API", "s3cret\nmore")
    state = only_state(serve(brave_api=always())[0])
    assert (state.outcome, "s3cret" in state.summary) == (Outcome.ERROR, False)


def test_the_user_is_told_of_guesses_doubts_and_ignored_settings(serve):
    changed = servers.yahoo_page(made_up(5)).replace("algo", "card")
    search = finished(serve({"time_range": "year"}, yahoo=always(changed))[0], "best chocolate cake")
    assert [result.flags for result in search.merged().results] == [("unrelated",)] * 5
    for note, words in zip(search.merged().notes, ("general reader", "unrelated", "time range"), strict=True):
        assert words in note


def test_searxng_is_not_asked_until_it_has_an_address():
    assert "--engine-url searxng=URL" in only_state(Options(engines="searxng")).detail


@pytest.mark.parametrize(
    ("query", "options", "message"),
    [
        (" \n", {}, "empty"),
        ("-webkit-box", {}, "nothing to look for"),
        ("q", {"engines": "altavista"}, "no engine “altavista”"),
        ("q", {"profile": "sport"}, "no profile"),
        ("q", {"engine_urls": {"yaho": "http://127.0.0.1"}}, "no engine “yaho”"),
        ("q", {"engine_urls": {"yahoo": "127.0.0.1:80"}}, "must look like"),
        ("q", {"engine_urls": {"yahoo": "http://127.0.0.1:99999"}}, "must look like"),
    ],
)
def test_a_search_that_cannot_be_made_is_refused(query, options, message):
    with pytest.raises(OptionError, match=message):
        Metasearch(query, Options(**options))


def test_a_netrc_login_is_sent_to_no_engine(serve, tmp_path, monkeypatch):
    (tmp_path / "netrc").write_text("default login ana password s3cret")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    options, server = serve(mwmbl=always([]))
    finished(options)
    finished(replace(options, engine_urls={"mwmbl": server.url.replace("//", "//a:b@")}))
    assert [visit.headers["Authorization"] for visit in server.visits] == [None, "Basic YTpi"]


@pytest.mark.parametrize("lead", ["Bad", "Bad " * 48])
@pytest.mark.parametrize("secret", ["s3cret-0123456789", "s3cret@example.org"])
def test_a_key_or_contact_that_is_quoted_back_is_blanked(serve, lead, secret):
    store_key("openalex", "s3cret-0123456789")
    refusal = always({"error": f"{lead} {secret}"}, 400)
    detail = only_state(serve({"contact": "s3cret@example.org"}, openalex=refusal)[0]).detail
    assert ("Bad" in detail, "s3c" in detail) == (True, False)
