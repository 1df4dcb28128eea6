import ast
import os
import re
import shutil
import socket
import subprocess
import sys
import tomllib
import zipfile
from importlib import import_module
from importlib.metadata import packages_distributions
from importlib.util import find_spec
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


@pytest.fixture
def packaging_module(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "packaging")
    return import_module


@pytest.mark.parametrize("arguments", [[], ["a.ris"], ["saved/list"], ["--engines", "bing"], ["--verbose", "a.grove"]])
def test_files_and_the_windows_options_need_qt(packaging_module, arguments):
    assert packaging_module("bootstrap").opens_window(arguments)


@pytest.mark.parametrize("arguments", [["cluster", "a.ris"], ["--verbose", "search", "a"], ["--help"], ["--version"]])
def test_commands_need_no_qt(packaging_module, arguments):
    assert not packaging_module("bootstrap").opens_window(arguments)


@pytest.fixture
def install(tmp_path, monkeypatch, packaging_module):
    """Installs a made-up project with the real pip, from made-up wheels. Only those in `fitting` suit this system."""
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_FIND_LINKS", tmp_path.as_uri())
    monkeypatch.setenv("PIP_TARGET", str(tmp_path / "installed"))
    project = {"dependencies": ["plain>=1", "PySide6_Made_Up>=1"], "optional-dependencies": {"deep": ["neural>=1"]}}

    def run(*fitting, index=""):
        monkeypatch.setenv(*(("PIP_INDEX_URL", index) if index else ("PIP_NO_INDEX", "1")))
        for name in ("plain", "PySide6_Made_Up", "neural"):
            tag = "py3-none-any" if name in fitting else "py3-none-manylinux_9_0_s390x"
            with zipfile.ZipFile(tmp_path / f"{name}-1-{tag}.whl", "w") as wheel:
                wheel.writestr(f"{name}.py", "")
                wheel.writestr(f"{name}-1.dist-info/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n")
                wheel.writestr(f"{name}-1.dist-info/WHEEL", f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n")
                wheel.writestr(f"{name}-1.dist-info/RECORD", "")
        missing = packaging_module("python_libraries").install(sys.executable, project, [])
        return missing, {file.stem for file in (tmp_path / "installed").glob("*.py")}

    return run


def test_without_wheels_for_qt_the_rest_is_installed_and_the_cause_named(install, capsys):
    missing, installed = install("plain", "neural")
    assert (missing.without_wheels, missing.failed, installed) == (["window"], [], {"plain", "neural"})
    message = capsys.readouterr().err
    assert "Qt has no wheels for this system" in message
    assert f"Python 3.{sys.version_info.minor}" in message


def test_without_wheels_for_deep_the_window_is_installed(install, capsys):
    missing, installed = install("plain", "PySide6_Made_Up")
    assert (missing.without_wheels, missing.failed, installed) == (["deep"], [], {"plain", "PySide6_Made_Up"})
    assert "The deep method is not installed" in capsys.readouterr().err


def test_an_index_out_of_reach_is_not_taken_for_a_lack_of_wheels(install, monkeypatch):
    monkeypatch.setenv("PIP_RETRIES", "1")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        missing, _ = install("plain", "PySide6_Made_Up", index=f"http://127.0.0.1:{deaf.getsockname()[1]}")
    assert (missing.without_wheels, missing.failed) == ([], ["deep"])


def test_without_the_command_lines_libraries_the_install_ends_with_their_name(install):
    with pytest.raises(SystemExit, match="No matching distribution found for plain"):
        install()


def test_the_bundle_gets_the_licences_of_what_it_holds(tmp_path, packaging_module):
    sources = [find_spec(name).origin for name in ("PySide6.QtCore", "requests")]
    packaging_module("bundle_licences").write_licences(sources, tmp_path / "licences")
    texts = {file.stem.split()[0]: file.read_text("utf-8") for file in (tmp_path / "licences").iterdir()}
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in texts["LGPL-3.0"]
    assert "GNU GENERAL PUBLIC LICENSE" in texts["GPL-3.0"]
    assert "The Chromium Authors" in texts["Chromium"]
    assert "Kenneth Reitz" in texts["requests"]
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in texts["Python"]
    assert "Princeton University" in texts["WordNet"]
    assert "numpy" not in texts


def test_a_library_without_a_licence_text_stops_the_build(tmp_path, monkeypatch, packaging_module):
    (info := tmp_path / "bare-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: bare\nVersion: 1\nLicense-Expression: MIT\n")
    (info / "RECORD").write_text("bare.py,,\n")
    (tmp_path / "bare.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(SystemExit, match="bare 1 has no licence text"):
        packaging_module("bundle_licences").write_licences([str(tmp_path / "bare.py")], tmp_path / "licences")


def test_qts_notice_is_for_the_series_that_is_installed():
    pinned = next(re.search(r">=([\d.]+)", each)[1] for each in PROJECT["dependencies"] if each.startswith("PySide6"))
    assert f"Shiboken {pinned}\n" in (ROOT / "packaging" / "licences" / "Qt and PySide6.txt").read_text("utf-8")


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
