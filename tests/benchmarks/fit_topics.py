"""Fit the numbers in topics/methods/fitted.py and cross-validate them by list. Needs torch and the sentence model.

usage: python tests/benchmarks/fit_topics.py FOLDER...      (of labelled lists: see topic_measures.py)

The clues' weights are fitted by gradient descent, and the few numbers of the grouping by a random search that starts
from their present values.
"""

import sys
from unittest.mock import patch

import numpy as np
import torch
from topic_measures import averages, measure, read_lists
from torch.nn.functional import normalize

from searchgrove import Options
from searchgrove.topics import hierarchy
from searchgrove.topics.corpus import Corpus
from searchgrove.topics.methods import auto, deep, fitted
from searchgrove.topics.methods.clues import gather_clues

FOLDS, STEPS, DECAY, VARIANTS = 3, 250, 0.004, 16
# Pairs of results are compared in lists up to this length.
LONGEST = 400
# A loss over nearest neighbours cannot see that a name's commonest sense must stay whole, and site names apart.
NAMESAKE_OFFSETS = {"share": 0.15, "count": 0.3, "boilerplate": -0.8, "vague": -0.5}
# How widely each number is searched, as a share of its value.
SPREADS = {"meanings": 0.2, "cut": 0.15, "size_bonus": 0.2, "join": 0.08, "delta": 0.1}
DEEP_SPREADS = SPREADS | {"sentences": 0.25}


class Case:
    def __init__(self, labelled):
        self.labelled, self.corpus = labelled, Corpus(labelled.listing, Options())
        self.clues = gather_clues(self.corpus)
        self.sentences = deep.sentences_of(self.corpus)
        clues, present = self.clues, self.clues.present
        self.blend = torch.tensor([clues.namesakes, 1 - clues.namesakes - clues.abstracts, clues.abstracts]).float()
        self.names = [*clues.of_cells, *clues.of_stems]
        by_cell = [*clues.of_cells.values(), *(each[present.column] for each in clues.of_stems.values())]
        self.values, self.cells = (
            torch.tensor(np.array(by_cell)),
            (torch.tensor(present.row), torch.tensor(present.column)),
        )
        self.rarity = torch.tensor(
            np.log((present.shape[0] + 1) / present.document_frequencies()[present.column])
        ).float()

    def figures(self, fit):
        clusters = auto.cluster_with(self.corpus, self.clues, fit, self.sentences if "sentences" in fit else None)
        return measure(self.labelled, [each.topic(self.corpus) for each in auto.build_tree(self.corpus, clusters, ())])

    def loss(self, weights, settings):
        """Neighbourhood component analysis: each result should find its nearest neighbours in its own subject."""
        term, meaning = (torch.einsum("k,kpc->pc", self.blend, weights) @ self.values).exp()
        mixture, sharpness = self.blend @ settings
        empty = torch.zeros(self.clues.present.shape)
        terms = normalize(empty.index_put(self.cells, term * self.rarity))
        meanings = normalize(empty.index_put(self.cells, meaning) @ torch.tensor(self.corpus.stem_vectors))
        judged = list(self.labelled.judged)
        terms, meanings = terms[judged], normalize(meanings - meanings.mean(0))[judged]
        alike = torch.lerp(terms @ terms.T, meanings @ meanings.T, mixture.sigmoid())
        subjects = np.array([each[0] for each in self.labelled.judged.values()])
        others = ~torch.eye(len(judged), dtype=torch.bool)
        same = torch.tensor(subjects[:, None] == subjects) & others
        chances = (alike / alike[others].std() * sharpness.exp()).masked_fill(~others, -1e9).softmax(1)
        return -((chances * same).sum(1)[same.any(1)] + 0.02).log().mean().nan_to_num()


def fit_clues(cases):
    """The weights of each clue, for terms and for meanings, in each kind of list."""
    names, random = cases[0].names, np.random.default_rng(0)
    usable = [case for case in cases if len(case.labelled.judged) > 3 and len(case.corpus.results) < LONGEST]
    kinds = [[case for case in usable if case.blend.argmax() == kind] for kind in (0, 0, 0, 1, 1, 2)]
    # Abstracts are few, so their weights are those of entries, plus a difference.
    free, settings = torch.zeros(3, 2, len(names), requires_grad=True), torch.zeros(3, 2, requires_grad=True)
    tie = torch.tensor([[1.0, 0, 0], [0, 1, 0], [0, 1, 1]])
    optimiser = torch.optim.Adam([free, settings])
    for step in range(STEPS):
        optimiser.param_groups[0]["lr"] = 0.06 * (1 - step / STEPS)
        optimiser.zero_grad()
        weights = torch.einsum("kj,jpc->kpc", tie, free)
        loss = sum(kind[random.integers(len(kind))].loss(weights, settings) for kind in kinds) / 3
        (loss + DECAY * free.square().sum()).backward()
        optimiser.step()
    weights = weights.detach().double()
    weights[0] += torch.tensor([NAMESAKE_OFFSETS.get(name, 0) for name in names])
    return {
        f"{part} {name}": tuple(weights[:, p, c].round(decimals=2).tolist())
        for p, part in enumerate(("term", "meaning"))
        for c, name in enumerate(names)
    }


def search(cases, fit, spreads):
    """For namesakes and for the rest, move to the mean of the best random variants, so as not to follow a lucky one."""
    random = np.random.default_rng(0)
    for columns in ((1, 0, 0), (0, 1, 1)):
        theirs = [case for case in cases if columns[case.blend.argmax()]]

        def varied(steps, fit=fit, columns=columns):
            scaled = {
                name: fit[name] * np.exp(step * np.array(columns)) for name, step in zip(spreads, steps, strict=True)
            }
            return fit | {name: tuple(values.round(2).tolist()) for name, values in scaled.items()}

        def worth(steps, theirs=theirs, varied=varied):
            figures = averages([case.figures(varied(steps)) for case in theirs])
            excess = 0.02 * max(figures["topics"] - 13.5, 0) + max(figures["other"] - 0.12, 0)
            return 2 * figures["ari"] + figures["found"] + figures["named"] - 3 * excess

        steps = random.normal(size=(VARIANTS // 2, len(spreads))) * list(spreads.values())
        fit = varied(np.mean(sorted([*steps, *-steps], key=worth)[-VARIANTS // 3 :], axis=0))
    return fit


def fit_all(cases):
    clues = fit_clues(cases)
    return {
        "auto": search(cases, fitted.AUTO | clues, SPREADS),
        "deep": search(cases, fitted.DEEP | clues, DEEP_SPREADS),
    }


def main(folders):
    torch.set_num_threads(1)
    cases = [(folder, Case(labelled)) for folder in folders for labelled in read_lists(folder)]
    rows = {(method, folder): [] for method in ("auto", "deep") for folder in folders}
    for fold in range(FOLDS):
        for method, fit in fit_all([case for place, (_, case) in enumerate(cases) if place % FOLDS != fold]).items():
            for folder, case in cases[fold::FOLDS]:
                rows[method, folder].append(case.figures(fit))
    for (method, folder), figures in rows.items():
        print(f"{method} on {folder}, cross-validated:", averages(figures), flush=True)
    print("Fitted to all lists:", *fit_all([case for _, case in cases]).items(), sep="\n")


if __name__ == "__main__":
    # Only top-level topics are scored.
    with patch.object(hierarchy, "_SMALLEST_PARENTS", ()):
        main(sys.argv[1:])
