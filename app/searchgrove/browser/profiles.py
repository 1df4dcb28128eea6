"""WebEngine profiles. Pages are children of their profile's owner, which deletes them first: the reverse crashes."""

import atexit
import shutil
import tempfile
from functools import cache
from pathlib import Path

import shiboken6
from PySide6.QtCore import QCoreApplication, QLockFile, QObject
from PySide6.QtWebEngineCore import (
    QWebEnginePage,
    QWebEngineProfile,
    QWebEngineProfileBuilder,
    QWebEngineSettings,
    QWebEngineUrlScheme,
)

from searchgrove.home import home

# Pages under these schemes are served by Python (see served.py); each stands for the web scheme that it ends in.
SERVED_SCHEMES = {"served-http": 80, "served-https": 443}

_Attribute = QWebEngineSettings.WebAttribute
_SWITCHED_OFF = (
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
            self.web = QWebEngineProfile()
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


class EngineStorage:
    """Where the engines' cookies live. Only one running copy can use the folder; others go off the record."""

    def __init__(self) -> None:
        self._root = home() / "browser" / "engines"
        self._lock = QLockFile(f"{self._root}.lock")
        self._lock.setStaleLockTime(0)  # stale only when its owner is gone, however old
        try:
            self._root.mkdir(parents=True, exist_ok=True)
        except OSError:
            self.is_ours = False
        else:
            self.is_ours = self._lock.tryLock(0)

    def folder(self) -> Path | None:
        if not self.is_ours:
            return None
        marker = self._root / "current"
        name = marker.read_text("ascii", "replace") if marker.is_file() else ""
        kept = None
        for each in [each for each in self._root.iterdir() if each.is_dir()]:
            if each.name == name:
                kept = each
            else:
                shutil.rmtree(each, ignore_errors=True)
        if kept is None:
            kept = Path(tempfile.mkdtemp(prefix="profile-", dir=self._root))
            marker.write_text(kept.name, "ascii")
        return kept

    def clear(self) -> None:
        """Chromium may still write to a closed profile's folder, so the next profile gets a new one."""
        if self.is_ours:
            (self._root / "current").unlink(missing_ok=True)
            self.folder()

    def release(self) -> None:
        self._lock.unlock()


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
