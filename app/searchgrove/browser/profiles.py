"""WebEngine profiles. Pages are children of their profile's owner, which deletes them first: the reverse crashes."""

import atexit
from functools import cache
from pathlib import Path

import shiboken6
from PySide6.QtCore import QCoreApplication, QObject
from PySide6.QtWebEngineCore import (
    QWebEnginePage,
    QWebEngineProfile,
    QWebEngineProfileBuilder,
    QWebEngineSettings,
    QWebEngineUrlScheme,
)

# Pages under these schemes are served by Python (see served.py); each stands for the web scheme that it ends in.
SERVED_SCHEMES = {"served-http": 80, "served-https": 443}

_Attribute = QWebEngineSettings.WebAttribute
_SWITCHED_OFF = (
    _Attribute.AutoLoadIconsForPage,
    _Attribute.DnsPrefetchEnabled,
    _Attribute.HyperlinkAuditingEnabled,
    _Attribute.JavascriptCanAccessClipboard,
    _Attribute.JavascriptCanOpenWindows,
    _Attribute.LocalContentCanAccessFileUrls,
    _Attribute.NavigateOnDropEnabled,
    _Attribute.FocusOnNavigationEnabled,
    _Attribute.ScreenCaptureEnabled,
    _Attribute.ErrorPageEnabled,
)
_open: set["Profile"] = set()


class Profile(QObject):
    """A profile and its pages. It is off the record unless given a folder."""

    def __init__(self, folder: Path | None = None) -> None:
        super().__init__()
        _start_once()
        if folder is None:
            self.web = QWebEngineProfile(self)
        else:
            builder = QWebEngineProfileBuilder()
            builder.setPersistentStoragePath(str(folder))
            builder.setCachePath(str(folder))
            # Result pages, and so the user's queries, stay off the disk.
            builder.setHttpCacheType(QWebEngineProfile.HttpCacheType.MemoryHttpCache)
            builder.setPersistentCookiesPolicy(QWebEngineProfile.PersistentCookiesPolicy.ForcePersistentCookies)
            builder.setPersistentPermissionsPolicy(QWebEngineProfile.PersistentPermissionsPolicy.AskEveryTime)
            self.web = builder.createProfile(folder.name, self)
        settings = self.web.settings()
        for attribute in _SWITCHED_OFF:
            settings.setAttribute(attribute, False)
        settings.setAttribute(_Attribute.PlaybackRequiresUserGesture, True)
        settings.setUnknownUrlSchemePolicy(QWebEngineSettings.UnknownUrlSchemePolicy.DisallowUnknownUrlSchemes)
        _open.add(self)

    def close(self) -> None:
        if self in _open:
            _open.remove(self)
            for page in self.findChildren(QWebEnginePage):
                shiboken6.delete(page)
            shiboken6.delete(self.web)


@cache
def _start_once() -> None:
    for name, port in SERVED_SCHEMES.items():
        scheme = QWebEngineUrlScheme(name.encode())
        scheme.setSyntax(QWebEngineUrlScheme.Syntax.HostAndPort)
        scheme.setDefaultPort(port)
        flag = QWebEngineUrlScheme.Flag
        scheme.setFlags(flag.SecureScheme | flag.CorsEnabled | flag.FetchApiAllowed)
        QWebEngineUrlScheme.registerScheme(scheme)
    if application := QCoreApplication.instance():
        application.aboutToQuit.connect(_close_all)
    atexit.register(_close_all)


def _close_all() -> None:
    for profile in list(_open):
        profile.close()
