"""The analyst's marks. Each takes the analysis on screen and returns the edited project."""

from collections.abc import Iterable
from dataclasses import replace

from searchgrove.ese.analysis import Analysis
from searchgrove.ese.model import EseError, Form, Page
from searchgrove.ese.project import MarkResolver, Names, Project
from searchgrove.options.ese import MOST_CLUSTERS
from searchgrove.text.cleaning import one_line
from searchgrove.translation import tr


def mark_seed(analysis: Analysis, indices: Iterable[int], domain: str | None) -> Project:
    """Make interfaces seeds, or with None ordinary again. A second domain does not swallow unseeded clusters."""
    project, chosen = analysis.project, set(indices)
    moves = _marked(analysis, project.moves, chosen, None) if domain else project.moves
    seeds, options = _marked(analysis, project.seeds, chosen, domain), project.options
    before, after = ({name.casefold() for name in each.values()} for each in (project.seeds, seeds))
    if options.clusters is None and len(before) < 2 <= len(after) < len(analysis.clusters) <= MOST_CLUSTERS:
        options = replace(options, clusters=len(analysis.clusters))
    return replace(project, seeds=seeds, moves=moves, options=options)


def choose_form(analysis: Analysis, page: Page, form: Form, search: bool) -> Project:
    """Use a form or not. A chosen one joins the page's forms in use, where the method would keep only one."""
    project, others = analysis.project, forms_in_use(analysis, page) if search else set()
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
    project, chosen = analysis.project, set(indices)
    wanted = one_line(label or "").casefold()
    for number, cluster in enumerate(analysis.clusters):
        if cluster.label.casefold() == wanted:
            label = cluster.label
            if not cluster.concept and label not in {*project.seeds.values(), *project.names.values()}:
                # Found names change as pages are added; pinning this one keeps the move's target.
                project = replace(project, names=_pinned(analysis, number, label))
    return replace(project, moves=_marked(analysis, project.moves, chosen, label))


def rename(analysis: Analysis, cluster: int, name: str) -> Project:
    """Rename a cluster. Seeds and moves follow the new name. Giving two clusters one name joins them."""
    project, renamed, name = analysis.project, analysis.clusters[cluster], one_line(name)
    if not name:
        raise EseError(tr("A cluster needs a name."))

    def follow(names: Names) -> Names:
        return {key: name if held.casefold() == renamed.label.casefold() else held for key, held in names.items()}

    project = replace(project, moves=follow(project.moves))
    if path := renamed.concept:
        concepts = (
            replace(each, path=(*path[:-1], name, *each.path[len(path) :])) if each.path[: len(path)] == path else each
            for each in project.concepts
        )
        return replace(project, concepts=tuple(concepts))
    if renamed.label in analysis.seeds.values():
        return replace(project, seeds=follow(project.seeds), names=follow(project.names))
    names = _pinned(analysis, cluster, name)
    for number, other in enumerate(analysis.clusters):
        if (
            other.label.casefold() == name.casefold()
            and not other.concept
            and other.label not in analysis.seeds.values()
        ):
            names = {**_pinned(analysis, number, name), **names}
    return replace(project, names=follow(names))


def _pinned(analysis: Analysis, cluster: int, name: str) -> Names:
    """The project's names, with this one tied to the cluster's most typical member that the method itself put there."""
    members = analysis.clusters[cluster].members
    found = [index for index in members if (placed := analysis.placements[index]) and placed.origin != "corrected"]
    return _marked(analysis, analysis.project.names, set(found[:1]), name)


def _marked(analysis: Analysis, names: Names, indices: set[int], name: str | None) -> Names:
    resolver = MarkResolver(analysis.project, analysis.interfaces)
    others = {key: held for key, held in names.items() if resolver.index(key) not in indices}
    name = one_line(name or "")
    return others | {analysis.interfaces[index].key: name for index in sorted(indices)} if name else others
