"""The analyst's marks. Each takes the analysis on screen and returns the edited project."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from searchgrove.ese.analysis import Analysis
from searchgrove.ese.clustering.auto import GraphClustering
from searchgrove.ese.clustering.naming import distinct_name
from searchgrove.ese.model import Cluster, EseError, Form, Page, is_other, other_label
from searchgrove.ese.project import MarkResolver, Names, Project
from searchgrove.options.ese import MOST_CLUSTERS
from searchgrove.text.cleaning import one_line
from searchgrove.translation import tr


def keep(analysis: Analysis) -> Project:
    """Keep the clusters as they are: from now on new pages are filed into them, and nothing moves unasked."""
    project = analysis.project
    return project if project.kept or not analysis.found else replace(project, kept=analysis.found)


def mark_seed(analysis: Analysis, indices: Iterable[int], domain: str | None) -> Project:
    """Make interfaces seeds, or with None ordinary again. A second domain does not swallow unseeded clusters."""
    project, chosen = analysis.project, set(indices)
    moves = _marked(analysis, project.moves, chosen, None) if domain else project.moves
    seeds, options = _marked(analysis, project.seeds, chosen, domain), project.options
    before, after = ({name.casefold() for name in each.values()} for each in (project.seeds, seeds))
    count = len(analysis.clusters)
    if options.clusters is None and not project.domains and len(before) < 2 <= len(after) < count <= MOST_CLUSTERS:
        options = replace(options, clusters=count)
    return replace(project, seeds=seeds, moves=moves, options=options)


def choose_form(analysis: Analysis, page: Page, form: Form, search: bool) -> Project:
    """Use a form or not. A chosen one joins the page's forms in use, where the method would keep only one."""
    project, others = keep(analysis), forms_in_use(analysis, page) if search else set()
    for index in others:
        project = project.with_form_choice(page.file, index, True)
    needless = not others and search == form.verdicts[project.options.method].search
    return project.with_form_choice(page.file, form.index, None if needless else search)


def forms_in_use(analysis: Analysis, page: Page) -> set[int]:
    """The forms of a page's interfaces or, for a page that is left out, its search forms."""
    own = [each.form for each in analysis.interfaces if each.page is page]
    forms = own or [form for form in page.forms if analysis.project.verdict(page, form).search]
    return {form.index for form in forms if form}


def set_label(analysis: Analysis, indices: Iterable[int], domain: str | None) -> Project:
    """State the true domain, for scores and tuning."""
    return replace(analysis.project, labels=_marked(analysis, analysis.project.labels, set(indices), domain))


def move(analysis: Analysis, indices: Iterable[int], label: str | None) -> Project:
    """Put interfaces in the cluster with this label, or in a new one. None leaves them to the method again."""
    project, chosen = keep(analysis), set(indices)
    return replace(project, moves=_marked(analysis, project.moves, chosen, label and _spelling(analysis, label)))


def rename(analysis: Analysis, cluster: int, name: str) -> Project:
    """Rename a cluster. Seeds, domains and moves follow the new name. Giving two clusters one name joins them."""
    project, renamed, name = keep(analysis), analysis.clusters[cluster], one_line(name)
    if not name:
        raise EseError(tr("A cluster needs a name."))
    if name.casefold() != renamed.label.casefold():
        name = _spelling(analysis, name)

    def renaming(held: str) -> str:
        return name if (is_other(held) if renamed.other else held.casefold() == renamed.label.casefold()) else held

    def follow(names: Names) -> Names:
        return {key: renaming(held) for key, held in names.items()}

    colours = {renaming(label): colour for label, colour in project.colours.items()} | dict(project.colours)
    project = replace(project, moves=follow(project.moves), colours=colours)
    if path := renamed.concept:
        concepts = (
            replace(each, path=(*path[:-1], name, *each.path[len(path) :])) if each.path[: len(path)] == path else each
            for each in project.concepts
        )
        return replace(project, concepts=tuple(concepts))
    project = replace(project, seeds=follow(project.seeds), kept=follow(project.kept))
    return project.with_domains(map(renaming, project.domains))


def can_split(cluster: Cluster) -> bool:
    """Whether it has members to part. The parts of a concept's cluster would only be merged again."""
    return len(cluster.members) > 1 and not cluster.concept


def split(analysis: Analysis, cluster: int) -> Project:
    """Part a cluster in two. The part with its seeds, else the larger, keeps the name, unless that was a found one."""
    whole, project, clusterer = analysis.clusters[cluster], keep(analysis), analysis.clusterer
    if clusterer is None or not can_split(whole):
        raise EseError(tr("This cluster cannot be split."))
    members = np.array(sorted(whole.members))
    halves = GraphClustering(analysis.similarity[np.ix_(members, members)]).without_seeds(2)
    parts = [members[halves == half].tolist() for half in (0, 1)]
    leaving, staying = sorted(parts, key=lambda part: (len(analysis.seeds.keys() & part), len(part)))
    leaving = [index for index in leaving if index not in analysis.seeds]
    if not leaving:
        raise EseError(tr("This cluster cannot be split."))
    taken = [*(each.label for each in analysis.clusters), *project.domains, other_label()]
    leaving_name, staying_name = (each.label for each in clusterer.namer.describe([leaving, staying]))
    leaving_name = distinct_name(leaving_name, taken)
    was_found = whole.label == clusterer.namer.describe([whole.members])[0].label
    if was_found and whole.label not in {*analysis.seeds.values(), *project.domains, staying_name}:
        project = rename(analysis, cluster, distinct_name(staying_name, [*taken, leaving_name]))
    return replace(
        project,
        kept=_marked(analysis, project.kept, set(leaving), leaving_name),
        moves=_marked(analysis, project.moves, set(leaving), None),
    )


def _spelling(analysis: Analysis, name: str) -> str:
    """A name as the cluster that has it spells it."""
    wanted = one_line(name).casefold()
    return next((each.label for each in analysis.clusters if each.label.casefold() == wanted), name)


def _marked(analysis: Analysis, names: Names, indices: set[int], name: str | None) -> Names:
    resolver = MarkResolver(analysis.project, analysis.interfaces)
    others = {key: held for key, held in names.items() if resolver.index(key) not in indices}
    name = one_line(name or "")
    return others | {analysis.interfaces[index].key: name for index in sorted(indices)} if name else others
