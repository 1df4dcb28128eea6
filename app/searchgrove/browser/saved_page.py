"""A saved page, shown with no script and no network. Importing this is cheap."""

import json
import mimetypes
import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QWidget

from searchgrove.browser.pane import PagePane
from searchgrove.translation import tr

if TYPE_CHECKING:
    from searchgrove.browser.pages import GuardedPage
    from searchgrove.browser.served import Resource

_HOST = "saved.invalid"
_POLICY = (
    "default-src 'none'; form-action 'none'; base-uri 'none'; "
    "style-src served-https: 'unsafe-inline'; img-src served-https: data:; font-src data:"
)
_MOST_COMPANION_BYTES = 5 * 2**20
_ZOOM = 0.8
# Our own script, which runs although the page's cannot. Shops hide their search until a script opens it, and icons
# whose style sheet was not saved would fill the view.
_OWN_WORLD = 1
_REVEAL = """anchor => {
    for (const each of [...document.querySelectorAll("svg")].filter(each => each.clientWidth > 150))
        each.style.cssText += "; max-width: 24px; max-height: 24px";
    const marked = document.getElementById(anchor);
    for (let each = marked; each; each = each.parentElement) {
        if (each.matches("details")) each.open = true;
        const style = getComputedStyle(each), force = (name, value) => each.style.setProperty(name, value, "important");
        if (style.display === "none") force("display", "block");
        if (style.visibility !== "visible") force("visibility", "visible");
        if (style.opacity === "0") force("opacity", "1");
    }
    marked?.style.setProperty("scroll-margin", "60px");
    marked?.scrollIntoView({behavior: "instant"});
}"""
_CONNECTING_TAG = re.compile(r"<(?:link|i?frame|fencedframe|meta|base|object|embed)(?=[\s/>])", re.IGNORECASE)
_STYLE_SHEET = re.compile(
    r"""<link(?=[^<>]{0,500}stylesheet)[^<>]{0,500}?href=["']?([^"'<>:]{1,500}?\.css)""", re.IGNORECASE
)


class SavedPageView(PagePane):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.page: GuardedPage | None = None
        self._markup, self._folder, self._anchor, self._count = "", Path(), "", 0

    def show_markup(self, markup: str, folder: Path, anchor: str = "") -> None:
        """Show a page with the pictures and style sheets saved under `folder`, scrolled to the id `anchor`."""
        self._markup, self._folder = _without_connections(markup), folder
        self._anchor = anchor
        self._count += 1
        self.when_ready(lambda: self._load(QUrl(f"https://{_HOST}/?{self._count}")))

    def _load(self, url: QUrl) -> None:
        from searchgrove.browser.pages import StillPage
        from searchgrove.browser.served import ServedProfile, served

        if self.page is None:
            profile = ServedProfile(self._supply, _POLICY)
            self.destroyed.connect(lambda: profile.close())
            self.page = StillPage(profile)
            self.page.loadFinished.connect(self._reveal)
            self.page.renderProcessTerminated.connect(lambda: self.say(tr("The page could not be drawn.")))
        self.show_page(self.page)
        self.page.setZoomFactor(_ZOOM)
        self.page.load(served(url))

    def _reveal(self) -> None:
        if self.page is not None:
            self.page.runJavaScript(f"({_REVEAL})({json.dumps(self._anchor)})", _OWN_WORLD)

    def _supply(self, url: QUrl) -> "Resource | None":
        from searchgrove.browser.served import HTML, Resource

        resource = None
        if url.host() == _HOST and url.path() == "/":
            resource = Resource(HTML, self._markup.encode(errors="replace"))
        elif url.host() == _HOST:
            with suppress(OSError, ValueError):
                file = (self._folder / url.path().lstrip("/")).resolve()
                kind = mimetypes.guess_type(file.name)[0] or ""
                is_companion = file.is_relative_to(self._folder.resolve()) and kind.startswith(("image/", "text/css"))
                if is_companion and file.is_file() and file.stat().st_size <= _MOST_COMPANION_BYTES:
                    resource = Resource(kind, file.read_bytes())
        return resource


def _without_connections(markup: str) -> str:
    """The markup without frames and link hints, for which Chromium connects even if the request is refused.

    This works on the text, since a tree built by another parser could hide a tag that Chromium finds.
    """

    def replace(tag: re.Match[str]) -> str:
        sheet = _STYLE_SHEET.match(markup, tag.start())
        # An unseen element takes the place of each, and inherits its attributes.
        return f'<link rel="stylesheet" href="{sheet[1]}"><wbr' if sheet else "<wbr"

    return _CONNECTING_TAG.sub(replace, markup)
