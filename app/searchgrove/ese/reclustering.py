"""Clustering a project anew after its clusters were kept, with a list of what that would move."""

from collections import Counter
from dataclasses import dataclass, replace

from searchgrove.ese.analysis import Analyser, Analysis
from searchgrove.ese.clustering.naming import distinct_name
from searchgrove.ese.model import Cancelled, Interface, Progress, ignore_progress, never
from searchgrove.ese.project import Names, Project

# A new cluster inherits a name if at least this share of its members had it, and of those that had it are in it.
_OF_NEW, _OF_OLD = 0.5, 1 / 3


@dataclass(frozen=True, slots=True)
class Reassignment:
    """An interface that changes clusters, by their labels. An empty one stands for no cluster."""

    interface: Interface
    source: str
    target: str


@dataclass(frozen=True, slots=True)
class Reclustering:
    project: Project
    moves: tuple[Reassignment, ...]

    def applied_to(self, project: Project) -> Project:
        return replace(project, kept=self.project.kept, colours=self.project.colours)


def cluster_anew(
    before: Analysis,
    analyser: Analyser | None = None,
    *,
    progress: Progress = ignore_progress,
    cancelled: Cancelled = never,
) -> Reclustering:
    """Cluster afresh. Seeds and the analyst's moves hold, and a name stays with the bulk of the shops that had it."""
    analyser, project = analyser or Analyser(), before.project
    found = analyser.analyse(replace(project, kept={}), progress=progress, cancelled=cancelled).found
    names = _inherited_names(before.found, found, {*project.seeds.values(), *project.domains, ""})
    after = analyser.analyse(replace(project, kept={key: names[name] for key, name in found.items()}))
    labels = zip(before.interfaces, before.cluster_labels, after.cluster_labels, strict=True)
    return Reclustering(after.project, tuple(Reassignment(*each) for each in labels if each[1] != each[2]))


def _inherited_names(old: Names, new: Names, given: set[str]) -> dict[str, str]:
    """The name for each new cluster, by its found one. The `given` names of domains are not passed on."""
    fixed = {name.casefold() for name in given}
    names = {name: name for name in new.values() if name.casefold() in fixed}
    pairs = Counter((old[key], name) for key, name in new.items() if key in old)
    old_sizes, new_sizes = Counter(old.values()), Counter(new.values())
    for (was, now), shared in pairs.most_common():
        is_free = now not in names and was.casefold() not in fixed and was not in names.values()
        if is_free and shared >= max(_OF_NEW * new_sizes[now], _OF_OLD * old_sizes[was]):
            names[now] = was
    for name in new_sizes:
        if name not in names:
            names[name] = distinct_name(name, names.values())
    return names
