"""Where settings and stored data live."""

import os
from pathlib import Path


def home() -> Path:
    """The folder for everything that Searchgrove stores. It may not exist yet."""
    if chosen := os.environ.get("SEARCHGROVE_HOME"):
        return Path(chosen)
    from platformdirs import user_data_path

    return user_data_path("searchgrove", appauthor=False)
