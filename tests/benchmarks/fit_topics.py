"""Fit the numbers in topics/fitted.py and cross-validate them by query. Needs scipy and the deep extra.

usage: python tests/benchmarks/fit_topics.py FOLDER      (of labelled lists: see topic_measures.py)
"""

import sys
from dataclasses import replace
from unittest.mock import patch

import numpy as np
from scipy.optimize import minimize
from searchgrove.topics.labels.scoring import Labeller
from searchgrove.topics.methods.salience import CLUES, gather_evidence
from topic_measures import averages, measure, read_lists

from searchgrove import Member, Options, Topic
from searchgrove.topics.clustering import in_order, topics_of
from searchgrove.topics.corpus import Corpus
from searchgrove.topics.labels.phrase_traits import TRAITS
from searchgrove.topics.methods import auto, fitted

FOLDS = 3
POPULATION = 40
# Where the search for each number starts, and how widely.
SALIENCE = {
    "count": 0.6, "title": 0.4, "share": 0.2, "single": -0.5,
    "short": -0.2, "boilerplate": -0.7, "vague": -0.6, "sites": 0.7,
}  # fmt: skip
QUICK = {
    **{clue: (start, 0.08 if clue == "share" else 0.2) for clue, start in SALIENCE.items()},
    "meaning_salience": (0.6, 0.15),
    "meaning_weight": (0.22, 0.05),
    "meaning_centring": (0.5, 0.12),
    "cut": (0.225, 0.02),
    "size_power": (0.6, 0.12),
}
DEEP = {
    "sentence_weight": (0.6, 0.15),
    "sentence_centring": (0.5, 0.1),
    "cut": (0.29, 0.02),
    "size_power": (0.6, 0.12),
}
# The measure of naming cannot see whether a label reads well or tells a topic from its siblings.
LABEL_BOUNDS = {"precision": (0.4, None), "cut_off": (None, -0.3), "vague": (None, -1.5), "no_noun": (None, -2)}


class Case:
    def __init__(self, labelled):
        self.labelled = labelled
        self.corpus = Corpus(labelled.listing, Options())
        self.evidence = gather_evidence(self.corpus)
        self.sentences = auto.sentences_of(self.corpus)

    def clusters(self, fit):
        sentences = self.sentences if fit.sentence_weight else None
        return in_order(auto.cluster_with(self.corpus, self.evidence, fit, sentences))

    def figures(self, fit):
        return measure(self.labelled, topics_of(self.corpus, self.clusters(fit)))

    def unlabelled_figures(self, fit):
        columns = self.clusters(fit).weights.T.tolist()
        members = [tuple(Member(i, weight) for i, weight in enumerate(column) if weight) for column in columns]
        return measure(self.labelled, [Topic("", "", each) for each in members])


def search(cases, base, ranges, generations, found_weight):
    """Move to the mean of the best random variants. Averaging them keeps the fit from following a lucky one."""

    def fit_of(numbers):
        values = dict(zip(ranges, numbers.round(3).tolist(), strict=True))
        return replace(base, salience={clue: values.pop(clue, base.salience[clue]) for clue in CLUES}, **values)

    def worth(numbers):
        figures = averages([case.unlabelled_figures(fit_of(numbers)) for case in cases])
        return figures["ari"] + found_weight * figures["found"]

    random = np.random.default_rng(0)
    centre, spread = np.array(list(ranges.values())).T
    for _ in range(generations):
        steps = random.normal(size=(POPULATION // 2, len(centre))) * spread
        variants = sorted([*(centre + steps), *(centre - steps)], key=worth)
        centre = np.mean(variants[-POPULATION // 3 :], axis=0)
    return fit_of(centre)


def fit_labels(cases, fit):
    """The weights under which a topic's likeliest phrases are in the description of the subject it matches."""
    topics = []
    for case in cases:
        labeller, members = Labeller(case.corpus), case.clusters(fit).weights > 0
        candidates = labeller.traits.candidates(members, 2)
        for group, theirs in enumerate(members.T):
            own = candidates.group == group
            subjects = case.labelled.matched_by(set(np.flatnonzero(theirs).tolist()))
            labels = [labeller.spell(phrase, theirs) for phrase in candidates.phrase[own]] if subjects else []
            right = np.array([max(case.labelled.naming_share(label, each) for each in subjects) for label in labels])
            if right.any():
                topics.append((candidates.traits[:, own].astype(float), right**0.3))

    def loss(weights):
        odds = [(np.exp(weights @ traits), right) for traits, right in topics]
        return 0.002 * weights @ weights - np.mean([np.log(each @ right / each.sum()) for each, right in odds])

    best = minimize(loss, np.zeros(len(TRAITS)), bounds=[LABEL_BOUNDS.get(trait, (None, None)) for trait in TRAITS])
    return dict(zip(TRAITS, best.x.round(2).tolist(), strict=True))


def fit_all(cases):
    quick = search(cases, fitted.AUTO, QUICK, generations=3, found_weight=1.5)
    return {"auto": quick, "deep": search(cases, quick, DEEP, generations=2, found_weight=0.8)}, fit_labels(
        cases, quick
    )


def main(folder):
    cases = [Case(labelled) for labelled in read_lists(folder)]
    rows = {"auto": [], "deep": []}
    for fold in range(FOLDS):
        fits, labels = fit_all([case for number, case in enumerate(cases) if number % FOLDS != fold])
        with patch.dict(fitted.LABEL_WEIGHTS, labels):
            for method, fit in fits.items():
                rows[method] += [case.figures(fit) for case in cases[fold::FOLDS]]
    for method, figures in rows.items():
        print(f"{method}, cross-validated:", averages(figures), flush=True)
    print("Fitted to all lists:", *fit_all(cases), sep="\n")


if __name__ == "__main__":
    main(sys.argv[1])
