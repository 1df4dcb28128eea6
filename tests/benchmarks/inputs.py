"""Made-up results, papers and shops. A size and a seed fix each; nothing in the product was fitted to them."""

import json
import random
from functools import cache
from itertools import accumulate

from benchmarks.harness import scratch
from searchgrove import Result, ResultList
from searchgrove_resources import FOLDER
from support import servers

QUERY = "jaguar"
SUBJECTS, FACETS = 12, 5
_GLOSSARY = sorted((FOLDER.parent / "build_word_data" / "romanian").glob("*.txt"))
_ENGLISH = {word for file in _GLOSSARY for line in file.read_text("utf-8").splitlines() for word in line.split()[1:]}
_COMMON = random.Random(0).sample(sorted(filter(str.isalpha, _ENGLISH)), 4000)
# The glossary's English words, then rare made-up compounds, drawn by Zipf's law.
WORDS = _COMMON + [_COMMON[number % 4000] + _COMMON[number // 7] for number in range(10_000)]
_FREQUENCIES = list(accumulate(1 / rank for rank in range(3, 3 + len(WORDS))))


class Writer(random.Random):
    """Writes on twelve subjects with five facets each."""

    def __init__(self, size, seed):
        super().__init__(f"{size} {seed}")
        self._own = [[self.sample(WORDS[1500:4000], 10) for _ in range(1 + FACETS)] for _ in range(SUBJECTS)]
        self.turn()

    def turn(self):
        """To another subject, by chance."""
        self.subject = self.randrange(SUBJECTS)
        general, *facets = self._own[self.subject]
        self.terms = general + self.choice(facets)

    def words(self, count):
        own = min(count // 3 + 1, 30)
        chosen = self.choices(self.terms, k=own) + self.choices(WORDS, cum_weights=_FREQUENCIES, k=count - own)
        self.shuffle(chosen)
        return " ".join(chosen)

    def name(self):
        return self.choice(WORDS).title() + self.choice(["son", "escu", "ini", "ová", "er"])


@cache
def web_results(size, seed=0):
    """(address, title, snippet), as `support.servers` takes them."""
    writer = Writer(size, seed)

    def result(number):
        writer.turn()
        site, tracking = writer.randrange(size // 4 + 1), "" if number % 4 else "?id=3&utm_source=x"
        address = f"https://www.site{site}.example/{size}/{seed}/{number}{tracking}"
        return address, f"{QUERY.title()} {writer.words(6)}", f"{writer.words(25).capitalize()}."

    return [result(number) for number in range(size)]


def result_list(size, seed=0):
    return ResultList(QUERY, tuple(Result(title, url, snippet) for url, title, snippet in web_results(size, seed)))


@cache
def list_file(size, seed=0):
    records = [{"url": url, "title": title, "snippet": snippet} for url, title, snippet in web_results(size, seed)]
    return written(f"list-{size}-{seed}.json", json.dumps({"query": QUERY, "results": records}))


@cache
def papers(size, seed=0):
    """With a 150-word abstract, five authors and five keywords."""
    writer = Writer(size, seed)

    def paper(number):
        writer.turn()
        return {
            "title": writer.words(10).capitalize(),
            "url": f"https://example.org/paper/{number}",
            "abstract": f"{writer.words(150).capitalize()} (p ≤ 0.05).",
            "authors": "; ".join(f"{writer.name()}, {writer.name()}" for _ in range(5)),
            "keywords": "; ".join(writer.sample(writer.terms, 5)),
            "journal": f"Journal of {writer.terms[0].title()}",
            "year": str(1990 + number % 35),
            "doi": f"10.5555/{size}.{seed}.{number}",
        }

    return [paper(number) for number in range(size)]


@cache
def shops(size, seed=0):
    """A table of pages of about 40 kB, each with a search form, menus, goods and prices, and its known domain."""
    from support.shops import form, select

    writer, rows = Writer(size, seed), ["file,url,domain"]

    def good():
        return (
            f'<li class="good"><a href="/p/{writer.getrandbits(30)}"><img src="/{writer.getrandbits(30)}.jpg" '
            f'width="200" height="200" alt=""><h3>{writer.words(4)}</h3></a><div><p>{writer.words(14)}</p>'
            f"<span>${writer.uniform(5, 20) * (1 + writer.subject) ** 2:.2f}</span></div></li>"
        )

    for number in range(size):
        writer.turn()
        choices = "".join(select(label, *writer.sample(writer.terms, 8)) for label in writer.sample(writer.terms, 2))
        search = form(*writer.sample(writer.terms, 3)).replace("<button>", f"{choices}<button>")
        menu = "".join(f'<li><a href="/c/{n}">{writer.words(2)}</a></li>' for n in range(80))
        goods, letter = "".join(good() for _ in range(100)), form("Email", action="/news", button="Subscribe")
        body = f"<nav><ul>{menu}</ul></nav>{search}<main><ul>{goods}</ul></main><footer>{letter}</footer>"
        file = written(f"shop-{size}-{seed}-{number}.html", servers.page(body, writer.words(4)))
        rows.append(f"{file},https://shop{number}.example/,domain {writer.subject}")
    return written(f"shops-{size}-{seed}.csv", "\n".join(rows))


def written(name, content):
    scratch(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return str(scratch(name))
