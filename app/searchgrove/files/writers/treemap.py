"""Laying topics out as a squarified treemap, for the window, the report and the picture."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import squarify

from searchgrove.model import Topic, TopicTree

# Light enough for INK on any of them, in a dark theme too.
COLOURS = ("#9ecae9", "#ffc182", "#a3d69b", "#f7aaa8", "#cdb4dd", "#f1dc86", "#94d6cf", "#f3b9d6", "#d5b9a4", "#c6d586")
LEFTOVER_COLOUR = "#d3d6da"
INK = "#1b1f24"
_MARGIN = 3
_SMALLEST_SIDE = 24


@dataclass(frozen=True, slots=True)
class Tile:
    """A topic's rectangle. `path` is the topic's index, then the indices of subtopics."""

    path: tuple[int, ...]
    topic: Topic
    x: float
    y: float
    width: float
    height: float
    colour: str
    # Subtopics are drawn inside, so the label has only the header strip.
    divided: bool = False


def layout(
    topics: Sequence[Topic], width: float, height: float, header: float = 20, colours: Sequence[str] = ()
) -> list[Tile]:
    """Tiles in drawing order, with areas in proportion to the counts. Subtopics go inside where there is room."""
    colours = colours or [topic_colour(topic, index) for index, topic in enumerate(topics)]
    return list(_tiles(topics, (0, 0, width, height), header, (), colours, 0)) if width > 0 and height > 0 else []


def tile_at(tiles: Sequence[Tile], x: float, y: float) -> Tile | None:
    """The innermost tile under a point."""
    return next((t for t in reversed(tiles) if t.x <= x < t.x + t.width and t.y <= y < t.y + t.height), None)


def topic_colour(topic: Topic, index: int) -> str:
    return LEFTOVER_COLOUR if topic.other else COLOURS[index % len(COLOURS)]


def tree_colours(tree: TopicTree) -> list[str]:
    """The colour of each top-level topic."""
    places = dict(enumerate(tree.colours))
    return [topic_colour(topic, places.get(index, index)) for index, topic in enumerate(tree.topics)]


def _tiles(
    topics: Sequence[Topic],
    box: tuple[float, ...],
    header: float,
    path: tuple[int, ...],
    colours: Sequence[str],
    unplaced: int,
) -> Iterator[Tile]:
    filled = [index for index, topic in enumerate(topics) if topic.members]
    filled.sort(key=lambda index: (topics[index].other, -len(topics[index].members)))
    if not filled:
        return
    # A parent's members that are in none of its subtopics keep their share of its area.
    sizes = [len(topics[index].members) for index in filled] + [unplaced] * bool(unplaced)
    for index, (x, y, width, height) in zip(filled, _rectangles(sizes, box), strict=False):
        topic, shade = topics[index], colours[index]
        inner = (x + _MARGIN, y + header, width - 2 * _MARGIN, height - header - _MARGIN)
        divided = bool(topic.subtopics) and min(inner[2:]) >= _SMALLEST_SIDE
        yield Tile((*path, index), topic, x, y, width, height, shade, divided)
        if divided:
            placed = {member.result for subtopic in topic.subtopics for member in subtopic.members}
            rest = max(0, len(topic.members) - len(placed))
            yield from _tiles(
                topic.subtopics, inner, header, (*path, index), [_lighter(shade)] * len(topic.subtopics), rest
            )


def _rectangles(sizes: Sequence[int], box: tuple[float, ...]) -> list[tuple[float, ...]]:
    x, y, width, height = box
    if len(sizes) <= 200:
        found = squarify.squarify(squarify.normalize_sizes(sizes, width, height), x, y, width, height)
        return [(each["x"], each["y"], each["dx"], each["dy"]) for each in found]
    # squarify slows steeply with the count, and grouping by site can make thousands of tiles.
    half = len(sizes) // 2
    share = sum(sizes[:half]) / sum(sizes)
    if width >= height:
        first, second = (x, y, width * share, height), (x + width * share, y, width * (1 - share), height)
    else:
        first, second = (x, y, width, height * share), (x, y + height * share, width, height * (1 - share))
    return _rectangles(sizes[:half], first) + _rectangles(sizes[half:], second)


def _lighter(colour: str) -> str:
    return "#" + bytes(round(channel + (255 - channel) * 0.45) for channel in bytes.fromhex(colour[1:])).hex()
