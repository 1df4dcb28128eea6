"""Fit the network in topics/labels/network.py to ratings of labels, and cross-validate it by list. Needs torch.

usage: python tests/benchmarks/fit_labels.py RATINGS.jsonl [--write]

Each line is a list with its rated groups:

    {"name": "...", "query": "...", "results": [[title, url, snippet], ...],
     "groups": [{"members": [0, 4], "parent": null, "shown": ["Cars", "Coventry"], "good": ["Cars"], "subjects": []}]}

`parent` is the place of a subtopic's parent among the groups. `shown` are the labels that were rated, and `good` the
good ones, best first. `subjects` describe the subjects, assigned by people, that the group matches. Lists of one name
stay in one fold.
"""

import json
import sys
from pathlib import Path
from zlib import crc32

import numpy as np
import torch
from topic_measures import names
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.nn.utils.rnn import pad_sequence

from searchgrove import Options, Result, ResultList
from searchgrove.text.arrays import unit_rows
from searchgrove.topics.corpus import Corpus
from searchgrove.topics.labels import network
from searchgrove.topics.labels.ranking import Labeller
from searchgrove.topics.labels.spelling import Speller
from searchgrove.topics.methods.auto import as_clusters

FOLDS, NETWORKS, UNITS, STEPS, DECAY = 3, 4, 12, 150, 0.008
# A candidate's rank is its place among the good labels from 1, or one of these.
BAD, UNRATED, PADDING = 0, -1, -2
# The parts of the loss, beside whether each label is good: the order of the good ones, and naming people's subjects.
ORDER, NAMING = 0.15, 0.06


def plain(label):
    return label.lower().replace("s)", ")").rstrip("s")


def examples(rated):
    """For each rated group of a list: its candidates' traits by name, their ranks, and which name a subject."""
    corpus = Corpus(ResultList(rated["query"], tuple(Result(*each) for each in rated["results"])), Options())
    clusters = as_clusters(corpus, None)
    labeller = Labeller(corpus, unit_rows(clusters.space.meanings), clusters.namesakes)
    speller, above = Speller(corpus, labeller.phrases), None
    for subtopics in (False, True):
        groups = [group for group in rated["groups"] if (group["parent"] is not None) == subtopics]
        groups.sort(key=lambda group: group["parent"] if subtopics else 0)
        level = labeller.counter.level_of([np.array(group["members"]) for group in groups])
        parents = np.array([group["parent"] for group in groups], int) if subtopics else None
        shortlist, above = labeller.shortlist(level, above, parents), level
        for place, group in enumerate(groups):
            own, members = shortlist.group == place, np.isin(range(len(corpus.results)), group["members"])
            pairs = zip(shortlist.phrase[own], shortlist.traits["bracketed"][own], strict=True)
            labels = [plain(speller.spell(phrase, members, as_kind=bracketed)) for phrase, bracketed in pairs]
            ranks = dict.fromkeys(map(plain, group["shown"]), BAD)
            ranks |= {plain(label): rank for rank, label in enumerate(group["good"], 1)}
            if ranks.keys() & labels:
                yield (
                    {name: values[own] for name, values in shortlist.traits.items()},
                    [ranks.get(label, UNRATED) for label in labels],
                    [any(names(label, each, rated["query"]) for each in group["subjects"]) for label in labels],
                    crc32(rated["name"].encode()) % FOLDS,
                    # Lists on one subject are the fewer in the ratings, and the commoner in use.
                    # Large groups are read first.
                    (1.7 - 0.7 * clusters.namesakes) * (len(group["members"]) / 10) ** 0.45,
                )


def scores_of(parameters, traits):
    weights, biases, outputs = parameters
    units = traits @ weights + biases
    return units[..., 0] + units[..., 1:].relu() @ outputs


def fit(*data):
    """The mean of several networks, as one: a single network's choices change with its random start."""
    weights, biases, outputs = zip(*(fit_one(seed, *data) for seed in range(NETWORKS)), strict=True)

    def joined(parts):
        return torch.cat([sum(part[..., :1] for part in parts) / NETWORKS, *(part[..., 1:] for part in parts)], -1)

    return joined(weights), joined(biases), torch.cat(outputs) / NETWORKS


def fit_one(seed, traits, ranks, naming, importance):
    """Each tensor is groups by candidates, but the last, which is by groups."""
    torch.manual_seed(seed)
    parameters = [torch.randn(traits.shape[2], 1 + UNITS) * 0.15, torch.zeros(1 + UNITS), torch.randn(UNITS) * 0.1]
    optimiser = torch.optim.Adam([each.requires_grad_() for each in parameters])
    real, gains = ranks != PADDING, torch.where(ranks > 0, ranks.float() ** -1.3, 0)
    # A label that was not shown is probably bad.
    trust = torch.where(ranks == UNRATED, 0.25, 1) * real * importance[:, None]
    has_good, has_name = gains.any(1), naming.any(1)
    for step in range(STEPS):
        optimiser.param_groups[0]["lr"] = 0.04 * (1 - step / STEPS)
        optimiser.zero_grad()
        scores = torch.full(ranks.shape, -30.0).masked_scatter(real, scores_of(parameters, traits[real]))
        chances = (scores - 0.7 * (ranks == UNRATED)).log_softmax(1)
        loss = binary_cross_entropy_with_logits(scores, (ranks > 0).float(), trust, reduction="sum") / trust.sum()
        loss -= ORDER * ((chances * gains).sum(1)[has_good] / gains.sum(1)[has_good] * importance[has_good]).mean()
        loss -= NAMING * ((chances.exp() * naming).sum(1)[has_name].log() * importance[has_name]).mean()
        (loss + DECAY / 4 * (parameters[0].square().sum() + parameters[2].square().sum())).backward()
        optimiser.step()
    return [each.detach() for each in parameters]


def write(parameters, trait_names, mean, deviation):
    weights, biases, outputs = parameters
    weights = weights / deviation[:, None]

    def numbers(values):
        return json.dumps([round(each, 3) for each in values.tolist()])

    rows = ",\n".join(f'  "{name}": {numbers(row)}' for name, row in zip(trait_names, weights, strict=True))
    biases, outputs = numbers(biases - mean @ weights), numbers(torch.cat([torch.ones(1), outputs]))
    network.FILE.write_text(f'{{"biases": {biases},\n "outputs": {outputs},\n "weights": {{\n{rows}\n}}}}\n')


def main(file, *flags):
    torch.set_num_threads(1)
    found = [each for line in Path(file).read_text("utf-8").splitlines() for each in examples(json.loads(line))]
    named_traits, ranks, naming, folds, importance = zip(*found, strict=True)

    def padded(rows, value):
        return pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=value)

    traits = padded([np.array([*each.values()], np.float32).T for each in named_traits], 0)
    ranks, folds = padded(ranks, PADDING), torch.tensor(folds)
    mean, deviation = traits[ranks != PADDING].mean(0), traits[ranks != PADDING].std(0)
    data = (traits - mean) / deviation, ranks, padded(naming, 0), torch.tensor(importance).float()

    scores = torch.zeros(ranks.shape)
    for fold in range(FOLDS):
        scores[folds == fold] = scores_of(fit(*(each[folds != fold] for each in data)), data[0][folds == fold])
    picked = ranks.gather(1, scores.masked_fill(ranks < 0, -99).argmax(1, keepdim=True))[(ranks > 0).any(1)]
    print(
        f"{len(ranks)} groups. Where a label is good, the held-out choice is good in {(picked > 0).float().mean():.3f}"
    )
    print(f"and the best in {(picked == 1).float().mean():.3f}.")
    if "--write" in flags:
        write(fit(*data), named_traits[0], mean, deviation)


if __name__ == "__main__":
    main(*sys.argv[1:])
