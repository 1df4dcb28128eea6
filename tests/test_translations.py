"""The Romanian catalogue matches the code: nothing is missing, nothing is left over, and placeholders agree."""

import ast
import tomllib
from collections import defaultdict
from functools import cache
from pathlib import Path
from string import Formatter

import searchgrove
from searchgrove.files.formats import FORMATS
from searchgrove.net.exchange import Outcome
from searchgrove.options import Options
from searchgrove.options.declaration import declarations
from searchgrove.options.ese import EseOptions
from searchgrove.translation import read_catalogue
from searchgrove_resources import FOLDER

CATALOGUE = read_catalogue("ro")


@cache
def code():
    """Every syntax node of the application, with its file's name."""
    package = Path(searchgrove.__file__).parent
    trees = {file.relative_to(package): ast.parse(file.read_bytes()) for file in package.rglob("*.py")}
    return [(name.as_posix(), node) for name, tree in trees.items() for node in ast.walk(tree)]


def calls(function):
    return [(file, node) for file, node in code() if isinstance(node, ast.Call) and ast.unparse(node.func) == function]


def literals(node):
    if isinstance(node, ast.IfExp):
        return literals(node.body) + literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) else []


def given_to(function):
    return {text: file for file, call in calls(function) for text in literals(call.args[0])}


def option_texts():
    declared = [*declarations(Options).values(), *declarations(EseOptions).values()]
    return {text: "options" for each in declared for text in (each.title, each.help, *each.choices.values())}


def engine_texts():
    definitions = [tomllib.loads(file.read_text("utf-8")) for file in (FOLDER / "engines").glob("*.toml")]
    texts = (text for each in definitions for text in (each.get("about"), *each.get("statuses", {}).values()))
    return {text: "engines" for text in texts if text and text not in tuple(Outcome)}


def format_texts():
    return {each.about: "formats" for each in FORMATS.values() if each.about}


def trade_texts():
    sectors = tomllib.loads((FOLDER / "ese" / "trades" / "en.toml").read_text("utf-8"))
    return {name: "trades" for sector, trades in sectors.items() for name in (sector, *trades)}


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def test_every_text_is_translated():
    wanted = given_to("tr") | option_texts() | engine_texts() | format_texts() | trade_texts()
    assert len(wanted) > 100
    assert [(file, text) for text, file in wanted.items() if not isinstance(CATALOGUE.get(text), str)] == []


def test_every_count_has_three_forms():
    forms = {(file, text): CATALOGUE.get(text) for text, file in given_to("trn").items()}
    assert [place for place, found in forms.items() if not isinstance(found, list) or len(found) != 3] == []


def test_no_text_is_filled_in_before_it_is_translated():
    made = (ast.JoinedStr, ast.BinOp)
    assert [(file, call.lineno) for file, call in calls("tr") + calls("trn") if isinstance(call.args[0], made)] == []


def test_translations_keep_the_placeholders():
    wrong = []
    for english, translated in CATALOGUE.items():
        if isinstance(translated, str):
            fits = placeholders(translated) == placeholders(english)
        else:  # a singular may spell out its number
            fits = all(placeholders(form) | {"n"} == placeholders(english) | {"n"} for form in translated)
        if not fits:
            wrong.append(english)
    assert wrong == []


def test_no_entry_is_unused():
    """A text may reach `tr` through a table, so any string in the code counts as a use."""
    strings = {node.value for _, node in code() if isinstance(node, ast.Constant)}
    assert sorted(CATALOGUE.keys() - strings - option_texts().keys() - (engine_texts() | trade_texts()).keys()) == []


def test_a_text_has_one_translation():
    found = defaultdict(dict)
    for file in (FOLDER / "translations" / "ro").glob("*.toml"):
        for english, translated in tomllib.loads(file.read_text("utf-8")).items():
            found[english][file.name] = str(translated)
    assert {english: files for english, files in found.items() if len(set(files.values())) > 1} == {}
