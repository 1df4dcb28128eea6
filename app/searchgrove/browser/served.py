"""Pages that Chromium shows or runs while Python supplies every byte, so that Chromium itself requests nothing.

`https://shop.example/a` is loaded as `served-https://shop.example/a`, which keeps relative links working.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QBuffer, QByteArray, QObject, QUrl
from PySide6.QtWebEngineCore import (
    QWebEngineUrlRequestInfo,
    QWebEngineUrlRequestInterceptor,
    QWebEngineUrlRequestJob,
    QWebEngineUrlSchemeHandler,
)

from searchgrove.browser.pages import SERVED_SCHEMES, WEB_SCHEMES, Profile

_PREFIX = "served-"
_Type = QWebEngineUrlRequestInfo.ResourceType
_SERVED_TYPES = (
    *(_Type.ResourceTypeMainFrame, _Type.ResourceTypeStylesheet, _Type.ResourceTypeImage),
    *(_Type.ResourceTypeScript, _Type.ResourceTypeXhr, _Type.ResourceTypeJson),
)
HTML = "text/html; charset=utf-8"


@dataclass(frozen=True, slots=True)
class Resource:
    content_type: str
    body: bytes


# The content for a web address, or None to refuse it.
Supplier = Callable[[QUrl], Resource | None]


def served(url: QUrl) -> QUrl:
    return _with_scheme(url, _PREFIX + url.scheme())


def with_web_addresses(markup: str) -> str:
    """Undo the schemes that scripts have copied from the page's own address."""
    for scheme in SERVED_SCHEMES:
        markup = markup.replace(f"{scheme}://", f"{scheme.removeprefix(_PREFIX)}://")
    return markup


class ServedProfile(Profile):
    """A profile whose every request goes to `supplier`, under the Content-Security-Policy `policy`."""

    def __init__(self, supplier: Supplier, policy: str) -> None:
        super().__init__()
        # Qt does not keep an interceptor alive, and without one every request would go out.
        self._redirector, self._handler = _Redirector(), _SchemeHandler(self, supplier, policy)
        self.web.setUrlRequestInterceptor(self._redirector)
        for scheme in SERVED_SCHEMES:
            self.web.installUrlSchemeHandler(scheme.encode(), self._handler)


class _Redirector(QWebEngineUrlRequestInterceptor):
    def interceptRequest(self, info: QWebEngineUrlRequestInfo) -> None:
        url = info.requestUrl()
        is_known = url.scheme() in (*WEB_SCHEMES, *SERVED_SCHEMES, "data", "blob")
        if not (is_known and info.requestMethod() == b"GET" and info.resourceType() in _SERVED_TYPES):
            info.block(True)
        elif url.scheme() in WEB_SCHEMES:
            info.redirect(served(url))


class _SchemeHandler(QWebEngineUrlSchemeHandler):
    def __init__(self, parent: QObject, supplier: Supplier, policy: str) -> None:
        super().__init__(parent)
        self._supplier, self._policy = supplier, policy

    def requestStarted(self, job: QWebEngineUrlRequestJob) -> None:
        url = job.requestUrl()
        resource = self._supplier(_with_scheme(url, url.scheme().removeprefix(_PREFIX)))
        # A refusal is an empty reply: failing a diverted request crashes the renderer.
        resource = resource or Resource("text/plain", b"")
        # The stubs give a header one value, where Qt takes a list.
        lists: Any = {QByteArray(b"Content-Security-Policy"): [QByteArray(self._policy.encode())]}
        job.setAdditionalResponseHeaders(lists)
        body = QBuffer(job)
        body.setData(resource.body)
        job.reply(resource.content_type.encode(), body)


def _with_scheme(url: QUrl, scheme: str) -> QUrl:
    changed = QUrl(url)
    changed.setScheme(scheme)
    return changed
