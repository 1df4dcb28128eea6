"""An analysis as JSON, and as tables for CSV and xlsx."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from os import PathLike
from typing import Any

from searchgrove.ese.analysis import Analysis
from searchgrove.ese.model import EseError, Scores
from searchgrove.files.formats import format_of
from searchgrove.files.tables.writing import Row, csv_bytes, xlsx_bytes
from searchgrove.files.writers.json_line import json_line
from searchgrove.store.atomic import write_atomically
from searchgrove.translation import tr

ANALYSIS_FORMATS = ("xlsx", "csv", "json")
_INTERFACE_COLUMNS = (
    "file", "url", "form", "part", "type", "text_only", "cluster", "similarity", "runner_up", "runner_up_similarity",
    "doubtful", "origin", "domain",
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Table:
    title: str
    columns: Sequence[str]
    rows: Sequence[Row]


def export(analysis: Analysis, path: str | PathLike[str]) -> None:
    """Write an analysis in the format that the name's ending asks for."""
    kind = format_of(path)
    if kind not in ANALYSIS_FORMATS:
        raise EseError(tr("The name of an export must end in .csv, .xlsx or .json."))
    write_atomically(path, encoded(kind, analysis_json(analysis), analysis_tables(analysis)))


def encoded(kind: str, document: Any, tables: Sequence[Table]) -> bytes:
    """A file's bytes: JSON holds the document, a workbook all the tables, and CSV the first."""
    if kind == "json":
        return json_line(document)
    if kind == "csv":
        return csv_bytes(tables[0].columns, tables[0].rows)
    return xlsx_bytes({table.title: (table.columns, table.rows) for table in tables})


def analysis_json(analysis: Analysis) -> dict[str, Any]:
    """An analysis as JSON values. A cluster's `members` index `interfaces`; its `files` are their pages, each once."""
    project = analysis.project
    return {
        "method": project.options.method,
        "weights": analysis.weights._asdict(),
        "interfaces": _interfaces(analysis),
        "clusters": [
            asdict(cluster) | {"files": list(dict.fromkeys(analysis.interfaces[i].page.file for i in cluster.members))}
            for cluster in analysis.clusters
        ],
        "doubtful": analysis.doubtful,
        "left_out": [{"file": each.name, "reason": each.reason} for each in analysis.left_out],
        "skipped": [{"page": each.name, "reason": each.reason} for each in project.problems],
        "scores": asdict(analysis.scores) if analysis.scores else None,
        "notes": analysis.notes,
    }


def _interfaces(analysis: Analysis) -> list[dict[str, Any]]:
    doubtful, described = set(analysis.doubtful), []
    for index, (interface, placed) in enumerate(zip(analysis.interfaces, analysis.placements, strict=True)):
        second = placed.runner_up if placed else None
        described.append(
            {
                "file": interface.page.file,
                "url": interface.page.url,
                "form": interface.key.form,
                "part": interface.part,
                "type": interface.type,
                "parent": interface.parent,
                "text_only": interface.text_only and analysis.project.options.method == "auto",
                "cluster": placed and analysis.clusters[placed.cluster].label,
                "similarity": placed and round(placed.similarity, 4),
                "runner_up": None if second is None else analysis.clusters[second].label,
                "runner_up_similarity": placed and round(placed.runner_up_similarity, 4),
                "doubtful": index in doubtful,
                "origin": placed and placed.origin,
                "domain": analysis.labels.get(index),
            }
        )
    return described


def analysis_tables(analysis: Analysis) -> list[Table]:
    described = _interfaces(analysis)
    order = [*(index for cluster in analysis.clusters for index in cluster.members), *analysis.unclustered]
    clusters: list[Row] = [
        [
            each.label,
            len(each.members),
            " / ".join(each.concept),
            "; ".join(each.typical_fields),
            "; ".join(each.typical_terms),
        ]
        for each in analysis.clusters
    ]
    missing = [*analysis.left_out, *analysis.project.problems]
    return [
        Table(
            "Interfaces", _INTERFACE_COLUMNS, [[_cell(described[i][key]) for key in _INTERFACE_COLUMNS] for i in order]
        ),
        Table("Clusters", ("cluster", "size", "concept", "typical_fields", "typical_terms"), clusters),
        *(score_tables(analysis.scores) if analysis.scores else []),
        Table("Left out", ("page", "reason"), [[each.name, each.reason] for each in missing]),
    ]


def score_tables(scores: Scores) -> list[Table]:
    figures = [round(each, 3) for each in (scores.precision, scores.recall, scores.f, scores.ari)]
    confusion: list[Row] = [[domain, *row] for domain, row in zip(scores.domains, scores.confusion, strict=True)]
    return [
        Table("Scores", ("precision", "recall", "f", "ari"), [figures]),
        Table("Confusion", ("domain", *(label or "(none)" for label in scores.clusters)), confusion),
    ]


def _cell(value: str | float | bool | None) -> str | float:
    return "" if value is None else ("yes" if value else "no") if isinstance(value, bool) else value
