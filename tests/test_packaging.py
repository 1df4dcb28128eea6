import ast
import os
import re
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="for Linux")


def distribution(requirement):
    return re.match(r"[\w-]+", requirement)[0].lower().replace("_", "-")


def declared():
    return set(map(distribution, PROJECT["dependencies"] + PROJECT["optional-dependencies"]["deep"]))


def shipped_files():
    return [file for package in ROOT.glob("*/searchgrove*/__init__.py") for file in package.parent.rglob("*.py")]


def imported_libraries():
    nodes = [node for file in shipped_files() for node in ast.walk(ast.parse(file.read_bytes()))]
    modules = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    modules += [node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level]
    names = {module.partition(".")[0] for module in modules if not module.startswith("searchgrove")}
    return names - sys.stdlib_module_names - {"shiboken6"}  # which is part of PySide6


def test_every_imported_library_is_a_dependency():
    providers, names = packages_distributions(), declared()
    missing = [
        each for each in imported_libraries() if names.isdisjoint(map(distribution, providers.get(each, [each])))
    ]
    assert missing == []


def test_every_dependency_has_a_notice():
    notices = (ROOT / "docs" / "notices.md").read_text("utf-8").lower().replace("_", "-")
    spelled = {"beautifulsoup4": "beautiful soup", "pyside6-essentials": "pyside6", "pyside6-webengine": "webengine"}
    assert [name for name in declared() if spelled.get(name, name) not in notices] == []


def test_no_pattern_repeats_a_group_possessively():
    """Debian 12's Python 3.11.2 gets `(?:...)*+` wrong. `(?>(?:...)*)` means the same and works there."""
    possessive = re.compile(r"(?<!\\)\)[*+?]\+")
    assert [file.name for file in shipped_files() if possessive.search(file.read_text("utf-8"))] == []


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


def provide_a_missing_library(programs):
    """With nothing on the path but the given stand-ins."""
    libraries = {"libabsent.so.1": "libabsent1", "libc.so.6": "libc6"}
    code = f"import system_libraries as s; s.LIBRARIES = {libraries}; s.provide()"
    environment = {**os.environ, "PATH": str(programs)}
    command = [sys.executable, "-B", "-c", code]
    return subprocess.run(command, cwd=ROOT / "packaging", env=environment, capture_output=True, text=True, check=True)


@linux_only
def test_without_apt_a_missing_library_is_named(tmp_path):
    done = provide_a_missing_library(tmp_path)
    assert (done.stdout, done.stderr) == ("", "This system lacks libabsent.so.1.\n")


@linux_only
def test_with_apt_a_missing_library_is_installed_under_its_present_name(tmp_path):
    for program in ("env", "true"):
        (tmp_path / program).symlink_to(shutil.which(program))
    script(tmp_path / "sudo", 'exec "$@"')
    script(tmp_path / "apt-cache", 'echo "Package: $2"')
    script(tmp_path / "apt-get", 'echo "$@" >"$0.called"')
    assert "lacks" not in provide_a_missing_library(tmp_path).stderr
    assert (tmp_path / "apt-get.called").read_text().endswith("--no-install-recommends libabsent1t64\n")


@linux_only
def test_the_desktop_entry_is_installed_and_removed(tmp_path):
    bundle, home = tmp_path / "my 100% apps", tmp_path / "home"
    shutil.copytree(ROOT / "packaging" / "linux", bundle / "desktop")
    (bundle / "desktop" / "searchgrove.svg").touch()
    installer = shutil.copy(bundle / "desktop" / "install.sh", bundle)
    environment = {"HOME": str(home), "PATH": os.environ["PATH"]}
    entry, link = home / ".local/share/applications/searchgrove.desktop", home / ".local/bin/searchgrove"

    subprocess.run(["sh", installer], env=environment, check=True)
    assert f'Exec="{tmp_path}/my 100%% apps/searchgrove" %F' in entry.read_text("utf-8").splitlines()
    assert link.readlink() == bundle / "searchgrove"

    subprocess.run(["sh", installer, "--remove"], env=environment, check=True)
    assert not entry.exists()
    assert not link.is_symlink()


@linux_only
def test_the_system_browser_starts_without_the_bundles_libraries(tmp_path):
    script(tmp_path / "xdg-open", 'echo "$1 ${LD_LIBRARY_PATH-none}"')
    launcher = ROOT / "packaging" / "linux" / "xdg-open"
    environment = {"PATH": f"{launcher.parent}:{tmp_path}", "LD_LIBRARY_PATH": "/bundle"}
    done = subprocess.run([launcher, "https://example.org"], env=environment, capture_output=True, text=True)
    assert done.stdout == "https://example.org none\n"
