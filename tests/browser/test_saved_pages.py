"""Shop pages in the embedded browser: built by their scripts while fetched, and shown with none afterwards."""

import socket
from pathlib import Path

import pytest
from PySide6.QtGui import QImage

from searchgrove.browser.rendering import render
from searchgrove.browser.saved_page import SavedPageView
from searchgrove.ese.fetching import client
from searchgrove.ese.fetching.shops import fetch_sources
from searchgrove.ese.model import PageSource
from support.browsing import WAIT, click, evaluate, wait_for
from support.servers import Server, page


@pytest.fixture
def bystander():
    """A port of our own, under a name that is not on the list, that notices even a bare connection."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        yield f"localhost:{listener.getsockname()[1]}"
        with pytest.raises(BlockingIOError):
            listener.accept()


def shop(routes):
    def behave(visit):
        kind, body = routes.get(visit.route, ("text/plain", ""))
        visit.begin(200 if visit.route in routes else 404, {"Content-Type": kind})
        visit.wfile.write(body.encode())

    return behave


def build(url):
    fetched = fetch_sources([PageSource(url=url)], render=render)
    assert (fetched.problems, fetched.notes) == ((), ())
    return Path(fetched.sources[0].file).read_text("utf-8")


def test_a_script_built_page_is_saved_as_built(monkeypatch):
    monkeypatch.setattr(client, "PAGE_GAP", 0.01)
    with Server(None) as server, Server(shop({"/words": ("application/json", '{"label": "Autor și titlu"}')})) as api:
        program = f"""import {{form}} from "./parts.js";
            const words = await (await fetch("{api.url}/words")).json();
            localStorage.seen = 1; document.cookie = "a=b"; history.pushState(null, "", "/books");
            document.body.innerHTML = form(words.label) + `<a href="${{location.origin}}/cărți">all</a>`"""
        server.behaviour = shop(
            {
                "/": ("text/html", page(f'<script type=module src="{server.url}/js/app.js"></script>')),
                "/js/app.js": ("text/javascript", program),
                "/js/parts.js": ("text/javascript", "export const form = word => `<form><label>${word}<input></form>`"),
            }
        )
        assert fetch_sources([PageSource(url=server.url)]).notes
        built = build(server.url)
    assert "<form><label>Autor și titlu<input>" in built
    assert f'href="{server.url}/cărți"' in built


def test_scripts_reach_no_private_host_and_submit_no_form(bystander):
    by_number = bystander.replace("localhost", "127.0.0.1")
    markup = f"""<link rel=preconnect href=http://{bystander}><link rel=stylesheet href=http://{bystander}/a.css>
        <link rel=prefetch href=http://{bystander}/p><img src=http://{bystander}/i><iframe src=http://{bystander}/f></iframe>
        <script src=http://{bystander}/s.js></script><script src=/secret/s.js></script>
        <form action=/get><input name=q></form><form action=/post method=post></form>
        <script>for (const attempt of [
            () => fetch("http://{bystander}/fetch"), () => fetch("/post", {{method: "POST", body: "q=1"}}),
            () => navigator.sendBeacon("/post"), () => new WebSocket("ws://{bystander}/"),
            () => new RTCPeerConnection({{iceServers: [
                {{urls: "turn:{by_number}?transport=tcp", username: "a", credential: "b"}}
            ]}}),
            () => document.head.insertAdjacentHTML("beforeend", "<link rel=preconnect href=http://{bystander}>"),
            () => document.forms[0].submit(), () => document.forms[1].submit(), () => fetch("/data"),
            () => setTimeout(() => location = "http://{bystander}/away", 300),
        ]) try {{ const made = attempt(); made?.createDataChannel?.(""); made?.setLocalDescription?.() }} catch {{}}
        document.title = "ran" + "through"</script>"""
    routes = {"/": ("text/html", page(markup)), "/robots.txt": ("text/plain", "User-agent: *\nDisallow: /secret")}
    with Server(shop(routes)) as server:
        assert "ranthrough" in build(server.url)
    assert [(visit.command, visit.route) for visit in server.visits] == [
        ("GET", each) for each in ("/robots.txt", "/", "/data")
    ]


def test_a_saved_page_shows_its_own_pictures_with_no_script_and_no_network(qtbot, tmp_path, bystander):
    (folder := tmp_path / "pages").mkdir()
    for file in (folder / "own.png", tmp_path / "other.png"):
        QImage(7, 7, QImage.Format.Format_RGB32).save(str(file))
    (folder / "own.css").write_text("form { color: red }")
    markup = f"""<meta http-equiv=refresh content="0;url=http://{bystander}/"><link rel=preconnect href=http://{bystander}>
        <link rel=stylesheet href=http://{bystander}/a.css><script>document.title = "ran"</script>
        <img src=own.png><img src=..%2fother.png><img src={(tmp_path / "other.png").as_uri()}><img src=http://{bystander}/i>
        <iframe src=http://{bystander}/f></iframe><!--{"x" * 3_000_000}--><p style="height: 3000px">
        <div hidden><form id=here>șir</form></div><link href="own.css" rel="stylesheet"><a href=http://{bystander}/link>away</a>"""
    qtbot.addWidget(view := SavedPageView())
    view.show()
    view.show_markup(page(markup), folder, "here")
    qtbot.waitUntil(lambda: view.page is not None, timeout=WAIT)
    wait_for(qtbot, view.page, "(document.readyState == 'complete' && scrollY > 2000)")
    qtbot.wait(300)
    assert evaluate(qtbot, view.page, "[...document.images].map(each => each.naturalWidth)") == [7, 0, 0, 0]
    assert evaluate(qtbot, view.page, "[document.title, document.forms[0].textContent]") == ["Results", "șir"]
    assert evaluate(qtbot, view.page, "getComputedStyle(document.forms[0]).color") == "rgb(255, 0, 0)"
    click(qtbot, view.view, "a", lambda: evaluate(qtbot, view.page, "document.activeElement.tagName") == "A")
    qtbot.wait(300)
    assert view.page.url().host() == "saved.invalid"
