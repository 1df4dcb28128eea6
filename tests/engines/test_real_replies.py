"""Real replies, where they lie beside the checkout."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from searchgrove.engines.catalogue import built_in
from searchgrove.engines.opensearch import read_description
from searchgrove.engines.replies.reply_reader import read_reply
from searchgrove.engines.replies.saved_replies import read_saved_reply
from searchgrove.engines.templates import real_address
from searchgrove.net.exchange import Reply
from searchgrove.options import Options

FOLDER = Path(__file__).parents[3] / "shared" / "data" / "replies"
CASES = json.loads((FOLDER / "manifest.json").read_bytes()) if FOLDER.is_dir() else []


def each(wanted):
    return pytest.mark.parametrize("case", [case for case in CASES if wanted(case)], ids=lambda case: case["file"])


def read(case, **changes):
    definition = replace(built_in()[case["engine"]], **changes)
    return read_reply(
        definition, Reply(real_address(definition, Options()), (FOLDER / case["file"]).read_text("utf-8"))
    )


@each(lambda case: "records" in case)
def test_outcome_and_count(case):
    reading = read(case)
    assert (reading.outcome, len(reading.results)) == (case["kind"].replace("captcha", "challenge"), case["records"])


@each(lambda case: case.get("records"))
def test_a_saved_reply_is_recognised_and_flagged_only_if_unrelated(case):
    found = read_saved_reply((FOLDER / case["file"]).read_text("utf-8"))
    assert (found.engine, found.results[0].title) == (case["engine"], case["first"][0]["title"])
    assert bool(found.notes) == ("unrelated" in case["note"])


@each(lambda case: case.get("records") and case["file"].endswith(".html"))
def test_the_general_reader_finds_the_same_results(case):
    known, guessed = (
        {(r.url, r.title) for r in reading.results} for reading in (read(case), read(case, items=".gone"))
    )
    assert len(known & guessed) >= 0.9 * len(known)


@each(lambda case: case["kind"] == "description")
def test_descriptions(case):
    assert read_description((FOLDER / case["file"]).read_text("utf-8")).address.endswith("/?q={query}")
