"""The user's settings. Each change is merged into the file under a lock, so two running copies keep each other's."""

import threading
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any, overload

from searchgrove.errors import SearchgroveError
from searchgrove.options import Options
from searchgrove.options.declaration import D, Declared, options_from_json
from searchgrove.options.files import ReadOptions
from searchgrove.store.atomic import locked, read_failure, set_aside, write_atomically
from searchgrove.store.home import home
from searchgrove.store.versions import DamagedFile, encode_versioned, parse_versioned
from searchgrove.translation import tr

FORMAT, VERSION = "searchgrove-settings", 1


class Settings:
    """JSON values by key. Nothing here raises: what cannot be stored holds for this run, and `notes` says why."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or home() / "settings.json"
        self.notes: list[str] = []
        self._values: dict[str, Any] = {}
        self._unsaved: dict[str, Any] = {}
        self._guard = threading.Lock()
        try:
            self._values = self._read()
        except DamagedFile:
            self._store({})
        except SearchgroveError as error:
            self._note(str(error))

    def get(self, key: str, default: Any = None) -> Any:
        """The stored value, or the default where there is none of the default's type."""
        value = self._values.get(key)
        kinds = (int, float) if isinstance(default, float) else list if isinstance(default, tuple) else type(default)
        return deepcopy(value) if value is not None and (default is None or isinstance(value, kinds)) else default

    def latest(self, key: str, default: Any = None) -> Any:
        """The value as `get` gives it, but with what another running copy has stored since."""
        return self.get(key, default) if key in self._unsaved else Settings(self.path).get(key, default)

    def set(self, key: str, value: Any) -> None:
        """Store a value. None removes the key."""
        self.update({key: value})

    def update(self, values: Mapping[str, Any]) -> None:
        self._store({key: list(each) if isinstance(each, tuple) else deepcopy(each) for key, each in values.items()})

    @overload
    def options(self) -> Options: ...
    @overload
    def options(self, kind: type[D]) -> D: ...
    def options(self, kind: Any = Options) -> Any:
        stored = {
            each.name: self._values[key] for each in fields(kind) if (key := _key(kind, each.name)) in self._values
        }
        options, complaints = options_from_json(stored, kind)
        for complaint in complaints:
            self._note(tr("A stored option was ignored: {cause}.", cause=complaint))
        return options

    def set_options(self, options: Declared) -> None:
        """Store what differs from the defaults, so that the rest follows the defaults of later releases."""
        kind = type(options)
        defaults, before = asdict(kind()), asdict(self.options(kind))
        per_file = {each.name for each in fields(ReadOptions)} if isinstance(options, ReadOptions) else ()
        self.update(
            {
                _key(kind, name): None if value == defaults[name] else value
                for name, value in asdict(options).items()
                if value != before[name] and name not in per_file
            }
        )

    def _store(self, changes: dict[str, Any]) -> None:
        with self._guard:
            self._unsaved |= changes
            self._values = _changed(self._values, changes)
            try:
                with locked(self.path):
                    body = {"values": _changed(self._read_or_set_aside(), self._unsaved)}
                    write_atomically(self.path, encode_versioned(FORMAT, VERSION, body), private=True)
                self._unsaved = {}
            except SearchgroveError as error:
                self._note(str(error))

    def _read(self) -> dict[str, Any]:
        try:
            data = self.path.read_bytes()
        except FileNotFoundError:
            return {}
        except OSError as error:
            raise read_failure(self.path, error) from error
        values = parse_versioned(data, FORMAT, VERSION, str(self.path)).get("values")
        if not isinstance(values, dict):
            raise DamagedFile(str(self.path), '"values"')
        return values

    def _read_or_set_aside(self) -> dict[str, Any]:
        try:
            return self._read()
        except DamagedFile:
            self._note(tr("The settings were damaged and have been set aside as {path}.", path=set_aside(self.path)))
            return self._values

    def _note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)


def _changed(values: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in (values | changes).items() if value is not None}


def _key(kind: type, name: str) -> str:
    return f"{kind.__name__}.{name}"
