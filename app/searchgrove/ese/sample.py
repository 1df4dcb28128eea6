"""The bundled sample: made-up shops that show all six interface types."""

import searchgrove_resources
from searchgrove.ese.loading import add_pages, import_seeds
from searchgrove.ese.project import Project
from searchgrove.ese.sources import list_sources

FOLDER = searchgrove_resources.FOLDER / "ese" / "sample"


def sample_project() -> Project:
    """The pages with their known domains, and one seed for each domain."""
    return import_seeds(add_pages(Project(), list_sources([FOLDER / "pages.csv"])), FOLDER / "seeds.csv")
