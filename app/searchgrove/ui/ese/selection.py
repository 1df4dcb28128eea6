"""What the analyst has chosen in the tree, named so that it outlasts a new analysis."""

from collections.abc import Iterable
from dataclasses import dataclass

from searchgrove.ese.analysis import Analysis
from searchgrove.ese.model import InterfaceKey


@dataclass(frozen=True, slots=True)
class Selection:
    """A page that was left out has a key with its file alone. `cluster` is a label."""

    keys: tuple[InterfaceKey, ...] = ()
    cluster: str = ""

    def indices(self, analysis: Analysis) -> list[int]:
        """The chosen interfaces, or the chosen cluster's members."""
        number = self.cluster_number(analysis)
        return indices_of(analysis, self.keys) if number is None else list(analysis.clusters[number].members)

    def cluster_number(self, analysis: Analysis) -> int | None:
        return next((number for number, each in enumerate(analysis.clusters) if each.label == self.cluster), None)


def indices_of(analysis: Analysis, keys: Iterable[InterfaceKey]) -> list[int]:
    known = {each.key: index for index, each in enumerate(analysis.interfaces)}
    return [known[key] for key in keys if key in known]
