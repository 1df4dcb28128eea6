"""A challenge, from the search that meets it to the person's click and the results that follow."""

import pytest

from searchgrove.metasearch.searching import Metasearch
from searchgrove.options import Options
from searchgrove.ui.engines.browsers import EngineBrowsers
from support.browsing import WAIT, click
from support.servers import Server, always, behind_challenge, challenge_page, duckduckgo_page, engine, made_up, page


@pytest.fixture
def browsers(qapp):
    made = EngineBrowsers()
    yield made
    made.close()


@pytest.fixture
def search(qtbot, browsers):
    def search(query="jaguar", **servers):
        options = Options(engines=tuple(servers), engine_urls={name: each.url for name, each in servers.items()})
        made = Metasearch(query, options, browser=browsers.fetcher())
        browsers.follow(made)
        made.start()
        qtbot.waitUntil(lambda: not made.running, timeout=WAIT)
        return made

    return search


def answer(qtbot, browsers, server, *searches):
    browsers.show_engine("duckduckgo")
    qtbot.waitUntil(browsers.window.banner.isVisible, timeout=WAIT)
    click(qtbot, browsers.window.pane.view, "#solve", lambda: any(each.route == "/solve" for each in server.visits))
    qtbot.waitUntil(lambda: all(each.states()[0].count and not each.running for each in searches), timeout=WAIT)


def test_the_others_go_on_and_a_click_resumes_the_walled_engine(qtbot, browsers, search):
    with (
        Server(behind_challenge(engine("duckduckgo", made_up(25)))) as ddg,
        Server(engine("wikipedia", made_up(5))) as wiki,
    ):
        first = search(duckduckgo=ddg, wikipedia=wiki)
        assert [(each.needs_you, each.count) for each in first.states()] == [(True, 0), (False, 5)]
        qtbot.wait(700)
        assert len(ddg.visits) == 1, "nothing is tried until the person answers"
        answer(qtbot, browsers, ddg, first)
        assert [each.count for each in first.states()] == [25, 5]
        assert [each.command for each in ddg.visits] == ["GET", "POST", "GET", "POST", "POST"]
        assert not browsers.window.isVisible()
        assert search("puma", duckduckgo=ddg).states()[0].count == 25


def test_one_answer_resumes_every_search_with_its_own_results(qtbot, browsers, search):
    def by_query(visit):
        visit.send(duckduckgo_page(made_up(3, f"{visit.parameters['q']}.example")))

    with Server(behind_challenge(by_query)) as ddg:
        searches = [search(query, duckduckgo=ddg) for query in ("jaguar", "puma")]
        answer(qtbot, browsers, ddg, *searches)
    assert [each.states()[0].results[0].url for each in searches] == [
        "https://cat.jaguar.example/0",
        "https://cat.puma.example/0",
    ]


@pytest.mark.parametrize("landing", [page("Thank you"), duckduckgo_page(made_up(9))], ids=["thanks", "other query"])
def test_where_the_answer_leads_elsewhere_the_search_is_sent_again(qtbot, browsers, search, landing):
    def behave(visit):
        if visit.route == "/elsewhere":
            visit.send(landing)
        elif visit.route == "/solve" or visit.headers["Cookie"]:
            behind_challenge(always(duckduckgo_page(made_up(4))))(visit)
        else:
            visit.send(challenge_page("/elsewhere?q=puma"), 202)

    with Server(behave) as ddg:
        walled = search(duckduckgo=ddg)
        answer(qtbot, browsers, ddg, walled)
    assert walled.states()[0].count == 4


def test_clearing_cookies_with_the_wall_in_sight_leaves_a_message(qtbot, browsers, search):
    with Server(behind_challenge(always())) as ddg:
        search(duckduckgo=ddg)
        browsers.show_engine("duckduckgo")
        assert browsers.clear_cookies()
        assert "has no page here" in browsers.window.pane.message
        search("puma", duckduckgo=ddg)
    assert not browsers.window.pane.message
