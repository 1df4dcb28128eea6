"""From clusters to a named tree: keeps the clusters that a reader would recognise, and finds those inside them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from searchgrove.model import ResultList
from searchgrove.text.arrays import Indices, best_first, unit_rows
from searchgrove.text.word_vectors import DIMENSIONS
from searchgrove.topics.branches import Branch, branches_of, joined
from searchgrove.topics.corpus import Corpus
from searchgrove.topics.labels.counting import Level
from searchgrove.topics.labels.naming import LabelWriter, Naming, choose_phrases, numbered_naming
from searchgrove.topics.labels.ranking import Candidate, Labeller, Stems
from searchgrove.topics.methods.memberships import find_subclusters
from searchgrove.topics.methods.space import Clusters

# The fewest results for which a topic is divided, and a subtopic.
_SMALLEST_PARENTS = (12, 160)
# Scores of a group's best label. Below the first, a small group is a scrap; below the second, a large one a catch-all.
_SCRAP, _CATCH_ALL = -1.6, -1.0
_WEAKEST_SUBTOPIC = -2.2
# A cluster that nothing names is a catch-all from this share of the list, and this many results.
_CATCH_ALL_SHARE, _LEAST_TO_DIVIDE = 0.3, 24
# No label excuses a topic with this share of the list, or with the smaller share and this many results.
_NEARLY_ALL, _MOST_OF_A_LONG_LIST, _LONG = 0.9, 0.7, 100
_LARGEST_SCRAP, _MOST_LEFT_OVER = 12, 0.3
_TYPICAL_RESULTS = 3

# For each of several groups, its phrases from the best down.
Ranked = Sequence[Sequence[Candidate]]


class TreeBuilder:
    """Names a list's clusters, revises them by how well they can be named, and divides them."""

    def __init__(self, corpus: Corpus, clusters: Clusters, avoid: Sequence[str] = ()) -> None:
        """No label repeats one in `avoid`."""
        self._corpus, self._clusters, self._avoid = corpus, clusters, avoid
        meanings = unit_rows(clusters.space.meanings[:, :DIMENSIONS])
        self._labeller = Labeller(corpus, meanings, clusters.namesakes)
        self._writer = LabelWriter(self._labeller)
        results = len(corpus.results)
        self._too_many = min(_NEARLY_ALL * results, max(_MOST_OF_A_LONG_LIST * results, _LONG))
        self._avoided = [self._labeller.stems_of(label) for label in avoid]

    def tree(self) -> list[Branch]:
        """The named topics with their subtopics. A number of topics that was asked for is kept."""
        branches = branches_of(self._clusters.weights)
        level, ranked = self._rank(branches)
        if not self._corpus.options.clusters:
            for revise in (self._without_catch_alls, self._with_twins_joined):
                if len(revised := revise(branches, ranked)) != len(branches):
                    branches = sorted(revised, key=lambda each: -len(each.members))
                    level, ranked = self._rank(branches)
        chosen = choose_phrases(ranked, self._avoided)
        kept = range(len(branches)) if self._corpus.options.clusters else self._without_scraps(branches, chosen)
        self._name([branches[i] for i in kept], [chosen[i] for i in kept], [ranked[i] for i in kept])
        # A cluster that could only be given a number is no topic.
        kept = [place for place in kept if branches[place].naming.terms or self._corpus.options.clusters]
        parents = {place: (branches[place], branches[place].naming.stems) for place in kept}
        for smallest in _SMALLEST_PARENTS:
            level, parents = self._divide(level, parents, smallest)
        return [branches[place] for place in kept]

    def name(self, branches: Sequence[Branch]) -> None:
        """Give each branch a naming, as they are."""
        _, ranked = self._rank(branches)
        self._name(branches, choose_phrases(ranked, self._avoided), ranked)

    def _rank(
        self, branches: Sequence[Branch], above: Level | None = None, parents: Indices | None = None
    ) -> tuple[Level, Ranked]:
        level = self._labeller.counter.level_of([branch.members for branch in branches])
        return level, [
            [each for each in candidates if not each.bracketed] if branch.is_aspect else candidates
            for branch, candidates in zip(branches, self._labeller.ranked(level, above, parents), strict=True)
        ]

    def _subclusters(self, branch: Branch) -> list[Branch]:
        weights = find_subclusters(self._clusters.space, self._corpus, branch.members)
        parts = branches_of(weights, branch.members)
        return [replace(part, is_aspect=True) for part in parts if 1 < len(part.members) < len(branch.members)]

    def _without_catch_alls(self, branches: Sequence[Branch], ranked: Ranked) -> list[Branch]:
        """A large cluster that nothing names, or that has nearly everything, gives way to the clusters inside it."""
        results = len(self._corpus.results)
        revised: list[Branch] = []
        for branch, candidates in zip(branches, ranked, strict=True):
            size, unnamed = len(branch.members), not candidates or candidates[0].score < _CATCH_ALL
            is_catch_all = size >= max(_LEAST_TO_DIVIDE, _CATCH_ALL_SHARE * results if unnamed else self._too_many)
            parts = self._subclusters(branch) if is_catch_all else []
            revised += parts if len(parts) > 1 else [branch]
        return revised

    def _with_twins_joined(self, branches: Sequence[Branch], ranked: Ranked) -> list[Branch]:
        """Clusters that one phrase names well are one topic, unless that would hold nearly everything."""
        twins: dict[Stems | int, list[Branch]] = {}
        for place, (branch, candidates) in enumerate(zip(branches, ranked, strict=True)):
            named = candidates and candidates[0].score > _CATCH_ALL
            twins.setdefault(candidates[0].stems if named else place, []).append(branch)
        results = len(self._corpus.results)
        revised = [joined(each, results) for each in twins.values()]
        return revised if all(len(each.members) < self._too_many for each in revised) else list(branches)

    def _without_scraps(self, branches: Sequence[Branch], chosen: Sequence[Candidate | None]) -> list[int]:
        """The places of the branches to keep. Small ones with a poor label go, while few are left over."""
        results = len(self._corpus.results)
        memberships = np.bincount(np.concatenate([[results], *(each.members for each in branches)]))[:-1]
        scores = [best.score if best else -np.inf for best in chosen]
        kept = set(range(len(branches)))
        for place in sorted(kept, key=scores.__getitem__):
            members = branches[place].members
            left_over = np.count_nonzero(memberships == 0) + np.count_nonzero(memberships[members] == 1)
            is_scrap = scores[place] < _SCRAP and len(members) <= max(_LARGEST_SCRAP, results / 200)
            if is_scrap and (left_over <= _MOST_LEFT_OVER * results or not chosen[place]):
                memberships[members] -= 1
                kept.remove(place)
        return sorted(kept)

    def _name(self, branches: Sequence[Branch], chosen: Sequence[Candidate | None], ranked: Ranked) -> None:
        for branch, best, candidates in zip(branches, chosen, ranked, strict=True):
            if best:
                branch.naming = self._writer.name(branch.members, best, candidates)
        for branch, best in zip(branches, chosen, strict=True):
            if not best:
                taken = [*self._avoid, *(each.naming.label for each in branches)]
                branch.naming = self._name_by_typical_results(branch, taken)

    def _name_by_typical_results(self, branch: Branch, taken: Sequence[str]) -> Naming:
        """For a group that shares no phrase: the best phrase of its most typical results, else a number."""
        typical = branch.members[best_first(branch.weights, _TYPICAL_RESULTS)]
        listing = ResultList(self._corpus.query, tuple(self._corpus.results[i] for i in typical))
        corpus = Corpus(listing, self._corpus.options)
        labeller = Labeller(corpus, self._labeller.meanings[typical], namesakes=0, least_results=1)
        group = np.arange(len(typical))
        (ranked,) = labeller.ranked(labeller.counter.level_of([group]))
        (best,) = choose_phrases([ranked], map(labeller.stems_of, taken))
        return (
            replace(LabelWriter(labeller).name(group, best, ranked), stems=frozenset())
            if best
            else numbered_naming(taken)
        )

    def _divide(
        self, above: Level, parents: dict[int, tuple[Branch, Stems]], smallest: int
    ) -> tuple[Level, dict[int, tuple[Branch, Stems]]]:
        """Give subtopics to the branches of one level, and return the next.

        `parents` has the branches by their place in the level, each with the stems that its path already says.
        """
        families = {place: self._subclusters(b) for place, (b, _) in parents.items() if len(b.members) >= smallest}
        parts = [(place, part) for place, family in families.items() for part in family]
        if not parts:
            return above, {}
        level, ranked = self._rank([part for _, part in parts], above, np.array([place for place, _ in parts]))
        children, first = {}, 0
        for place, family in families.items():
            parent, said = parents[place]
            theirs = ranked[first : first + len(family)]
            chosen = choose_phrases(theirs, [said, *self._avoided])
            named = [(i, best) for i, best in enumerate(chosen) if best and best.score > _WEAKEST_SUBTOPIC]
            covered = len({result for i, _ in named for result in family[i].members.tolist()})
            for i, best in named if len(named) > 1 and 2 * covered > len(parent.members) else ():
                family[i].naming = self._writer.name(family[i].members, best, theirs[i], subtopic=True)
                parent.branches.append(family[i])
                children[first + i] = family[i], said | best.stems
            first += len(family)
        return level, children
