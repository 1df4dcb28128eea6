"""The page in which an engine is asked."""

from collections.abc import Callable

from PySide6.QtCore import QDateTime, QObject, QTimer, QUrl
from PySide6.QtNetwork import QNetworkCookie
from PySide6.QtWebEngineCore import (
    QWebEngineHttpRequest,
    QWebEnginePage,
    QWebEngineScript,
    QWebEngineUrlRequestInfo,
    QWebEngineUrlRequestInterceptor,
)

from searchgrove.browser.pages import Profile
from searchgrove.browser.polled_page import PolledPage
from searchgrove.net.exchange import Request

_Type = QWebEngineUrlRequestInfo.ResourceType
_NEVER = (_Type.ResourceTypePrefetch, _Type.ResourceTypePing)
_PICTURES = (_Type.ResourceTypeImage, _Type.ResourceTypeMedia)
_SETTINGS_SECONDS = 3600
_MOST_REROUTES = 20


class _Interceptor(QWebEngineUrlRequestInterceptor):
    """Applies the user's address for the engine, and keeps results' sites from learning that they were found."""

    def __init__(self, parent: QObject, reroute: Callable[[str], str]) -> None:
        super().__init__(parent)
        self._reroute = reroute
        self.outside_pictures = False

    def interceptRequest(self, info: QWebEngineUrlRequestInfo) -> None:
        url, page_host = info.requestUrl(), info.firstPartyUrl().host()
        # The page itself asks another host; a challenge's own frame may.
        outside = info.initiator().host() == page_host and url.host() not in ("", page_host)
        held_back = outside and info.resourceType() in _PICTURES and not self.outside_pictures
        if held_back or info.resourceType() in _NEVER:
            info.block(True)
        elif (rerouted := self._reroute(address := bytes(url.toEncoded().data()).decode())) != address:
            info.redirect(QUrl(rerouted))


class EnginePage(PolledPage):
    def __init__(self, profile: Profile, request: Request) -> None:
        super().__init__(profile)
        self._origin = QUrl(request.url)
        self._cookies = profile.web.cookieStore()
        self._reroute, self._reroutes = request.reroute, 0
        self._interceptor = _Interceptor(self, request.reroute)
        self.setUrlRequestInterceptor(self._interceptor)
        self._settings = [QNetworkCookie(name.encode(), value.encode()) for name, value in request.cookies]
        for cookie in self._settings:
            cookie.setPath("/")
            cookie.setExpirationDate(QDateTime.currentDateTime().addSecs(_SETTINGS_SECONDS))
            self._cookies.setCookie(cookie, self._origin)
        sent = QWebEngineHttpRequest(self._origin)
        if request.form is not None:
            sent.setMethod(QWebEngineHttpRequest.Method.Post)
            sent.setHeader(b"Content-Type", b"application/x-www-form-urlencoded")
            sent.setPostData(request.form.encode())
        for name, value in request.headers:
            sent.setHeader(name.encode(), value.encode())
        self.load(sent)

    def acceptNavigationRequest(self, url: QUrl | str, type: QWebEnginePage.NavigationType, isMainFrame: bool) -> bool:
        """Load a rerouted redirect anew, since Chromium ignores an interceptor that diverts one."""
        if isMainFrame and type == QWebEnginePage.NavigationType.NavigationTypeRedirect:
            address = bytes(QUrl(url).toEncoded().data()).decode()
            if (rerouted := self._reroute(address)) != address and self._reroutes < _MOST_REROUTES:
                self._reroutes += 1
                QTimer.singleShot(0, self, lambda: self.load(QUrl(rerouted)))
            if rerouted != address:
                return False
        return super().acceptNavigationRequest(url, type, isMainFrame)

    def show_to_person(self) -> None:
        """Allow pictures and sound from anywhere, which a challenge may need."""
        self._interceptor.outside_pictures = True
        self.setAudioMuted(False)
        again = "for (const each of document.images) if (each.src && !each.naturalWidth) each.src = each.src"
        self.runJavaScript(again, QWebEngineScript.ScriptWorldId.ApplicationWorld)

    def forget_settings(self) -> None:
        """Delete the cookies that carried this search's settings, so that they do not apply to the next."""
        for cookie in self._settings:
            self._cookies.deleteCookie(cookie, self._origin)
        self._settings = []
