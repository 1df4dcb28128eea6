"""The folder of the engines' cookies."""

import shutil
import tempfile
from pathlib import Path

from PySide6.QtCore import QLockFile

from searchgrove.store.atomic import make_private_folder
from searchgrove.store.home import home


class EngineStorage:
    """Only one running copy can use it; others go off the record."""

    def __init__(self) -> None:
        self._root = home() / "browser" / "engines"
        self._lock = QLockFile(f"{self._root}.lock")
        self._lock.setStaleLockTime(0)  # stale only when its owner is gone, however old
        try:
            make_private_folder(self._root)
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
