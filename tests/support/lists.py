"""Result lists for the tests of topics."""

import random

from searchgrove import Result, ResultList, load
from searchgrove_resources import FOLDER

SUBJECTS = {
    "planet": "orbit crater spacecraft telescope surface solar probe astronomers",
    "metal": "toxic liquid thermometer poisoning vapour element amalgam laboratory",
    "singer": "vocalist concert album guitar ballad stage tour recording",
}


def listing(texts, query=""):
    """A text is a snippet, or a title and a snippet."""
    pairs = [("", text) if isinstance(text, str) else text for text in texts]
    return ResultList(
        query, tuple(Result(title, f"https://s{i}.example/", text) for i, (title, text) in enumerate(pairs))
    )


def planted(sizes, seed=0):
    """Results for "mercury", subject after subject; the title names the subject."""
    draw = random.Random(seed)
    texts = [
        (f"Mercury {subject}", ", ".join(draw.sample(words.split(), 4)))
        for (subject, words), size in zip(SUBJECTS.items(), sizes, strict=False)
        for _ in range(size)
    ]
    return listing(texts, "mercury")


def sample(name):
    return load(next((FOLDER / "samples").glob(f"{name}*.json")))


def groups(tree):
    return [[member.result for member in topic.members] for topic in tree.topics]
