import socket
import sys

import pytest


@pytest.mark.parametrize(
    ("event", "arguments"),
    [("socket.connect", (None, ("192.0.2.1", 80))), ("socket.getaddrinfo", ("example.org", 80, 0, 0, 0))],
)
def test_the_guard_refuses_other_hosts(network_guard, event, arguments):
    with pytest.raises(PermissionError):
        sys.audit(event, *arguments)  # the event alone: no socket is opened
    assert network_guard.refused.pop() in ("192.0.2.1", "example.org")


def test_the_guard_allows_loopback():
    with socket.create_server(("127.0.0.1", 0)) as server, socket.create_connection(server.getsockname()) as client:
        assert client.getpeername() == server.getsockname()
