#!/usr/bin/env python3
"""Run Searchgrove from this checkout, in an environment that is made on first use.

python3 packaging/bootstrap.py [ARGUMENTS]         the same as `searchgrove [ARGUMENTS]`
python3 packaging/bootstrap.py --deep [ARGUMENTS]  the same, and from now on with the libraries of the deep method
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
from pathlib import Path

import system_libraries

ROOT = Path(__file__).resolve().parent.parent
EXTRAS = {"--deep": {"deep"}, "--test": {"deep", "dev"}, "--prepare": {"deep", "dev"}, "--bundle": {"bundle", "deep"}}


def main(arguments: list[str]) -> int:
    mode = arguments.pop(0) if arguments and arguments[0] in EXTRAS else ""
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__, flush=True)
    # The command line needs none of Qt's libraries, and so no password.
    opens_window = not arguments or Path(arguments[0]).suffix != ""
    if opens_window or mode not in ("", "--deep"):
        system_libraries.provide(for_bundle=mode == "--bundle")
    python = environment(EXTRAS.get(mode, set()))
    if mode == "--prepare":
        return 0
    if mode == "--bundle":
        return hand_over([python, str(ROOT / "packaging" / "bundle.py"), *arguments])
    if mode == "--test":
        os.chdir(ROOT)
        return hand_over([*loopback_only(), python, "-P", "-m", "pytest", *arguments])
    return hand_over([python, "-P", "-m", "searchgrove", *arguments])


def environment(extras: set[str]) -> str:
    """The environment's Python. The record is written last, so an interrupted install is taken up again."""
    folder = environment_folder()
    python = folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    record = folder / "installed.json"
    try:
        installed = json.loads(record.read_bytes())
    except (OSError, ValueError):
        installed = {}
    extras = extras.union(installed.get("extras", []))
    wanted = {
        "base": [str(ROOT), sys.base_prefix, *sys.version_info[:2]],
        "project": hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest(),
        "extras": sorted(extras),
    }
    if installed == wanted and python.exists():
        return str(python)

    print(f"Installing Searchgrove's Python libraries in {folder}. This is done once.", file=sys.stderr)
    if installed.get("base") != wanted["base"] or not python.exists():
        if not importlib.util.find_spec("ensurepip"):  # Debian ships it apart from Python
            system_libraries.install([f"python3.{sys.version_info.minor}-venv"])
        run("make the environment", sys.executable, "-m", "venv", "--clear", str(folder))
    project = f".[{','.join(sorted(extras))}]" if extras else "."
    run(
        "install the libraries", str(python), "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", project
    )
    record.write_text(json.dumps(wanted), "utf-8")
    return str(python)


def environment_folder() -> Path:
    """In the checkout, or in the user's cache where the checkout or its environment is someone else's."""
    beside = ROOT / ".environment"
    if os.access(beside if beside.exists() else ROOT, os.W_OK):
        return beside
    cache = os.environ.get("LOCALAPPDATA") or os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(cache, "searchgrove", "environment")


def run(purpose: str, *command: str) -> None:
    # Standard output is left to Searchgrove, whose JSON may be piped on.
    if subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode:
        sys.exit(f"Could not {purpose}; the cause is above. Run the same command again to retry.")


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
