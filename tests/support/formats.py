"""One small made-up list in every format, and a tree with awkward text."""

import json

from searchgrove import Member, Result, Source, Topic, TopicTree

PAPERS = [
    ("Refracția luminii în apă", "https://a.example/1", "Raza își schimbă direcția când trece din aer în apă."),
    ("Lenses & prisms", "https://b.example/2?x=1&y=2", "How a lens, or a prism, bends light."),
    ("Mirages explained", "https://c.example/3", "Hot air near a road refracts the sky."),
]


def each(template, escape=str):
    return "".join(template.format(*map(escape, paper), n=n) for n, paper in enumerate(PAPERS, 1))


def xml(text):
    return text.replace("&", "&amp;")


def objects(title, url, snippet, **more):
    return [{title: a, url: b, snippet: c, **more} for a, b, c in PAPERS]


NAMES = ("title", "url", "text")
ADS = [{"title": f"Buy glass {n}", "link": f"https://ads.example/{n}"} for n in range(9)]
FORMATS = {
    "plain": json.dumps({"query": "light", "results": objects("title", "url", "snippet")}),
    "searxng json": json.dumps(
        {"query": "light", "results": objects("title", "url", "content", engines=["x", "y"]), "infoboxes": ADS}
    ),
    "serpapi": json.dumps(
        {"search_parameters": {"q": "light"}, "ads": ADS, "organic_results": objects("title", "link", "snippet")},
        indent=1,
    ),
    "etools": json.dumps(
        {"request": {"query": "light"}, "response": {"mergedRecords": objects("title", "url", "text")}}
    ),
    "carrot2 json": json.dumps(objects("Title", "URL", "body")),
    "wrapped": json.dumps({"hits": {"hits": [{"_source": one} for one in objects("title", "url", "abstract")]}}),
    "keyed by id": json.dumps(dict(enumerate(objects("title", "url", "summary")))),
    "pandas": json.dumps({name: dict(enumerate(p[i] for p in PAPERS)) for i, name in enumerate(NAMES)}),
    "pages": "\n".join(json.dumps({"items": [one]}) for one in objects("title", "link", "snippet")),
    "json lines": "\n".join(map(json.dumps, objects("headline", "href", "description"))),
    "carrot2 xml": "<!-- a -->\n<searchresult><query>light</query>\n"
    + each('<document id="{n}"><title>{0}</title><url>{1}</url><snippet>{2}</snippet></document>\n', xml)
    + '<group><title><phrase>G</phrase></title><document refid="1"/></group></searchresult>',
    "rss": '<?xml version="1.0"?>\n<rss><channel><title>Feed</title>\n'
    + each("<item><title>{0}</title><link>{1}</link><description>&lt;p&gt;{2}</description></item>\n", xml)
    + "</channel></rss>",
    "atom": '<feed xmlns="http://www.w3.org/2005/Atom">\n'
    + each(
        '<entry><title>{0}</title><link rel="edit" href="/e"/><link href="{1}"/><summary>{2}</summary></entry>\n', xml
    )
    + "</feed>",
    "csv": "Document Title,Link,Abstract Note\n" + each('{0},{1},"{2}"\n'),
    "romanian csv": "sep=;\nRaport;;\n;;\nTITLU ;Adresă;Rezumat\n" + each("{0};{1};{2}\n;;\n"),
    "tsv": "PT\tTI\tUR\tAB\n" + each("J\t{0}\t{1}\t{2}\t\n"),
    "searxng csv": "title,url,content,host,engine,score,type\n"
    + each('{0},{1},"{2}",h,e,1,result\n')
    + "more,,,,,,suggestion\n",
    "sideways csv": each('"TITLE","{0}"\n"AUTHOR NAMES","Pop A.","Ion B."\n"LINK","{1}"\n"ABSTRACT","{2}"\n\n'),
    "carrot2 export": "Cluster Level 1,title,url,snippet\n" + each('A,{0},{1},"{2}"\n') + each('B,{0},{1},"{2}"\n'),
    "ris": "Provider: a library\n\n" + each("{n}.\nTY  - JOUR\n\nT1  - {0}\nUR  - {1}\nN2  - {2}\nER  -\n\n"),
    "bibtex": '@string{j = "Optics"}\n'
    + each('@Article{{same,\n Title = {{{{{0}}}}},\n url = {{{1}}},\n journal = j,\n abstract = "{2}"\n}}\n'),
}
WITHOUT_ADDRESSES = {
    "medline": each("PMID- {n}\nTI  - {0}\nAB  - {2}\nFAU - Pop, Ana\n\n").replace("a prism, ", "a prism,\n      "),
    "eric": each("OWN - ERIC\nTI  - {0}\nAU  - Pop, Ana\nAB  - {2}\n\n"),
    "endnote": each("%0 Journal Article\n%T {0}\n%A Pop, A\n%A Ion, B\n%V 3\n%X {2}\n\n"),
    "typed ris": each("TY - JOUR\nTI - {0}\nAU - Pop, Ana\nAB - {2}\nER -\n"),
    "web of science": "FN Export\nVR 1.0\n" + each("PT J\nAU Pop, A\n   Ion, B\nTI {0}\nAB {2}\nER\n\n") + "EF",
}

AWKWARD = [
    "=1+1",
    "@SUM(A1);=cmd|' /C calc'!A0",
    "'=already guarded",
    'He said "știință", then <b>left</b> &amp; went',
    "<script>alert(1)</script> [x](javascript:alert(1))",
    "50% of $5 and $6 {unpaired \\ back -- a~b #1_2^3",
]


def awkward_tree():
    results = tuple(
        Result(
            text,
            f"https://example.org/{n}?a=1&b=%20_{n}" if n else "javascript:alert(1)",
            f"Țară: {text}",
            3 * n + 1,
            (Source("one engine", n + 1), Source("a; b.csv", 7)),
            {"authors": "Pop, Ana; Food and Drug Board", "year": "2020", "doi": f"10.5555/a_{n}"} if n == 3 else {},
        )
        for n, text in enumerate(AWKWARD)
    )
    inner = Topic("<i>Inner</i>", "", (Member(1, 1.0),))
    topics = (
        Topic("=Formule", "sume, <img src=x>", (Member(0, 0.9), Member(1, 0.4), Member(2, 0.5)), (inner,)),
        Topic("Știință", "", (Member(2, 0.8), Member(3, 0.7), Member(4, 0.6))),
        Topic("Other topics", "", (Member(5, 0.0),), other=True),
    )
    return TopicTree("=refracție <b>", results, topics, "auto", "ro")


def two_subjects(count=12):
    """The plain input: cats and cars in turn."""
    texts = ("wild cat hunts prey in the rainforest", "luxury car dealer offers a new sedan engine")
    results = [
        {"title": f"Jaguar {texts[n % 2]} {n}", "url": f"https://s{n}.example/", "snippet": texts[n % 2]}
        for n in range(count)
    ]
    return {"query": "jaguar", "results": results}
