"""What was searched for and opened, kept on this computer only."""

import json
import sqlite3
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from typing import TypeVar

from searchgrove.errors import SearchgroveError
from searchgrove.store.atomic import make_private_folder, set_aside, write_failure
from searchgrove.store.settings import Settings
from searchgrove.store.versions import newer_version
from searchgrove.text.spelling import fold
from searchgrove.translation import tr

T = TypeVar("T")
VERSION = 1
_ENABLED = "history.enabled"
_TABLE = """CREATE TABLE IF NOT EXISTS entries (
    query TEXT, path BLOB, time REAL, results INTEGER, engines TEXT, words TEXT, PRIMARY KEY (query, path))"""


@dataclass(frozen=True, slots=True)
class HistoryEntry:
    """A search, or an opened file if it has a path."""

    query: str
    path: str
    when: datetime
    results: int
    engines: tuple[str, ...]


class History:
    """The stored history, for any thread. A failure to add or search goes to `notes`; a failure to delete raises."""

    def __init__(self, settings: Settings) -> None:
        self.path = settings.path.with_name("history.sqlite")
        self.notes = settings.notes
        self._settings = settings

    @property
    def enabled(self) -> bool:
        # Switched off in one running copy means off in all.
        return bool(self._settings.latest(_ENABLED, True))

    @enabled.setter
    def enabled(self, enabled: bool) -> None:
        self._settings.set(_ENABLED, enabled)

    def add(self, query: str, results: int = 0, engines: Sequence[str] = (), path: str = "") -> None:
        """Record a search or an opened file. A repeated one moves to the top."""
        if self.enabled and (query.strip() or path):
            words = _storable(fold(f"{query} {path}"))
            row = (*_identity(query, path), time.time(), results, json.dumps(list(engines)), words)
            self._quietly(lambda base: base.execute("REPLACE INTO entries VALUES (?, ?, ?, ?, ?, ?)", row).fetchall())

    def search(self, text: str = "", limit: int = 500) -> list[HistoryEntry]:
        """The entries with all these words, whatever their case and diacritics, newest first."""
        if not self.path.exists():
            return []
        words = _storable(fold(text)).split()[:50]
        conditions = " AND ".join(["1", *["instr(words, ?)"] * len(words)])
        select = f"SELECT * FROM entries WHERE {conditions} ORDER BY time DESC, rowid DESC LIMIT ?"
        rows = self._quietly(lambda base: base.execute(select, (*words, limit)).fetchall())
        return [
            HistoryEntry(
                query, path.decode("utf-8", "surrogatepass"), datetime.fromtimestamp(at), n, tuple(json.loads(asked))
            )
            for query, path, at, n, asked, _ in rows
        ]

    def completions(self, typed: str, limit: int) -> list[str]:
        """Earlier queries with all the typed words: those that begin so, then the newest. None while it is off."""
        if not (typed.strip() and self.enabled):
            return []
        queries = [each.query for each in self.search(typed) if not each.path and each.query != typed.strip()]
        start = fold(typed.lstrip())
        return sorted(queries, key=lambda query: not fold(query).startswith(start))[:limit]

    def remove(self, entries: Iterable[HistoryEntry]) -> None:
        keys = [_identity(each.query, each.path) for each in entries]
        self._run(lambda base: base.executemany("DELETE FROM entries WHERE query = ? AND path = ?", keys))

    def clear(self) -> None:
        self._run(lambda base: base.execute("DELETE FROM entries"))
        try:
            for damaged in self.path.parent.glob(f"{self.path.name}.damaged-*"):
                damaged.unlink(missing_ok=True)
        except OSError as error:
            raise write_failure(self.path.parent, error) from error

    def _quietly(self, work: Callable[[sqlite3.Connection], list[T]]) -> list[T]:
        try:
            return self._run(work)
        except SearchgroveError as error:
            if str(error) not in self.notes:
                self.notes.append(str(error))
            return []

    def _run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        try:
            try:
                return self._transaction(work)
            except sqlite3.DatabaseError as error:
                if getattr(error, "sqlite_errorcode", 0) not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                    raise
                aside = set_aside(self.path)
                self.notes.append(tr("The history was damaged and has been set aside as {path}.", path=aside))
                return self._transaction(work)
        except (OSError, sqlite3.Error) as error:
            raise write_failure(self.path, error) from error

    def _transaction(self, work: Callable[[sqlite3.Connection], T]) -> T:
        make_private_folder(self.path.parent)
        if not self.path.exists():
            self.path.touch(mode=0o600)
        with closing(sqlite3.connect(self.path, timeout=3)) as base, base:
            (version,) = base.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise newer_version(str(self.path))
            base.execute("PRAGMA secure_delete = ON")  # a deleted query must not stay readable in the file
            if version < VERSION:
                base.execute(_TABLE)
                base.execute(f"PRAGMA user_version = {VERSION}")
            return work(base)


def _identity(query: str, path: str) -> tuple[str, bytes]:
    return _storable(query.strip()), path.encode("utf-8", "surrogatepass")


def _storable(text: str) -> str:
    return text.encode("utf-8", "replace").decode()
