"""Every test gets a scratch home, a keyring in memory, the English interface and no network beyond loopback."""

import os
import sys
import tempfile

import keyring
import pytest
from hypothesis import HealthCheck, settings

from searchgrove.browser.startup import prepare
from searchgrove.translation import set_interface_language
from support.isolation import MemoryKeyring, NetworkGuard

settings.register_profile(
    "quick", max_examples=50, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
# pytest --hypothesis-profile=thorough
settings.register_profile("thorough", settings.get_profile("quick"), max_examples=1000, derandomize=False)
settings.load_profile("quick")

_guard = NetworkGuard()
sys.addaudithook(_guard)


def pytest_configure(config):
    """The environment also holds for wider-scoped fixtures and for the programs that tests start."""
    for name in list(os.environ):
        is_setting = name.startswith("SEARCHGROVE_") and not name.startswith("SEARCHGROVE_TEST_")
        if is_setting or name.lower().endswith("_proxy"):
            del os.environ[name]
    scratch = tempfile.TemporaryDirectory(prefix="searchgrove-tests-", ignore_cleanup_errors=True)
    config.add_cleanup(scratch.cleanup)
    os.environ.update(
        SEARCHGROVE_HOME=scratch.name,
        PYTHON_KEYRING_BACKEND="keyring.backends.null.Keyring",
        HF_HUB_OFFLINE="1",
        # Saved pages name outside hosts, and Chromium's sockets pass no audit hook.
        QTWEBENGINE_CHROMIUM_FLAGS='--host-resolver-rules="MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"',
    )
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    prepare()


@pytest.fixture(autouse=True)
def scratch_home(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("SEARCHGROVE_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def memory_keyring():
    keyring.set_keyring(backend := MemoryKeyring())
    return backend


@pytest.fixture(autouse=True)
def network_guard():
    yield _guard
    refused, _guard.refused = _guard.refused, []
    assert not refused, "the test tried to reach beyond loopback"


@pytest.fixture(autouse=True)
def english_interface():
    yield
    set_interface_language("en")
