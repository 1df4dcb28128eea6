"""The treemap as SVG."""

import textwrap
from collections.abc import Iterator
from html import escape

from searchgrove.files.writers.outline import heading, summary
from searchgrove.files.writers.treemap import INK, Tile, layout
from searchgrove.model import TopicTree
from searchgrove.text.cleaning import one_line

WIDTH, HEIGHT = 1200, 750
_CAPTION, _HEADER, _PADDING = 52, 28, 7
# No font can be measured here. A letter of an ordinary sans-serif face is at most about this many ems wide.
_LETTER_WIDTH = 0.59
_FIRST_WIDE_LETTER = "\u2e80"


def svg_picture(tree: TopicTree) -> bytes:
    caption = (
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>'
        f'<text x="8" y="34" font-size="24" font-weight="bold" fill="{INK}">{_text(heading(tree)[:52])}</text>'
        f'<text x="{WIDTH - 8}" y="34" font-size="16" text-anchor="end" fill="#57606a">{_text(summary(tree))}</text>'
    )
    tiles = "".join(map(_tile, layout(tree.topics, WIDTH, HEIGHT - _CAPTION, _HEADER)))
    body = f'{caption}<g transform="translate(0 {_CAPTION})">{tiles}</g>'
    return _svg(body, HEIGHT).encode()


def linked_treemap(tree: TopicTree, height: int = 540) -> str:
    """The report's treemap, in which each tile links to its topic."""
    tiles = layout(tree.topics, WIDTH, height, _HEADER)
    return _svg("".join(f'<a href="#{anchor(tile.path)}">{_tile(tile)}</a>' for tile in tiles), height)


def anchor(path: tuple[int, ...]) -> str:
    return "topic-" + "-".join(str(index + 1) for index in path)


def _svg(body: str, height: int) -> str:
    size = f'width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif">{body}</svg>\n'


def _tile(tile: Tile) -> str:
    box = f'x="{tile.x:.1f}" y="{tile.y:.1f}" width="{tile.width:.1f}" height="{tile.height:.1f}"'
    name = f"{one_line(tile.topic.label)} ({len(tile.topic.members)})"
    edge = 2 if min(tile.width, tile.height) > 12 else 0.5
    rectangle = f'<rect {box} fill="{tile.colour}" stroke="#fff" stroke-width="{edge}"/>'
    return f"<g><title>{_text(name)}</title>{rectangle}{''.join(_label(tile, name))}</g>\n"


def _label(tile: Tile, name: str) -> Iterator[str]:
    """A tile's label, in the largest size at which it fits unbroken, else shortened."""
    width, height = tile.width - 2 * _PADDING, _HEADER if tile.divided else tile.height
    top_level = len(tile.path) == 1
    # Bold letters are wider, and those of Chinese and Japanese a whole em.
    letter = (1 if max(name) >= _FIRST_WIDE_LETTER else _LETTER_WIDTH) * (1.1 if top_level else 1)
    for size in (16, 14, 12, 11) if tile.divided or not top_level else (22, 19, 16, 14, 12, 11):
        letters, rows = int(width / (size * letter)), int((height - _PADDING) / (size * 1.25))
        if letters >= max(map(len, name.split())) and len(textwrap.wrap(name, letters)) <= rows:
            break
    if letters < 3 or rows < 1:
        return
    if max(name) < _FIRST_WIDE_LETTER:  # a word that is too long is shortened, not broken
        name = " ".join(word if len(word) <= letters else f"{word[: letters - 1]}…" for word in name.split())
    weight = ' font-weight="bold"' * top_level
    for row, line in enumerate(textwrap.wrap(name, letters, max_lines=rows, placeholder="…")):
        place = f'x="{tile.x + _PADDING:.1f}" y="{tile.y + 4 + size * (1 + 1.25 * row):.1f}"'
        yield f'<text {place} font-size="{size}" fill="{INK}"{weight}>{_text(line)}</text>'


def _text(text: str) -> str:
    return escape(one_line(text))
