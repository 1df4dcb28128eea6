from contextlib import ExitStack

import pytest

from searchgrove.net.plain_fetcher import forget_cookies
from searchgrove.options import Options
from support.servers import Server


@pytest.fixture
def serve():
    """Starts a server for each engine named, and gives options that ask just those."""
    forget_cookies()
    with ExitStack() as stack:

        def start(options=None, **behaviours):
            started = {name: stack.enter_context(Server(behaviour)) for name, behaviour in behaviours.items()}
            urls = {name: server.url for name, server in started.items()}
            return Options(engines=list(started), engine_urls=urls, **(options or {})), *started.values()

        yield start
