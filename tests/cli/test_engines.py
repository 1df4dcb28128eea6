import json

from searchgrove.cli.main import main
from searchgrove.engines.catalogue import built_in
from support.servers import Server, always, challenge_page, engine, made_up


def test_every_engine_is_listed_with_what_it_takes_and_needs(capsys):
    assert main(["engines", "--format", "json"]) == 0
    rows = {row["engine"]: row for row in map(json.loads, capsys.readouterr().out.splitlines())}
    assert list(rows) == list(built_in())
    assert (rows["wikipedia"]["takes"], rows["brave_api"]["needs"]) == (["language"], "a key")


def test_check_says_which_engines_work(capsys):
    with Server(engine("yahoo", made_up(30))) as yahoo, Server(always(challenge_page())) as bing:
        urls = [f"--engine-url=yahoo={yahoo.url}", f"--engine-url=bing={bing.url}"]
        assert main(["engines", "check", "yahoo", "bing", "--query", "jaguar", *urls]) == 0
        lines = [line.split() for line in capsys.readouterr().out.splitlines()]
        assert main(["engines", "check", "bing", *urls]) == 1
    assert lines[1:] == [["yahoo", "results", "7"], ["bing", "challenge", "0"]]


def test_a_shown_definition_can_be_mended_and_put_in_place(capsys, scratch_home):
    main(["engines", "show", "yahoo"])
    (scratch_home / "engines").mkdir()
    (scratch_home / "engines" / "yahoo.toml").write_text(capsys.readouterr().out.replace("div.algo-sr", "div.new"))
    main(["engines", "show", "yahoo"])
    assert "div.new" in capsys.readouterr().out
