"""Fetching the model, from a hub on loopback. The hub's client reads its address once, so each test is a process."""

import os
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from searchgrove import Options
from searchgrove.topics.methods.sentence_model import model_state

pytest.importorskip("huggingface_hub")
SIZE = 50_000
DOWNLOAD = """
import sys
from searchgrove.topics.methods.sentence_model import ModelError, download_model
try:
    download_model(print, lambda: "cancel" in sys.argv)
except ModelError as error:
    sys.exit(str(error))
"""


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.send_response(200 if self.server.working else 404)
        for name, value in (("Content-Length", SIZE), ("ETag", f'"{len(self.path)}"'), ("X-Repo-Commit", "a" * 40)):
            self.send_header(name, value)
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(b"x" * SIZE)


def download(tmp_path, *arguments, working=True):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        hub.working = working
        Thread(target=hub.serve_forever, daemon=True).start()
        environment = {**os.environ, "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "HF_HOME": str(tmp_path)}
        del environment["HF_HUB_OFFLINE"]
        done = subprocess.run(
            [sys.executable, "-c", DOWNLOAD, *arguments], env=environment, capture_output=True, text=True
        )
        hub.shutdown()
    return done


def test_the_model_is_fetched_with_progress(tmp_path):
    assert model_state(Options()) == "not downloaded"
    assert download(tmp_path).stdout.splitlines()[-1] == f"{SIZE} {SIZE}"
    assert model_state(Options()) == "ready"


def test_a_cancelled_download_leaves_no_model(tmp_path):
    assert "was cancelled" in download(tmp_path, "cancel").stderr
    assert model_state(Options()) == "not downloaded"


def test_a_failed_download_is_named(tmp_path):
    message = download(tmp_path, working=False).stderr
    assert "could not be downloaded" in message
    assert "404" in message
