"""CPU time to read and to export each format, and the start-up of `searchgrove cluster`.

usage: python tests/benchmarks/files.py [RECORDS...]      (default: 10000)
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from xml.sax.saxutils import escape

from searchgrove import Member, Options, Topic, TopicTree, load
from searchgrove.files.exporting import FORMATS, render
from searchgrove.files.loading import read_file
from searchgrove.files.saved import SavedSearch, open_search, save_search
from searchgrove.files.table_writing import csv_bytes, xlsx_bytes


def made_up(count):
    """Papers with a ten-word title and a 150-word abstract."""
    chance = random.Random(count)
    words = ["".join(chance.choices("aeioulmnrstcdpă", k=chance.randint(2, 10))) for _ in range(5000)]

    def text(length):
        return " ".join(chance.choices(words, k=length))

    return [
        {
            "title": text(10),
            "url": f"https://example.org/paper/{number}",
            "abstract": text(150),
            "authors": f"{text(1)}, {text(1)}; {text(1)}, {text(1)}",
            "year": str(1990 + number % 35),
            "doi": f"10.5555/{number}",
        }
        for number in range(count)
    ]


def inputs(papers):
    def each(template, clean=str):
        return "".join(
            template.format(number=number, **{name: clean(value) for name, value in paper.items()})
            for number, paper in enumerate(papers, 1)
        )

    table = list(papers[0]), [list(paper.values()) for paper in papers]
    plain = [{"title": each["title"], "url": each["url"], "snippet": each["abstract"]} for each in papers]
    document = "<document><title>{title}</title><snippet>{abstract}</snippet><url>{url}</url></document>\n"
    item = "<item><title>{title}</title><description>{abstract}</description><link>{url}</link></item>\n"
    entry = '<entry><title>{title}</title><summary>{abstract}</summary><link href="{url}"/></entry>\n'
    return {
        "plain JSON": json.dumps({"query": "q", "results": plain}),
        "other JSON": json.dumps({"data": papers}),
        "JSON Lines": "\n".join(map(json.dumps, papers)),
        "CSV": csv_bytes(*table),
        "Carrot2 XML": f"<searchresult>{each(document, escape)}</searchresult>",
        "RSS": f"<rss><channel>{each(item, escape)}</channel></rss>",
        "Atom": f'<feed xmlns="http://www.w3.org/2005/Atom">{each(entry, escape)}</feed>',
        "RIS": each(
            "TY  - JOUR\nTI  - {title}\nAU  - {authors}\nPY  - {year}\nDO  - {doi}\nUR  - {url}\nAB  - {abstract}\n"
            "VL  - 1\nIS  - 2\nSP  - 3\nER  - \n\n"
        ),
        "MEDLINE": each(
            "PMID- {number}\nOWN - NLM\nDP  - {year}\nTI  - {title}\nLID - {doi} [doi]\nAB  - {abstract}\n"
            "FAU - {authors}\nLA  - eng\nPT  - Journal Article\n\n"
        ),
        "BibTeX": each(
            "@article{{k{number},\n title={{{title}}},\n author={{{authors}}},\n year={{{year}}},\n doi={{{doi}}},\n"
            " url={{{url}}},\n abstract={{{abstract}}}\n}}\n"
        ),
        "xlsx": xlsx_bytes({"Sheet": table}),
    }


def seconds(function, *arguments):
    def once():
        start = time.process_time()
        function(*arguments)
        return time.process_time() - start

    return min(once(), once())


def process_seconds(*command):
    def once():
        before = sum(os.times()[2:4])
        subprocess.run([sys.executable, *command], check=True, stdout=subprocess.DEVNULL)
        return sum(os.times()[2:4]) - before

    return sorted(once() for _ in range(9))[4]


def measure(count, path):
    print(f"\n{count:,} records: CPU seconds to read, and to read and merge")
    for name, content in inputs(made_up(count)).items():
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        assert len(read_file(path, Options()).lists[0].results) == count, name
        print(f"{name:12}{seconds(read_file, path, Options()):7.2f}{seconds(load, path):7.2f}")
    opened = read_file(path, Options())
    topics = [Topic(f"Topic {n}", "", tuple(Member(i, 1) for i in range(n, count, 20))) for n in range(20)]
    tree = TopicTree("q", load(path).results, tuple(topics))
    print("export:", ", ".join(f"{name} {seconds(render, tree, name):.2f}" for name in FORMATS))
    saved = SavedSearch("q", Options(), opened.lists, tree)
    print(f"saved search: write {seconds(save_search, path, saved):.2f}, open {seconds(open_search, path):.2f}")


def main():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "list")
        for count in map(int, sys.argv[1:] or ["10000"]):
            measure(count, path)
        results = [
            {"title": each["title"], "url": each["url"], "snippet": each["abstract"][:200]} for each in made_up(100)
        ]
        path.write_text(json.dumps({"query": "q", "results": results}))
        command = process_seconds("-m", "searchgrove", "cluster", str(path), "--format", "json")
        floor = process_seconds("-c", "import numpy")
        print(f"\ncluster on 100 results: {command:.2f} s, {command / floor:.1f} times importing numpy ({floor:.2f} s)")


if __name__ == "__main__":
    main()
