"""`searchgrove [FILE...]`: the window. Qt is imported last, so that the worker gets ready for files meanwhile."""

import os
import sys
from pathlib import Path

from searchgrove.cli.arguments import add_options, given_options, new_parser, options_from
from searchgrove.errors import SearchgroveError
from searchgrove.options import Options
from searchgrove.ui.runtime.worker import Call, shared_worker
from searchgrove.ui.search.state import jobs


def main(arguments: list[str]) -> int:
    parser = new_parser("searchgrove", "Open the window. The options hold for this run and are not stored.")
    parser.add_argument("files", nargs="*", metavar="FILE")
    add_options(parser, Options, only=("engines", "engine_urls"))
    namespace = parser.parse_intermixed_args(arguments)
    options_from(namespace, Options)  # refuses a wrong value before anything opens
    for file in namespace.files:
        if not Path(file).exists():
            raise SearchgroveError(f"Could not read {file}: No such file or directory.")
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise SearchgroveError("There is no screen to open the window on. See searchgrove --help for the command line.")
    if namespace.files:
        shared_worker().submit(Call(jobs.warm_up, (), lambda *_: None))
    from searchgrove.ui.launch import start

    application, _shell = start(namespace.files, given_options(namespace, Options))
    return application.exec()
