"""The file that holds the user's order of engines, profiles and addresses. It never holds a key."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from searchgrove.errors import OptionError, SearchgroveError
from searchgrove.net.addresses import is_web_address
from searchgrove.store.atomic import locked, set_aside, write_atomically
from searchgrove.store.home import home
from searchgrove.store.versions import from_json
from searchgrove.translation import tr

_VERSION = 1


@dataclass
class Preferences:
    order: list[str] = field(default_factory=list)
    deleted: list[str] = field(default_factory=list)
    profiles: dict[str, list[str]] = field(default_factory=dict)
    addresses: dict[str, str] = field(default_factory=dict)
    # The engines with a key in the keyring, so that it is not unlocked for those that have none.
    keyed: list[str] = field(default_factory=list)


def server_address(url: str) -> str:
    """A replacement address, checked."""
    url = url.strip()
    try:
        if is_web_address(url) and urlsplit(url).port != 0:
            return url
    except ValueError:
        pass
    raise OptionError(tr("An engine's address must look like https://host or http://host:port, not “{url}”.", url=url))


def read_preferences() -> tuple[Preferences, str]:
    """The stored preferences, or the defaults and what is wrong with the file."""
    try:
        return _load(), ""
    except (OSError, ValueError, SearchgroveError) as error:
        return Preferences(), tr("The engine settings in {file} were not used. {cause}", file=_file(), cause=error)


@contextmanager
def change_preferences() -> Iterator[Preferences]:
    """Read afresh and write back, so that another running copy's changes stay. A damaged file is set aside."""
    with locked(_file()):
        try:
            preferences = _load()
        except ValueError:
            set_aside(_file())
            preferences = Preferences()
        yield preferences
        write_atomically(_file(), json.dumps({"version": _VERSION, **asdict(preferences)}, indent=1), private=True)


def _file() -> Path:
    return home() / "engines.json"


def _load() -> Preferences:
    try:
        data = _file().read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return Preferences()
    try:
        stored = json.loads(data)
        if stored.pop("version") > _VERSION:
            raise SearchgroveError(tr("The engine settings were written by a newer version of Searchgrove."))
        found = from_json(stored, Preferences)
    except (AttributeError, KeyError, TypeError, RecursionError):
        raise ValueError(tr("The file is damaged.")) from None
    if stored.keys() - vars(found).keys():  # writing it back would lose them
        raise ValueError(tr("The file is damaged."))
    found.addresses = {name: server_address(url) for name, url in found.addresses.items()}
    return found
