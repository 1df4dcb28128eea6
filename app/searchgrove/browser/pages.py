"""The page that every embedded browser uses: it goes to web addresses only and is granted nothing."""

from collections.abc import Sequence

from PySide6.QtCore import QUrl, Signal
from PySide6.QtWebEngineCore import QWebEngineNewWindowRequest, QWebEnginePage, QWebEngineSettings

from searchgrove.browser.profiles import Profile

WEB_SCHEMES = ("http", "https")
# Frames that a page makes for itself; challenges are built of these.
_FRAME_SCHEMES = ("about", "blob", "data")


class GuardedPage(QWebEnginePage):
    refused = Signal(QUrl)
    schemes: Sequence[str] = WEB_SCHEMES

    def __init__(self, profile: Profile) -> None:
        super().__init__(profile.web, profile)
        self.permissionRequested.connect(lambda permission: permission.deny())
        self.certificateError.connect(lambda error: error.rejectCertificate())
        self.fileSystemAccessRequested.connect(lambda request: request.reject())
        self.registerProtocolHandlerRequested.connect(lambda request: request.reject())
        self.newWindowRequested.connect(self._open_here)

    def acceptNavigationRequest(self, url: QUrl | str, type: QWebEnginePage.NavigationType, isMainFrame: bool) -> bool:
        url = QUrl(url)
        if url.scheme() in self.schemes or url == QUrl("about:blank"):
            return True
        if isMainFrame:
            self.refused.emit(url)
        return not isMainFrame and url.scheme() in _FRAME_SCHEMES

    def _open_here(self, request: QWebEngineNewWindowRequest) -> None:
        if request.isUserInitiated() and request.requestedUrl().scheme() in self.schemes:
            self.load(request.requestedUrl())

    # A page may not open dialogs: they would block the window, and pass for the program's own.
    def javaScriptAlert(self, securityOrigin: QUrl | str, msg: str) -> None:
        pass

    def javaScriptConfirm(self, securityOrigin: QUrl | str, msg: str) -> bool:
        return False

    def javaScriptPrompt(self, securityOrigin: QUrl | str, msg: str, defaultValue: str) -> tuple[bool, str]:
        return False, ""

    def chooseFiles(
        self, mode: QWebEnginePage.FileSelectionMode, oldFiles: Sequence[str], acceptedMimeTypes: Sequence[str]
    ) -> list[str]:
        return []

    def javaScriptConsoleMessage(
        self, level: QWebEnginePage.JavaScriptConsoleMessageLevel, message: str, lineNumber: int, sourceID: str
    ) -> None:
        pass


class StillPage(GuardedPage):
    """It runs no script, and follows no link, form or refresh."""

    def __init__(self, profile: Profile) -> None:
        super().__init__(profile)
        self.settings().setAttribute(QWebEngineSettings.WebAttribute.JavascriptEnabled, False)

    def acceptNavigationRequest(self, url: QUrl | str, type: QWebEnginePage.NavigationType, isMainFrame: bool) -> bool:
        return isMainFrame and type == QWebEnginePage.NavigationType.NavigationTypeTyped

    def _open_here(self, request: QWebEngineNewWindowRequest) -> None:
        pass
