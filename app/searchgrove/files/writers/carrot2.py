"""Writing Carrot2's XML: documents, which its Workbench opens, then groups as its version 3 wrote them."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

from lxml import etree

from searchgrove.files.extras import outer_name
from searchgrove.files.records import OUR_MARK
from searchgrove.files.results import sources_text
from searchgrove.files.writers.outline import own_members
from searchgrove.model import Result, Topic, TopicTree
from searchgrove.text.cleaning import one_line


def carrot2_xml(tree: TopicTree) -> bytes:
    root = etree.Element("searchresult")
    root.append(etree.Comment(f" {OUR_MARK} "))
    _add(root, "query", tree.query)
    for number, result in enumerate(tree.results):
        _add_document(root, number, result)
    _add_groups(root, tree.topics, count())
    return bytes(etree.tostring(root, xml_declaration=True, encoding="UTF-8", pretty_print=True))


def _add_document(root: Any, number: int, result: Result) -> None:
    document = etree.SubElement(root, "document", id=str(number))
    for name, text in (("title", result.title), ("snippet", result.snippet), ("url", result.url)):
        _add(document, name, text)
    ours = {"rank": str(result.rank), "sources": sources_text(result.sources), "flags": " ".join(result.flags)}
    extras = {outer_name(name): value for name, value in result.extras.items()}
    for key, value in {**result.fields, **extras, **ours}.items():
        if value:
            # "sources" is a key that Carrot2 reserves for a list.
            field = etree.SubElement(document, "field", key="positions" if key == "sources" else one_line(key))
            etree.SubElement(field, "value", value="\n".join(map(one_line, value.split("\n"))))


def _add_groups(parent: Any, topics: Sequence[Topic], numbers: Iterator[int]) -> None:
    for topic in topics:
        group = etree.SubElement(parent, "group", id=str(next(numbers)), size=str(len(topic.members)))
        _add(etree.SubElement(group, "title"), "phrase", topic.label)
        if topic.other:
            attribute = etree.SubElement(group, "attribute", key="other-topics")
            etree.SubElement(attribute, "value", type="java.lang.Boolean", value="true")
        for member in own_members(topic):
            etree.SubElement(group, "document", refid=str(member.result))
        _add_groups(group, topic.subtopics, numbers)


def _add(parent: Any, name: str, text: str) -> None:
    etree.SubElement(parent, name).text = one_line(text)
