"""Finding the interfaces that the analyst's marks refer to, after pages, forms or the method have changed."""

from collections.abc import Iterable, Sequence

from searchgrove.ese.model import Concept, Interface, InterfaceKey
from searchgrove.ese.project import Names, Project


class References:
    def __init__(self, project: Project, interfaces: Sequence[Interface]) -> None:
        self._exact = {each.key: index for index, each in enumerate(interfaces)}
        self._main = {each.page.file: index for index, each in reversed(list(enumerate(interfaces)))}
        self._spellings: dict[str, str] = {}
        for names in (project.seeds, project.names, project.moves, project.labels):
            for name in names.values():
                self._spellings.setdefault(name.casefold(), name)

    def index(self, key: InterfaceKey) -> int | None:
        """A mark on a form that is no longer an interface passes to the page's main one."""
        return self._exact.get(key, self._main.get(key.file))

    def spelling(self, name: str) -> str:
        """Names that differ only in letter case are one."""
        return self._spellings.get(name.casefold(), name)

    def resolve(self, names: Names) -> dict[int, str]:
        exact_last = sorted(names, key=self._exact.__contains__)
        found = {index: self.spelling(names[key]) for key in exact_last if (index := self.index(key)) is not None}
        return dict(sorted(found.items()))

    def examples(self, concepts: Iterable[Concept]) -> dict[tuple[str, ...], list[int]]:
        """The concepts that have examples, by path."""
        found = {each.path: {self.index(key) for key in each.examples} for each in concepts}
        return {path: sorted(row for row in rows if row is not None) for path, rows in found.items() if rows - {None}}
