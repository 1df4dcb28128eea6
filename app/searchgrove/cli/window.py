"""`searchgrove [FILE...]`: the window."""

from pathlib import Path

from searchgrove.cli.arguments import add_options, given_options, new_parser, options_from
from searchgrove.errors import SearchgroveError
from searchgrove.options import Options


def main(arguments: list[str]) -> int:
    parser = new_parser("searchgrove", "Open the window. The options hold for this run and are not stored.")
    parser.add_argument("files", nargs="*", metavar="FILE")
    add_options(parser, Options, only=("engines", "engine_urls"))
    namespace = parser.parse_intermixed_args(arguments)
    options_from(namespace, Options)  # refuses a wrong value before anything opens
    for file in namespace.files:
        if not Path(file).exists():
            raise SearchgroveError(f"Could not read {file}: No such file or directory.")
    from searchgrove.ui.application import run

    return run(namespace.files, given_options(namespace, Options))
