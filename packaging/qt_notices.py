"""Rewrite Qt's and Chromium's third-party notices in packaging/licences. Run it when Qt moves to a new series.

usage: python packaging/qt_notices.py FOLDER

Qt's wheels hold no notices, but its manual has a page for each. FOLDER holds Debian's packages qt6-NAME-doc-html, for
base, declarative, imageformats, positioning, svg, wayland and webengine, unpacked with `dpkg -x`.
"""

import html
import sys
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from bs4 import BeautifulSoup

LICENCES = Path(__file__).resolve().parent / "licences"
_RULE = f"\n\n{'=' * 79}\n"
# The other modules' pages are about examples, tests and libraries that the bundle leaves out.
_QT_MODULES = "core dbus gui imageformats network positioning qml quick svg waylandcompositor"


def main(root: Path) -> None:
    manual = root / "usr/share/qt6/doc"
    qt = [page for module in _QT_MODULES.split() for page in manual.glob(f"qt{module}/*-attribution-*.html")]
    (LICENCES / "Qt, third-party code.txt").write_text(_notices(qt), "utf-8")
    # The manual has no page for some of Chromium's parts, such as Skia and V8. Debian's list of the source has them.
    source = (root / "usr/share/doc/qt6-webengine-doc-html/copyright").read_text("utf-8")
    listing = source[source.index("\nFiles: ") :]
    chromium = (
        f"{_notices(manual.glob('*/*-3rdparty-*.html'))}{_RULE}Qt WebEngine's source, as Debian lists it\n{listing}"
    )
    (LICENCES / "Chromium.txt").write_text(chromium, "utf-8")


def _notices(pages: Iterable[Path]) -> str:
    """Join the pages' notices. Parts that have the same notice share one copy of it."""
    parts: dict[str, list[str]] = defaultdict(list)
    for page in sorted(pages):
        soup = BeautifulSoup(page.read_bytes(), "lxml")
        # Chromium's texts are escaped twice.
        text = "\n\n".join(html.unescape(block.text).strip("\n") for block in soup.select(".descr pre"))
        parts[text or soup.select(".descr")[0].text.strip()].append(soup.select("h1")[0].text)
    return _RULE.join("\n".join([*dict.fromkeys(names), "", text]) for text, names in parts.items()) + "\n"


if __name__ == "__main__":
    main(Path(sys.argv[1]))
