"""What must be settled before WebEngine starts, and whether it can start at all. Importing this is cheap."""

import logging
import os
import sys
import threading
from functools import cache

from searchgrove.store.home import home
from searchgrove.translation import tr

_FLAGS = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-quic",
    "--disable-sync",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--no-first-run",
    "--no-pings",
)
_TRIAL_SECONDS = 30
_log = logging.getLogger(__name__)
_trial_lock = threading.Lock()


def prepare() -> None:
    """Set WebEngine's environment variables, keeping the user's own. Call it before QApplication exists."""
    # Without this the first view destroys and recreates its window on X11, and needs working OpenGL.
    os.environ.setdefault("QT_QUICK_BACKEND", "software")
    wanted = list(_FLAGS)
    if sys.platform == "linux" and os.geteuid() == 0:
        wanted.append("--no-sandbox")  # Chromium refuses to start as root otherwise
    given = os.environ.get("QTWEBENGINE_CHROMIUM_FLAGS", "")
    if "proxy-server" not in given:
        wanted += _socks_flags()
    missing = [flag for flag in wanted if flag.partition("=")[0] not in given]
    os.environ["QTWEBENGINE_CHROMIUM_FLAGS"] = " ".join([given, *missing]).strip()


def _socks_flags() -> list[str]:
    """The flags for a SOCKS proxy that the environment names. Left to itself, Chromium would speak HTTP to it."""

    def setting(name: str) -> str:
        return os.environ.get(f"{name}_proxy") or os.environ.get(f"{name}_proxy".upper(), "")

    proxies = {scheme: setting(scheme) or setting("all") for scheme in ("http", "https")}
    if not any(proxy.lower().startswith("socks") for proxy in proxies.values()) or setting("no").strip() == "*":
        return []
    rules = []
    for scheme, proxy in proxies.items():
        kind, _, rest = proxy.lower().rpartition("://")
        kind = "socks4" if kind.startswith("socks4") else "socks5" if kind.startswith("socks") else kind or "http"
        if address := rest.rpartition("@")[2].strip("/ "):  # Chromium takes no login
            rules.append(f"{scheme}={kind}://{address}")
    direct = [host.lstrip("*.") for host in setting("no").replace(",", " ").split()]
    # no_proxy covers subdomains, and Chromium only where it is told to.
    bypass = ";".join(f"{host};*.{host}" if host[-1:].isalpha() else host for host in direct)
    return [f"--proxy-server={';'.join(rules)}", *([f"--proxy-bypass-list={bypass}"] if bypass else [])]


def unavailable_reason() -> str | None:
    """Why the embedded browser cannot be used, or None. Any thread may ask; prefer a worker.

    The first call after installing takes a second or so. Later ones, in later runs too, answer at once.
    """
    with _trial_lock:
        cause = _trial_failure()
    return cannot_start(cause) if cause else None


def cannot_start(cause: object) -> str:
    return tr("The embedded browser cannot start: {cause}", cause=cause)


@cache
def _trial_failure() -> str:
    """Why a trial start failed, or "". It is made in another process, since Chromium would abort this one."""
    import subprocess
    from contextlib import suppress

    from searchgrove.errors import SearchgroveError
    from searchgrove.store.atomic import write_atomically

    if os.environ.get("SEARCHGROVE_NO_BROWSER"):
        return "SEARCHGROVE_NO_BROWSER"
    passed, fingerprint = home() / "browser" / "started-with.txt", _fingerprint()
    # A frozen bundle has no interpreter to run the trial with, and carries its own libraries.
    if getattr(sys, "frozen", False) or (passed.is_file() and passed.read_bytes() == fingerprint):
        return ""
    command = [sys.executable, "-P", "-m", __name__]
    try:
        trial = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=_TRIAL_SECONDS)
    except (OSError, subprocess.TimeoutExpired) as error:
        return str(error)
    if trial.returncode:
        _log.warning("The trial start of WebEngine ended with status %d: %s", trial.returncode, trial.stderr)
        return _cause(trial.stderr) or f"exit status {trial.returncode}"
    with suppress(SearchgroveError):
        write_atomically(passed, fingerprint, private=True)
    return ""


def _fingerprint() -> bytes:
    """What a start depends on: when any of it changes, the trial is made again."""
    import platform

    import PySide6

    variables = sorted(pair for pair in os.environ.items() if pair[0].startswith(("QTWEBENGINE_", "QT_QPA_PLATFORM")))
    return ascii([PySide6.__version__, PySide6.__file__, platform.release(), variables]).encode()


def _cause(log: str) -> str:
    lines = [line.strip() for line in log.splitlines() if line.strip()]
    telling = [line for line in lines if any(word in line for word in ("FATAL", "ImportError", "could not"))]
    return (telling or lines or [""])[-1][:300]


def _trial() -> None:
    """Start WebEngine, load one page, and exit with 0 if that worked."""
    prepare()
    from PySide6.QtWebEngineCore import QWebEnginePage
    from PySide6.QtWebEngineWidgets import QWebEngineView  # noqa: F401  its libraries must load too
    from PySide6.QtWidgets import QApplication

    application = QApplication(["searchgrove"])
    page = QWebEnginePage()
    # Leaving at once skips a shutdown that is slow and proves nothing.
    page.loadFinished.connect(lambda loaded: os._exit(0 if loaded else 1))
    page.renderProcessTerminated.connect(lambda *_: os._exit(1))
    page.setHtml("<p>")
    application.exec()


if __name__ == "__main__":
    _trial()
