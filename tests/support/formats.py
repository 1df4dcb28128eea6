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


def styled(tag, text):
    return f'<{tag}><style face="normal" font="default" size="100%">{text}</style></{tag}>'


# One paper as each database exports it. {n} is the record's number.
DATABASES = {
    "ovid": "<{n}. >\nVN  - Ovid Technologies\nDB  - Embase\nAU  - Sava T\nAU  - Hara K\nFA  - Sava, Tudor\n"
    "FA  - Hara, Kim\nTI  - Mosses {n}\nSO  - Moss Letters. 12(3):7-19, 2020 Mar.\nAB  - They hold\nrain.\n"
    "DO  - https://dx.doi.org/10.5555/m{n}\n\n",
    "ovid text": "<{n}>\nAuthors Full Name\n  Sava, Tudor.  Hara,\n  Kim.\nTitle\n  Mosses {n}\nSource\n"
    "  Moss Letters. 12(3) (pp 7-19), 2020.\nAbstract\n  They hold\n  rain.\nDigital Object Identifier\n"
    "  10.5555/m{n}\n\n",
    "embase text": "RECORD {n}\nTITLE\n  Mosses {n}\nAUTHOR NAMES\n  Sava, Tudor;  Hara, Kim\nSOURCE TITLE\n"
    "  Moss Letters\nPUBLICATION YEAR\n  2020\nVOLUME\n  12\nISSUE\n  3\nFIRST PAGE\n  7\nLAST PAGE\n  19\n"
    "ABSTRACT\n  They hold rain.\nDOI\n  10.5555/m{n}\n\n",
    "cochrane": "Record #{n} of 2\nID: CN-{n}\nAU: Sava, Tudor\nAU: Hara, Kim\nTI: Mosses {n}\nSO: Moss Letters\n"
    "YR: 2020\nVL: 12\nNO: 3\nPG: 7‐19\nDOI: 10.5555/m{n}\nAB: They hold rain.\n\n\n",
    "refworks": "RT Journal Article\nSR Print(0)\nA1 Sava,Tudor\nA1 Hara,Kim\nT1 Mosses {n}\nJF Moss Letters\n"
    "YR 2020\nVO 12\nIS 3\nSP 7\nOP 19\nAB They hold rain.\nDO 10.5555/m{n}\n\n",
    "biosis": "PT J\nAN PREV{n}\nTI Mosses {n}\nAU Sava, Tudor\n   Hara, Kim\nSO Moss Letters\nPY 2020\nVL 12\n"
    "IS 3\nPS 7-19\nAB They hold\n   rain.\nDI 10.5555/m{n}\nER\n\n",
    "medline": "PMID- {n}\nVI  - 12\nIP  - 3\nDP  - 2020 Mar\nTI  - Mosses {n}\nPG  - 7-19\nLID - S1 [pii]\n"
    "LID - 10.5555/m{n} [doi]\nAB  - They hold\n      rain.\nFAU - Sava, Tudor\nAU  - Sava T\nFAU - Hara, Kim\n"
    "AU  - Hara K\nJT  - Moss Letters\n\n",
    "endnote": "%0 Journal Article\n%A Sava, Tudor\n%A Hara, Kim\n%T Mosses {n}\n%J Moss Letters\n%D 2020\n%V 12\n"
    "%N 3\n%P 7-19\n%X They hold rain.\n%R 10.5555/m{n}\n\n",
    "ebsco": "AU  - Sava, Tudor\nAU  - Hara, Kim\nT1  - Mosses {n}\nTY  - JOUR\nJO  - Moss Letters\n"
    "Y1  - 2020/03//\nVL  - 12\nIS  - 3\nSP  - 7\nEP  - 19\nAB  - They hold rain.\nM3  - Article\n"
    "L3  - 10.5555/m{n}\nER  - \n\n",
    "endnote xml": '<record><ref-type name="Journal Article">17</ref-type><contributors><authors>'
    + styled("author", "Sava, Tudor")
    + styled("author", "Hara, Kim")
    + f"</authors></contributors><titles>{styled('title', 'Mosses {n}')}</titles>"
    + f"<periodical>{styled('full-title', 'Moss Letters')}</periodical><dates>{styled('year', 2020)}</dates>"
    + "<volume>12</volume><number>3</number><pages>7-19</pages><abstract>They hold&#xD;rain.</abstract>"
    + "<electronic-resource-num>10.5555/m{n}</electronic-resource-num></record>\n",
    "openalex": "Mosses {n},https://doi.org/10.5555/m{n},2020,They hold rain.,Tudor Sava|Kim Hara,"
    "Moss Letters,12,3,7,19\n",
    "refworks csv": '"Sava,Tudor; Hara,Kim",Mosses {n},Moss Letters,2020,12,3,7,19,They hold rain.,10.5555/m{n}\n',
    "scopus": '"Sava, Tudor (5719000001); Hara, Kim (5719000002)",Mosses {n},2020,Moss Letters,12,3,7,19,'
    "They hold rain.,Paid for.,And again.,10.5555/m{n},2-s2.0-{n}\n",
}  # fmt: skip
DATABASES["ris without types"] = DATABASES["ebsco"].replace("TY  - JOUR\n", "")
DATABASES["pasted ris"] = DATABASES["ebsco"].replace(" ", "\xa0")
_AROUND = {
    "ovid text": "Database: Embase <1974 to 2020>\nSearch Strategy:\n1  moss (2)\n\n{}",
    "biosis": "FN Clarivate Analytics Web of Science\nVR 1.0\n{}EF\n",
    "endnote xml": '<?xml version="1.0" encoding="UTF-8"?><xml><records>{}</records></xml>',
    "openalex": "title,doi,publication_year,abstract,authorships.author.display_name,"
    "primary_location.source.display_name,biblio.volume,biblio.issue,biblio.first_page,biblio.last_page\n{}",
    "refworks csv": '"Authors, Primary",Title Primary,Periodical Full,Pub Year,Volume,Issue,Start Page,Other Pages,'
    "Abstract,DOI\n{}",
    "scopus": "Author full names,Title,Year,Source title,Volume,Issue,Page start,Page end,Abstract,Funding Text 1,"
    "DOI,EID\n{}",
}
DATABASES = {name: _AROUND.get(name, "{}").format(one.format(n=1) + one.format(n=2)) for name, one in DATABASES.items()}
BOOKMARKS = {
    "html": """<!DOCTYPE NETSCAPE-Bookmark-file-1>
<TITLE>Bookmarks</TITLE><H1>Bookmarks</H1>
<DL><p><DT><A HREF="place:sort=8">Most Visited</A>
<DT><H3>Plants</H3><DD>A folder's remark
<DL><p><DT><H3>Small</H3><DL><p>
<DT><A HREF="https://a.example/?a=1&amp;b" ADD_DATE="1583323200" ICON="data:,">&lt;b&gt;Moss&lt;/b&gt;</A>
</DL><p></DL><p><HR>
<DT><A HREF="https://b.example/">Ferns</A>
</DL><p>""",
    "firefox": json.dumps({"type": "text/x-moz-place-container", "children": [
        {"title": "Most Visited", "uri": "place:sort=8"},
        {"title": "Plants", "children": [{"title": "Small", "children": [
            {"title": "<b>Moss</b>", "uri": "https://a.example/?a=1&b", "dateAdded": 1583323200000000}]}]},
        {"type": "text/x-moz-place-separator"},
        {"title": "Ferns", "uri": "https://b.example/"}]}),
    "chrome": json.dumps({"roots": {"bookmark_bar": {"name": "Plants", "children": [{"name": "Small", "children": [
        {"name": "<b>Moss</b>", "url": "https://a.example/?a=1&b", "date_added": "13227796800000000"}]}]},
        "other": {"children": [{"name": "Ferns", "url": "https://b.example/"}]}}}),
}  # fmt: skip
