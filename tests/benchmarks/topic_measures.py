"""Labelled result lists, and how well a tree agrees with their labels. docs/figures.md defines the measures.

A list is a JSON file: {"query", "subtopics": {id: description}, "results": [{"title", "url", "snippet", "subtopics"}]}.
"""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from searchgrove import Result, ResultList
from searchgrove.text.cleaning import plain_text
from searchgrove.topics.metrics import adjusted_rand

FUNCTION_WORDS = {"the", "and", "for", "from", "with", "that", "which", "was", "are", "its", "also", "other", "known"}


@dataclass
class Labelled:
    listing: ResultList
    descriptions: dict
    judged: dict  # a result's index to its subjects, the main one first

    def subjects(self):
        """The results of each subject that has several."""
        holders = {name: {i for i, own in self.judged.items() if name in own} for name in self.descriptions}
        return {name: results for name, results in holders.items() if len(results) > 1}

    def matched_by(self, members):
        """The subjects that these results match with an F1 of at least a half."""
        judged = members & self.judged.keys()
        return [name for name, own in self.subjects().items() if 4 * len(own & judged) >= len(own) + len(judged)]


def roots(text):
    words = re.findall(r"[^\W_]+", text.lower())
    return {word.removesuffix("s")[:5] for word in words if len(word) > 2 and word not in FUNCTION_WORDS}


def names(label, description, query):
    """Does a label take at least half of its words, the query's aside, from a subject's description?"""
    words = roots(label) - roots(query)
    return 2 * len(words & roots(description)) >= len(words) > 0


def read_lists(folder):
    lists = []
    for file in sorted(Path(folder).rglob("*.json")):
        saved = json.loads(file.read_bytes())
        records = saved["results"]
        results = [Result(plain_text(r["title"] or ""), r["url"], plain_text(r["snippet"] or "")) for r in records]
        judged = {i: record["subtopics"] for i, record in enumerate(records) if record["subtopics"]}
        lists.append(Labelled(ResultList(saved["query"].replace("_", " "), tuple(results)), saved["subtopics"], judged))
    return lists


def assignments(topics):
    """The topic in which each result weighs most."""
    best = {}
    for number, topic in enumerate(topics):
        for member in topic.members:
            if not topic.other and member.weight > best.get(member.result, (0, 0))[0]:
                best[member.result] = (member.weight, number)
    return {result: number for result, (_, number) in best.items()}


def measure(labelled, topics):
    topics = [topic for topic in topics if not topic.other]
    assigned = assignments(topics)
    figures = {
        "topics": len(topics),
        "other": 1 - len(assigned) / len(labelled.listing.results),
        "overlap": sum(len(topic.members) for topic in topics) / max(len(assigned), 1),
    }
    if len(labelled.judged) > 1:
        figures["ari"] = adjusted_rand([(own[0], assigned.get(i, -1 - i)) for i, own in labelled.judged.items()])
    if subjects := labelled.subjects():
        matches = [(t.label, name) for t in topics for name in labelled.matched_by({m.result for m in t.members})]
        figures["found"] = len({name for _, name in matches}) / len(subjects)
        query = labelled.listing.query
        named = {name for label, name in matches if names(label, labelled.descriptions[name], query)}
        figures["named"] = len(named) / len(subjects)
    return figures


def averages(rows):
    measures = ("ari", "found", "named", "topics", "other", "overlap")
    return {name: round(mean(row[name] for row in rows if name in row), 3) for name in measures}
