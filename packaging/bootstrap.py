#!/usr/bin/env python3
"""Run Searchgrove from this checkout, in an environment that is made on first use.

python3 packaging/bootstrap.py [ARGUMENTS]         the same as `searchgrove [ARGUMENTS]`
python3 packaging/bootstrap.py --test [ARGUMENTS]  run the tests; the arguments go to pytest
python3 packaging/bootstrap.py --prepare           install all that the tests and checks need, and run nothing
python3 packaging/bootstrap.py --bundle            build the standalone bundle in dist/
"""

import sys

if sys.version_info < (3, 11):  # noqa: UP036 (this file may be run by any Python)
    sys.exit("Searchgrove needs Python 3.11 or newer. This is Python " + sys.version.split()[0] + ".")

import hashlib
import importlib.util
import json
import os
import shutil
import subprocess
import tomllib
from pathlib import Path

import python_libraries
import system_libraries

ROOT = Path(__file__).resolve().parent.parent
EXTRAS = {"--test": {"dev"}, "--prepare": {"dev"}, "--bundle": {"bundle"}}


def main(arguments: list[str]) -> int:
    mode = arguments.pop(0) if arguments and arguments[0] in EXTRAS else ""
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__, flush=True)
    needs_qt = bool(mode) or opens_window(arguments)
    python, has_qt = environment(EXTRAS.get(mode, set()), needs_qt=needs_qt)
    # The command line needs none of Qt's system libraries, and so no password.
    if needs_qt:
        if not has_qt:
            sys.exit("That needs Qt. For the commands that do not, run: python3 packaging/bootstrap.py --help")
        system_libraries.provide(for_bundle=mode == "--bundle")
    if mode == "--prepare":
        return 0
    if mode == "--bundle":
        return hand_over([python, str(ROOT / "packaging" / "bundle.py"), *arguments])
    if mode == "--test":
        os.chdir(ROOT)
        return hand_over([*loopback_only(), python, "-P", "-m", "pytest", *arguments])
    return hand_over([python, "-P", "-m", "searchgrove", *arguments])


def opens_window(arguments: list[str]) -> bool:
    """Whether the arguments are files or the window's options. A command is a bare word."""
    first = next((each for each in arguments if each != "--verbose"), "")
    return not first.isalpha() and first not in ("-h", "--help", "--version")


def environment(extras: set[str], *, needs_qt: bool) -> tuple[str, bool]:
    """Return the environment's Python, and whether it has Qt.

    The record is written last, so an interrupted install is taken up again.
    """
    folder = environment_folder()
    python = folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    record = folder / "installed.json"
    try:
        installed = json.loads(record.read_bytes())
    except (OSError, ValueError):
        installed = {}
    extras = extras.union(installed.get("extras", []))
    definition = (ROOT / "pyproject.toml").read_bytes()
    wanted = {
        "base": [str(ROOT), sys.base_prefix, *sys.version_info[:2]],
        "project": hashlib.sha256(definition).hexdigest(),
        "extras": sorted(extras),
        "system": python_libraries.system(),
        "complete": True,
    }
    has_qt = installed.get("qt", False)
    if wanted.items() <= installed.items() and python.exists() and (has_qt or not needs_qt):
        return str(python), has_qt

    print(f"Installing Searchgrove's Python libraries in {folder}.", file=sys.stderr)
    if installed.get("base") != wanted["base"] or not python.exists():
        if not importlib.util.find_spec("ensurepip"):  # Debian ships it apart from Python
            system_libraries.install([f"python3.{sys.version_info.minor}-venv"])
        # Standard output is left to Searchgrove, whose JSON may be piped on.
        if subprocess.run([sys.executable, "-m", "venv", "--clear", folder], stdout=sys.stderr).returncode:
            sys.exit("Could not make the environment; the cause is above.")
    missing = python_libraries.install(str(python), tomllib.loads(definition.decode())["project"], sorted(extras))
    if errors := python_libraries.pip_install(str(python), "--no-deps", "-e", str(ROOT)):
        sys.exit(f"{errors}\nCould not install Searchgrove; the cause is above.")
    has_qt = "window" not in missing.without_wheels + missing.failed
    record.write_text(json.dumps(wanted | {"complete": not missing.failed, "qt": has_qt}), "utf-8")
    return str(python), has_qt


def environment_folder() -> Path:
    """In the checkout, or in the user's cache where the checkout or its environment is someone else's."""
    beside = ROOT / ".environment"
    if os.access(beside if beside.exists() else ROOT, os.W_OK):
        return beside
    cache = os.environ.get("LOCALAPPDATA") or os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(cache, "searchgrove", "environment")


def loopback_only() -> list[str]:
    """A prefix that cuts a command off from the network, where the system allows that."""
    if sys.platform == "linux" and shutil.which("unshare"):
        prefix = ["unshare", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
        if user := os.geteuid():  # root of a namespace of its own for that step, then the user again
            prefix.insert(1, "--map-root-user")
            prefix += ["unshare", f"--map-user={user}", f"--map-group={os.getegid()}"]
        if subprocess.run([*prefix, "true"], capture_output=True).returncode == 0:
            return prefix
    return []


def hand_over(command: list[str]) -> int:
    if sys.platform != "win32":
        os.execvp(command[0], command)
    return subprocess.run(command).returncode


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
