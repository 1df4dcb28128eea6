"""Results, topics and options as JSON values, and back. Reading checks types and raises ValueError."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any, TypeVar

from searchgrove.errors import OptionError
from searchgrove.files.limits import MOST_NESTING
from searchgrove.model import Member, Result, Source, Topic, TopicTree
from searchgrove.options.declaration import Declared

T = TypeVar("T")
D = TypeVar("D", bound=Declared)


def result_to_json(result: Result) -> dict[str, Any]:
    value: dict[str, Any] = {
        "title": result.title,
        "url": result.url,
        "snippet": result.snippet,
        "rank": result.rank,
        "sources": [{"source": each.source, "position": each.position} for each in result.sources],
    }
    if result.fields:
        value["fields"] = dict(result.fields)
    if result.flags:
        value["flags"] = list(result.flags)
    return value


def topic_to_json(topic: Topic) -> dict[str, Any]:
    return {
        "label": topic.label,
        "description": topic.description,
        "other": topic.other,
        "terms": list(topic.terms),
        "members": [{"result": int(member.result), "weight": float(member.weight)} for member in topic.members],
        "subtopics": [topic_to_json(subtopic) for subtopic in topic.subtopics],
    }


def tree_to_json(tree: TopicTree) -> dict[str, Any]:
    return {
        "query": tree.query,
        "method": tree.method,
        "language": tree.language,
        "results": [result_to_json(result) for result in tree.results],
        "topics": [topic_to_json(topic) for topic in tree.topics],
    }


def result_from_json(value: Any) -> Result:
    extras = entry(value, "fields", dict, {})
    return Result(
        entry(value, "title", str),
        entry(value, "url", str),
        entry(value, "snippet", str),
        _place(value, "rank"),
        tuple(Source(entry(each, "source", str), _place(each, "position")) for each in entry(value, "sources", list)),
        {name: entry(extras, name, str) for name in extras},
        texts(value, "flags"),
    )


def results_from_json(value: Any, key: str) -> tuple[Result, ...]:
    return tuple(map(result_from_json, entry(value, key, list)))


def topics_from_json(values: list[Any], results: int, depth: int = 0) -> tuple[Topic, ...]:
    if depth > MOST_NESTING:
        raise ValueError("topics are nested too deeply")
    return tuple(
        Topic(
            entry(value, "label", str),
            entry(value, "description", str),
            tuple(_member(each, results) for each in entry(value, "members", list)),
            topics_from_json(entry(value, "subtopics", list), results, depth + 1),
            entry(value, "other", bool),
            texts(value, "terms"),
        )
        for value in values
    )


def tree_from_json(value: Any, results: tuple[Result, ...] | None = None) -> TopicTree:
    results = results_from_json(value, "results") if results is None else results
    topics = topics_from_json(entry(value, "topics", list), len(results))
    method, language = entry(value, "method", str, ""), entry(value, "language", str, "")
    return TopicTree(entry(value, "query", str), results, topics, method, language, texts(value, "notes"))


def options_to_json(options: Declared) -> dict[str, Any]:
    return {each.name: _as_lists(getattr(options, each.name)) for each in fields(options)}


def options_from_json(values: Mapping[str, Any], kind: type[D]) -> tuple[D, list[str]]:
    """The options, and the complaints about those that had to fall back to their defaults."""
    known = {each.name: values[each.name] for each in fields(kind) if each.name in values}
    accepted: dict[str, Any] = {}
    complaints = []
    for name, value in known.items():
        try:
            kind(**accepted, **{name: value})
            accepted[name] = value
        except OptionError as error:
            complaints.append(str(error))
    return kind(**accepted), complaints


def entry(value: Any, key: str, kind: type[T], default: T | None = None) -> T:
    found = value.get(key, default) if isinstance(value, dict) else None
    if not isinstance(found, kind):
        raise ValueError(f'"{key}" is missing or of the wrong type')
    return found


def texts(value: Any, key: str) -> tuple[str, ...]:
    found: list[Any] = entry(value, key, list, [])
    if not all(isinstance(each, str) for each in found):
        raise ValueError(f'"{key}" must hold only text')
    return tuple(found)


def _place(value: Any, key: str) -> int:
    """Small enough for a spreadsheet's numbers and Qt's."""
    if not 0 <= (number := entry(value, key, int)) < 2**31:
        raise ValueError(f'"{key}" is out of range')
    return number


def _member(value: Any, results: int) -> Member:
    index, weight = entry(value, "result", int), value.get("weight")
    if not 0 <= index < results or not isinstance(weight, int | float) or not 0 <= weight < 2:
        raise ValueError("a topic has an impossible member")
    return Member(index, float(weight))


def _as_lists(value: Any) -> Any:
    return [_as_lists(each) for each in value] if isinstance(value, tuple) else value
