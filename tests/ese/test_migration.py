"""Release 0.1.0 wrote this project from the sample, and showed the clusters that are expected here."""

from pathlib import Path

import pytest

from searchgrove.ese.analysis import Analyser
from searchgrove.ese.storage import open_project

PROJECT = Path(__file__).parents[1] / "released" / "1bc876a" / "nine-clusters.sgese"
NAMED = {
    "Foto": "aperture emporium-cameras halfprice-photo pixelpeak shutterbox",
    "Flights": "farefinch skylark tailwind wanderdesk",
    "Hotels": "citystay innkeeper wanderdesk",
    "Insurance": "roadwise safeharbour umbrella",
}
MOVED_TO = {"Music: Album, Vinyl": "allegro emporium-music groovecellar pillowmint", "Check later": "crackle"}
OTHERS = [
    "dogeared emporium-books halfprice-reading inkwell",
    "pageandplay",
    "campusreads pageandplay",
    "secondchorus",
]


@pytest.fixture(scope="module")
def clusters():
    analysis = Analyser().analyse(open_project(PROJECT))
    return {
        each.label: " ".join(sorted(Path(analysis.interfaces[index].page.file).stem for index in each.members))
        for each in analysis.clusters
    }


def test_every_cluster_has_the_members_that_it_had(clusters):
    assert sorted(clusters.values()) == sorted([*NAMED.values(), *MOVED_TO.values(), *OTHERS])


def test_the_analysts_names_and_those_of_trades_stay(clusters):
    assert NAMED.items() <= clusters.items()


def test_a_moved_page_is_still_with_the_shops_that_it_was_moved_to(clusters):
    assert MOVED_TO.items() <= clusters.items()
