from dataclasses import replace

from searchgrove.cli.main import main
from searchgrove.files.saved_search import open_search, save_search
from searchgrove.identity import result_key
from searchgrove.topics.edits.kinds import Rename
from searchgrove.topics.edits.replay import apply_edits
from support.servers import Server, always, engine, made_up


def test_a_rerun_marks_what_is_new_and_keeps_edits_stars_and_a_failed_engines_results(tmp_path, capsys):
    path = str(tmp_path / "jaguar.grove")
    with Server(engine("mwmbl", made_up(18))) as mwmbl, Server(engine("wikipedia", made_up(3))) as wikipedia:
        addresses = [f"--engine-url=mwmbl={mwmbl.url}", f"--engine-url=wikipedia={wikipedia.url}"]
        assert main(["search", "jaguar", "--engines", "mwmbl,wikipedia", "--output", path, *addresses]) == 0
        first = open_search(path)
        edits = (Rename(apply_edits(first.tree, (), first.options).ref((0,)), "Mine"),)
        save_search(path, replace(first, edits=edits, stars=frozenset([result_key(first.tree.results[0])])))

        mwmbl.behaviour, wikipedia.behaviour = engine("mwmbl", made_up(21)), always("", 404)
        assert main(["rerun", path, "--output", path, *addresses]) == 0
    assert "New results: 3 of 24." in capsys.readouterr().err

    assert main(["cluster", path]) == 0
    out = capsys.readouterr().out
    assert (out.count("[new] "), out.count("[starred] "), out.count(", 1 new)")) == (3, 1, 3)
    assert ". Mine (" in out
