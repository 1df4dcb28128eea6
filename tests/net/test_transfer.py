"""Proxies and certificates."""

import ssl

import pytest
import trustme

from searchgrove.net.exchange import Deadline, FetchError
from searchgrove.net.transfer import download
from support.servers import Server, SocksProxy, always, refusing


def get(url, **keywords):
    return download(url, headers={}, deadline=Deadline(lambda: False, 20), **keywords).body


@pytest.fixture
def secure(tmp_path, monkeypatch):
    """A server whose certificate comes from the authority in `.authority`, which nothing trusts yet."""
    for name in ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "SSL_CERT_FILE"):
        monkeypatch.delenv(name, raising=False)
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1", "engine.test").configure_cert(context)
    server = Server(always("hello"))
    server.socket = context.wrap_socket(server.socket, server_side=True)
    server.authority = str(tmp_path / "authority.pem")
    authority.cert_pem.write_to_path(server.authority)
    with server:
        yield server


@pytest.mark.parametrize("variable", ["SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"])
def test_the_systems_certificates_are_trusted_and_no_others(secure, monkeypatch, variable):
    with pytest.raises(FetchError, match="certificate"):
        get(f"https://127.0.0.1:{secure.server_port}")
    monkeypatch.setenv(variable, secure.authority)
    assert get(f"https://127.0.0.1:{secure.server_port}") == b"hello"
    with pytest.raises(FetchError, match="certificate"):
        get(f"https://localhost:{secure.server_port}")


@pytest.mark.parametrize(
    ("variable", "scheme"),
    [("all_proxy", "socks5h"), ("https_proxy", "socks5"), ("ALL_PROXY", "socks"), ("socks_proxy", "http")],
)
def test_a_socks_proxy_is_given_the_name_to_resolve(secure, monkeypatch, variable, scheme):
    monkeypatch.setenv("SSL_CERT_FILE", secure.authority)
    with SocksProxy(secure) as proxy:
        monkeypatch.setenv(variable, f"{scheme}://{proxy.address}/")
        assert (get("https://engine.test/"), proxy.visits) == (b"hello", ["engine.test"])


def test_a_guard_also_binds_what_goes_through_a_socks_proxy(monkeypatch):
    with Server(always("hello")) as server, SocksProxy(server) as proxy:
        monkeypatch.setenv("all_proxy", f"socks5://{proxy.address}")
        assert (get("http://shop.test/", resolve=lambda *_: "127.0.0.1"), proxy.visits) == (b"hello", ["127.0.0.1"])


def test_a_socks_proxy_that_is_down_is_named_and_not_bypassed(monkeypatch):
    with refusing() as nowhere, Server(always()) as server:
        monkeypatch.setenv("all_proxy", nowhere.replace("http", "socks5"))
        with pytest.raises(FetchError, match="proxy cannot be reached"):
            get(server.url)
    assert not server.visits
