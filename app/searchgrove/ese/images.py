"""Counting a page's pictures without the junk: buttons, icons, spacers and decorative strips."""

import base64
import io
import os
import re
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import unquote

from searchgrove.ese.outline import Element

LEAST_AREA = 2500
MOST_RATIO = 3
_SHORTEST_SIDE = (LEAST_AREA / MOST_RATIO) ** 0.5
_PIXELS = re.compile(r"\s*(\d{1,6})(?:\.\d+)?\s*(?:px)?\s*")
_STYLED_SIDE = re.compile(r"(?<![-\w])(width|height)\s*:\s*(\d{1,6})(?:\.\d+)?px")
_JUNK_NAME = re.compile(r"icon|logo|spacer|button|btn|sprite|pixel|arrow|bullet|blank|clear|badge|flag|\.svg")


def count_images(images: Iterable[Element], folder: Path) -> int:
    """`folder` is where the page is saved, and so where its pictures may be."""
    measured: dict[str, tuple[int, int] | None] = {}
    count = 0
    for image in images:
        # Lazy loading keeps the real picture in data-src.
        source = (image.get("data-src") or image.get("src") or "").strip()
        if not source:
            continue
        sides = _stated_sides(image)
        if len(sides) < 2 and min(sides, default=_SHORTEST_SIDE) >= _SHORTEST_SIDE:
            if source not in measured:
                measured[source] = _measure(source, folder)
            sides = measured[source] or sides
        if len(sides) == 2:
            count += sides[0] * sides[1] >= LEAST_AREA and max(sides) <= MOST_RATIO * min(sides)
        else:
            count += min(sides, default=_SHORTEST_SIDE) >= _SHORTEST_SIDE and not _JUNK_NAME.search(
                source[-60:].lower()
            )
    return count


def _stated_sides(image: Element) -> tuple[int, ...]:
    sides = {side: match[1] for side in ("width", "height") if (match := _PIXELS.fullmatch(image.get(side) or ""))}
    return tuple(map(int, (sides | dict(_STYLED_SIDE.findall(image.get("style") or ""))).values()))


def _measure(source: str, folder: Path) -> tuple[int, int] | None:
    """The size of a picture that is embedded in the page or saved below its folder. Nothing is fetched."""
    relative = os.path.normpath(unquote(source.partition("?")[0]))
    try:
        if source.startswith("data:"):
            data = base64.b64decode(source.partition(";base64,")[2])
        elif ":" in relative or relative.startswith(("/", "\\", "..")) or not (folder / relative).is_file():
            return None
        else:
            with (folder / relative).open("rb") as file:
                data = file.read(1 << 18)
        import imagesize

        width, height = imagesize.get(io.BytesIO(data))
    except (OSError, ValueError):
        return None
    return (width, height) if min(width, height) > 0 else None
