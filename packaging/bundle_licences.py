"""Gathering the licences of all that goes into the bundle: one text file for each library."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from searchgrove_resources import FOLDER

# The texts that wheels should carry and do not.
TEXTS = Path(__file__).resolve().parent / "licences"
_QT = re.compile("pyside6|shiboken6", re.IGNORECASE)
_LICENCE_FILE = re.compile(r"(?:licen[cs]e|copying|notice|thirdpartynotices)(?!.*\.pyc?$)", re.IGNORECASE)
_DEBIAN_COMMON = re.compile(r"/usr/share/common-licenses/[\w.-]*\w")


def write_licences(sources: Iterable[str], folder: Path) -> None:
    """Fill `folder` with the licences that cover `sources`, the files that the bundle is made from.

    A Python library with no licence text stops the build.
    """
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(FOLDER / "licences", folder)
    unclaimed = {Path(source).resolve() for source in sources}
    texts = {f"Python {platform.python_version()}": _joined([_python_licence()])}
    for library in metadata.distributions():
        files = {Path(str(file.locate())).resolve() for file in library.files or ()}
        if unclaimed.isdisjoint(files) or library.name == "searchgrove":
            continue
        unclaimed -= files
        if _QT.match(library.name):
            shutil.copytree(TEXTS, folder, dirs_exist_ok=True)
        else:
            texts[f"{library.name} {library.version}"] = _library_licence(library)
    for file in unclaimed:
        if sys.platform == "linux" and re.match(r"lib(?!python).*\.so", file.name):
            texts |= _system_licence(file)
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text, "utf-8")


def _python_licence() -> Path:
    return Path(sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib"), "LICENSE.txt")


def _library_licence(library: metadata.Distribution) -> str:
    files = [
        Path(str(file.locate()))
        for file in library.files or ()
        if _LICENCE_FILE.match(file.name) or (file.parts[0].endswith(".dist-info") and "licenses" in file.parts)
    ]
    if files:
        return _joined(files)
    # Apache's text is the same for all who use it, where MIT's and BSD's name the holder.
    declared = [value for key in ("License-Expression", "Classifier") for value in library.metadata.get_all(key, [])]
    if {"Apache-2.0", "License :: OSI Approved :: Apache Software License"}.isdisjoint(declared):
        sys.exit(f"{library.name} {library.version} has no licence text, so it cannot be passed on in the bundle.")
    return (FOLDER / "licences" / "Apache-2.0.txt").read_text("utf-8")


def _system_licence(library: Path) -> dict[str, str]:
    """Find the licence of a shared library of the building system, by the name of its package."""
    if shutil.which("dpkg-query"):
        # Debian may list a file under /lib that is really in /usr/lib.
        owners = _output("dpkg-query", "--search", f"*/{library.parent.name}/{library.name}")
        package = owners.partition(":")[0]
        if owners and (notice := Path("/usr/share/doc", package, "copyright")).is_file():
            cited = map(Path, sorted(set(_DEBIAN_COMMON.findall(notice.read_text("utf-8", "replace")))))
            source = _output("dpkg-query", "--show", "--showformat=${source:Package} ${source:Version}\n", package)
            heading = f"Used unchanged. Its source is the distribution's package {source.splitlines()[0]}.\n\n"
            return {package: heading + _joined([notice, *filter(Path.is_file, cited)])}
    elif shutil.which("rpm") and (files := _output("rpm", "--query", "--licensefiles", "--file", str(library))):
        package = _output("rpm", "--query", "--queryformat=%{NAME}", "--file", str(library))
        if present := [file for file in map(Path, files.splitlines()) if file.is_file()]:
            return {package: _joined(present)}
    print(f"No licence was found for {library}. Add it before you pass the bundle on.", file=sys.stderr)
    return {}


def _output(*command: str) -> str:
    done = subprocess.run(command, capture_output=True, text=True)
    return "" if done.returncode else done.stdout


def _joined(files: Iterable[Path]) -> str:
    return "\n\n".join(f"==== {file.name} ====\n\n{file.read_text('utf-8', 'replace')}" for file in files)
