"""Pages that Chromium shows or runs while Python supplies every byte, so that Chromium itself never goes online.

`https://shop.example/a` is loaded as `served-https://shop.example/a`, which keeps relative links working.
"""

from collections.abc import Callable
from dataclasses import dataclass

import shiboken6
from PySide6.QtCore import QBuffer, QByteArray, QObject, QUrl
from PySide6.QtWebEngineCore import (
    QWebEngineUrlRequestInfo,
    QWebEngineUrlRequestInterceptor,
    QWebEngineUrlRequestJob,
    QWebEngineUrlSchemeHandler,
)

from searchgrove.browser.pages import WEB_SCHEMES
from searchgrove.browser.profiles import SERVED_SCHEMES, Profile

_PREFIX = "served-"
HTML = "text/html; charset=utf-8"


@dataclass(frozen=True, slots=True)
class Resource:
    content_type: str
    body: bytes


# To be called on the UI thread, now or later. None refuses the request.
Deliver = Callable[[Resource | None], None]
Supplier = Callable[[QUrl, Deliver], None]


def served(url: QUrl) -> QUrl:
    return _with_scheme(url, _PREFIX + url.scheme())


def with_web_addresses(markup: str) -> str:
    """Undo the schemes that scripts have copied from the page's own address."""
    for scheme in SERVED_SCHEMES:
        markup = markup.replace(f"{scheme}://", f"{scheme.removeprefix(_PREFIX)}://")
    return markup


def served_profile(supplier: Supplier, policy: str) -> Profile:
    """`policy` is the Content-Security-Policy of all that is served."""
    profile = Profile()
    handler = _Handler(profile, supplier, policy)
    for scheme in SERVED_SCHEMES:
        profile.web.installUrlSchemeHandler(scheme.encode(), handler)
    profile.web.setUrlRequestInterceptor(_Diverter(profile))
    return profile


class _Diverter(QWebEngineUrlRequestInterceptor):
    def interceptRequest(self, info: QWebEngineUrlRequestInfo) -> None:
        url = info.requestUrl()
        if info.requestMethod() != b"GET" or url.scheme() not in (*WEB_SCHEMES, *SERVED_SCHEMES, "data", "blob"):
            info.block(True)
        elif url.scheme() in WEB_SCHEMES:
            info.redirect(served(url))


class _Handler(QWebEngineUrlSchemeHandler):
    def __init__(self, parent: QObject, supplier: Supplier, policy: str) -> None:
        super().__init__(parent)
        self._supplier, self._policy = supplier, policy

    def requestStarted(self, job: QWebEngineUrlRequestJob) -> None:
        url = job.requestUrl()
        self._supplier(_with_scheme(url, url.scheme().removeprefix(_PREFIX)), lambda found: self._reply(job, found))

    def _reply(self, job: QWebEngineUrlRequestJob, resource: Resource | None) -> None:
        if not shiboken6.isValid(job):
            return
        if resource is None:
            job.fail(QWebEngineUrlRequestJob.Error.RequestDenied)
            return
        headers = {"Content-Security-Policy": self._policy, "Access-Control-Allow-Origin": "*"}
        job.setAdditionalResponseHeaders(
            {QByteArray(name.encode()): [QByteArray(value.encode())] for name, value in headers.items()}
        )
        body = QBuffer(job)
        body.setData(resource.body)
        job.reply(resource.content_type.encode(), body)


def _with_scheme(url: QUrl, scheme: str) -> QUrl:
    changed = QUrl(url)
    changed.setScheme(scheme)
    return changed
