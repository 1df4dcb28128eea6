"""Counting a page's pictures without the junk: buttons, icons, spacers and decorative strips."""

import base64
import io
import os
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from urllib.parse import unquote

from searchgrove.ese.extract.outline import Element

Sides = tuple[int, ...]

LEAST_AREA = 2500
MOST_RATIO = 3
_SHORTEST_SIDE = (LEAST_AREA / MOST_RATIO) ** 0.5
_PIXELS = re.compile(r"\s*(\d{1,6})(?:\.\d+)?\s*+(?:px)?\s*")
_STYLED_SIDE = re.compile(r"(?<![-\w])(width|height)\s*:\s*(\d{1,6})(?:\.\d+)?px")
_JUNK_NAME = re.compile(r"icon|logo|spacer|button|btn|sprite|pixel|arrow|bullet|blank|clear|badge|flag|\.svg")
_SIZE_NOTE = re.compile(r"<!-- searchgrove-picture (\w{8}) (\d{1,9})x(\d{1,9}) -->")
_HEADER_BYTES = 1 << 18


def count_images(images: Iterable[Element], folder: Path, markup: str) -> int:
    """Count the pictures that are no junk, sized by their markup, a file in `folder` or a fetched page's notes."""
    noted = {key: (int(width), int(height)) for key, width, height in _SIZE_NOTE.findall(markup[-10_000:])}

    @cache
    def measured(source: str) -> Sides:
        return noted.get(_key(source)) or _sides_of(_saved_picture(source, folder))

    count = 0
    for source, stated in _candidates(images):
        sides = stated if len(stated) == 2 else measured(source)
        if sides:
            count += sides[0] * sides[1] >= LEAST_AREA and max(sides) <= MOST_RATIO * min(sides)
        else:
            count += not _has_junk_name(source)
    return count


def unsized_sources(images: Iterable[Element]) -> list[str]:
    """The pictures worth fetching: they would count, for all that the markup says."""
    sources = dict.fromkeys(source for source, stated in _candidates(images) if len(stated) < 2)
    return [each for each in sources if not (each.startswith("data:") or _has_junk_name(each))]


def size_note(source: str, picture: bytes) -> str:
    sides = _sides_of(picture)
    return f"\n<!-- searchgrove-picture {_key(source)} {sides[0]}x{sides[1]} -->" if sides else ""


def _candidates(images: Iterable[Element]) -> Iterator[tuple[str, Sides]]:
    """Each picture's source and stated sides, unless one of those is already too short."""
    for image in images:
        # Lazy loading keeps the real picture in data-src.
        source = (image.get("data-src") or image.get("src") or "").strip()
        given = {side: match[1] for side in ("width", "height") if (match := _PIXELS.fullmatch(image.get(side) or ""))}
        sides = tuple(map(int, (given | dict(_STYLED_SIDE.findall(image.get("style") or ""))).values()))
        if source and all(side >= _SHORTEST_SIDE for side in sides):
            yield source, sides


def _has_junk_name(source: str) -> bool:
    return bool(_JUNK_NAME.search(source[-60:].lower()))


def _key(source: str) -> str:
    return f"{zlib.crc32(source.encode(errors='replace')):08x}"


def _saved_picture(source: str, folder: Path) -> bytes:
    """The start of a picture that is embedded in the page or saved below its folder."""
    with suppress(OSError, ValueError):
        if source.startswith("data:"):
            return base64.b64decode(source.partition(";base64,")[2])
        relative = os.path.normpath(unquote(source.partition("?")[0]))
        if ":" not in relative and not relative.startswith(("/", "\\", "..")) and (folder / relative).is_file():
            with (folder / relative).open("rb") as file:
                return file.read(_HEADER_BYTES)
    return b""


def _sides_of(picture: bytes) -> Sides:
    if not picture:
        return ()
    import imagesize

    with suppress(OSError, ValueError):
        sides = imagesize.get(io.BytesIO(picture[:_HEADER_BYTES]))
        if min(sides) > 0:
            return tuple(map(int, sides))
    return ()
