"""The treemap as SVG."""

import textwrap
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from html import escape

from searchgrove.files.writers.outline import heading, summary
from searchgrove.files.writers.treemap import INK, Tile, layout, tree_colours
from searchgrove.model import TopicTree
from searchgrove.text.cleaning import one_line

WIDTH, HEIGHT = 1200, 750
_CAPTION, _HEADER, _PADDING = 52, 28, 6
# No font can be measured here. A letter of an ordinary sans-serif face is at most about this many ems wide.
_LETTER_WIDTH = 0.59
_FIRST_WIDE_LETTER = "\u2e80"
_SMALLEST, _LINE_HEIGHT, _FEWEST_LETTERS, _LEGIBLE_SHARE = 11, 1.25, 6, 0.6
# A font size, and the lines.
_Label = tuple[int, list[str]]


def svg_picture(tree: TopicTree) -> bytes:
    caption = (
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>'
        f'<text x="8" y="34" font-size="24" font-weight="bold" fill="{INK}">{_text(heading(tree)[:52])}</text>'
        f'<text x="{WIDTH - 8}" y="34" font-size="16" text-anchor="end" fill="#57606a">{_text(summary(tree))}</text>'
    )
    tiles = "".join(map(_tile, _legible_tiles(tree, WIDTH, HEIGHT - _CAPTION)))
    body = f'{caption}<g transform="translate(0 {_CAPTION})">{tiles}</g>'
    return _svg(body, WIDTH, HEIGHT).encode()


def treemap(tree: TopicTree, width: int, height: int) -> str:
    """A treemap to put in a page."""
    return _svg("".join(map(_tile, _legible_tiles(tree, width, height))), width, height)


def linked_treemap(tree: TopicTree, height: int = 560, width: int = 960) -> str:
    """A report's treemap, in which each tile links to its topic's `anchor`."""
    tiles = _legible_tiles(tree, width, height)
    return _svg("".join(f'<a href="#{anchor(tile.path)}">{_tile(tile)}</a>' for tile in tiles), width, height)


def anchor(path: tuple[int, ...]) -> str:
    return "topic-" + "-".join(str(index + 1) for index in path)


def _legible_tiles(tree: TopicTree, width: int, height: int) -> list[Tile]:
    """A tile shows its subtopics only if its own name and most of theirs can then be read: paper has no tooltips."""
    inside: defaultdict[tuple[int, ...], list[Tile]] = defaultdict(list)
    for tile in layout(tree.topics, width, height, _HEADER, tree_colours(tree)):
        inside[tile.path[:-1]].append(tile)

    def kept(tiles: list[Tile]) -> Iterator[Tile]:
        for tile in tiles:
            inner = inside[tile.path]
            legible = [each for each in inner if _whole_label(replace(each, divided=False))]
            if legible and _whole_label(tile) and _size(legible) >= _LEGIBLE_SHARE * _size(inner):
                yield tile
                yield from kept(inner)
            else:
                yield replace(tile, divided=False)

    return list(kept(inside[()]))


def _size(tiles: Sequence[Tile]) -> int:
    return sum(len(tile.topic.members) for tile in tiles)


def _svg(body: str, width: int, height: int) -> str:
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif">{body}</svg>\n'


def _tile(tile: Tile) -> str:
    box = f'x="{tile.x:.1f}" y="{tile.y:.1f}" width="{tile.width:.1f}" height="{tile.height:.1f}"'
    edge = 2 if min(tile.width, tile.height) > 12 else 0.5
    parts = [f'<rect {box} fill="{tile.colour}" stroke="#fff" stroke-width="{edge}"/>']
    size, lines = _whole_label(tile) or _shortened_label(tile)
    weight = ' font-weight="bold"' * (len(tile.path) == 1)
    for row, line in enumerate(lines):
        place = f'x="{tile.x + _PADDING:.1f}" y="{tile.y + 4 + size * (1 + _LINE_HEIGHT * row):.1f}"'
        parts.append(f'<text {place} font-size="{size}" fill="{INK}"{weight}>{_text(line)}</text>')
    return f"<g><title>{_text(_counted_name(tile))}</title>{''.join(parts)}</g>\n"


def _counted_name(tile: Tile) -> str:
    return f"{one_line(tile.topic.label)} ({len(tile.topic.members)})"


def _whole_label(tile: Tile) -> _Label | None:
    """The name in the largest size at which it fits unbroken, with its count if there is room."""
    sizes = (13, 12, _SMALLEST) if len(tile.path) > 1 else (18, 16, 14, 12, _SMALLEST)[tile.divided :]
    for name in (_counted_name(tile), one_line(tile.topic.label)):
        longest = 1 if _is_wide(name) else max(map(len, name.split()), default=1)
        for size in sizes:
            letters, rows = _room(tile, size)
            if letters >= longest and len(lines := textwrap.wrap(name, letters)) <= rows:
                return size, lines
    return None


def _shortened_label(tile: Tile) -> _Label:
    """As much of the name as fits, or nothing where that would be a riddle."""
    letters, rows = _room(tile, _SMALLEST)
    name = one_line(tile.topic.label)
    if rows < 1 or letters < (2 if _is_wide(name) else _FEWEST_LETTERS):
        return _SMALLEST, []
    lines = textwrap.wrap(name, letters, break_long_words=_is_wide(name))
    lines[rows - 1 :] = [" ".join(lines[rows - 1 :])]
    return _SMALLEST, [line if len(line) <= letters else f"{line[: letters - 1]}…" for line in lines if line]


def _room(tile: Tile, size: int) -> tuple[int, int]:
    """How many letters fit in a row of a tile's label, and how many rows."""
    # Bold letters are wider, and those of Chinese and Japanese a whole em.
    letter = (1 if _is_wide(tile.topic.label) else _LETTER_WIDTH) * (1.15 if len(tile.path) == 1 else 1)
    height = _HEADER if tile.divided else tile.height
    return int((tile.width - 1.5 * _PADDING) / (size * letter)), int((height - _PADDING) / (size * _LINE_HEIGHT))


def _is_wide(name: str) -> bool:
    return max(name, default="") >= _FIRST_WIDE_LETTER


def _text(text: str) -> str:
    return escape(one_line(text))
