"""Options of the ESE mode."""

from dataclasses import dataclass

from searchgrove.options.declaration import Declared, option
from searchgrove.options.topics import LANGUAGES

MOST_CLUSTERS = 200


@dataclass(frozen=True, kw_only=True)
class EseOptions(Declared):
    method: str = option(
        "auto",
        "choice",
        "Method",
        "How shops are grouped: auto suits today's pages, wise follows the WISE-Cluster paper.",
        choices={"auto": "Automatic", "wise": "WISE-Cluster"},
    )
    clusters: int | None = option(
        None,
        "integer",
        "Number of clusters",
        "Left unset, there is one for each seeded domain; without seeds, the pages decide.",
        limits=(2, MOST_CLUSTERS),
    )
    language: str = option(
        "auto",
        "choice",
        "Language",
        "The language to read the pages as; auto detects it for each page.",
        choices={"auto": "Detect", **LANGUAGES},
        advanced=True,
    )
    random_seed: int = option(
        0,
        "integer",
        "Random seed",
        "Fixes the genetic search and the folds of cross-validation.",
        limits=(0, 2**31 - 1),
        advanced=True,
    )
