"""A saved page, shown with no script and no network. Importing this is cheap."""

import mimetypes
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QWidget

from searchgrove.browser.pane import PagePane
from searchgrove.translation import tr

if TYPE_CHECKING:
    from searchgrove.browser.pages import GuardedPage
    from searchgrove.browser.served import Deliver

_HOST = "saved.invalid"
_POLICY = (
    "default-src 'none'; form-action 'none'; base-uri 'none'; "
    "style-src 'self' 'unsafe-inline'; img-src 'self' data:; font-src data:"
)
_MOST_COMPANION_BYTES = 5 * 2**20
_ZOOM = 0.8


class SavedPageView(PagePane):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.page: GuardedPage | None = None
        self._markup, self._folder, self._count = "", Path(), 0

    def show_markup(self, markup: str, folder: Path, anchor: str = "") -> None:
        """Pictures and style sheets saved under `folder` are shown too. The view scrolls to the id `anchor`."""
        self._markup, self._folder = markup, folder
        self._count += 1
        url = QUrl(f"https://{_HOST}/?{self._count}")
        url.setFragment(anchor)
        self.when_ready(lambda: self._load(url))

    def _load(self, url: QUrl) -> None:
        from searchgrove.browser.pages import StillPage
        from searchgrove.browser.served import served, served_profile

        if self.page is None:
            profile = served_profile(self._supply, _POLICY)
            self.destroyed.connect(lambda: profile.close())
            self.page = StillPage(profile)
            self.page.renderProcessTerminated.connect(lambda: self.say(tr("The page could not be drawn.")))
        self.show_page(self.page)
        self.page.setZoomFactor(_ZOOM)
        self.page.load(served(url))

    def _supply(self, url: QUrl, deliver: "Deliver") -> None:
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
        deliver(resource)
