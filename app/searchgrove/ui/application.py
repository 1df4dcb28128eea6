"""The way into the window. It imports no Qt, so that the worker can get ready for files while Qt is loading."""

import os
import sys
from collections.abc import Mapping, Sequence

from searchgrove.errors import SearchgroveError
from searchgrove.ui.runtime.worker import Call, shared_worker
from searchgrove.ui.search.state import jobs


def run(paths: Sequence[str], given: Mapping[str, object]) -> int:
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise SearchgroveError("There is no screen to open the window on. See searchgrove --help for the command line.")
    if paths:
        shared_worker().submit(Call(jobs.warm_up, (), lambda *_: None))
    from searchgrove.ui.launch import start

    application, _shell = start(paths, given)
    return application.exec()
