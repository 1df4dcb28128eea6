import csv

from searchgrove.cli.main import main

ROWS = """Title,Authors,Year,Journal,Volume,Pages
Plastic in the nests of gulls,Ene D,2015,Coastal Birds,32,17-22
Plastic in the nests of gulls [Review],Ene D,2015,Coast Birds,32,17-22
Plastic in the nests of gulls,Ene D,2015,Coastal Birds,32,480
"""


def test_merges_and_possible_duplicates_are_listed(tmp_path, capfd):
    (path := tmp_path / "a.csv").write_text(ROWS)
    assert main(["cluster", str(path)]) == 0
    assert "possible duplicates: 2" in capfd.readouterr().err
    assert main(["cluster", str(path), "--duplicates"]) == 0
    merged, possible = capfd.readouterr().out.split("Possible duplicates, kept apart: 1")
    assert "[Review]  [a.csv #2]" in merged and "[a.csv #3]" in possible

    assert main(["cluster", str(path), "--duplicates", "-o", str(tmp_path / "b.csv")]) == 0
    rows = csv.DictReader((tmp_path / "b.csv").read_text("utf-8-sig").splitlines())
    assert [(row["kind"], row["pages"]) for row in rows][1:] == [
        ("merged", "17-22"),
        ("possible", "17-22"),
        ("possible", "480"),
    ]
    assert main(["cluster", str(path), "--duplicates", "--format", "ris"]) == 2
