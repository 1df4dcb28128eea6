"""Where the bundle's programs start."""

import os
import sys
from pathlib import Path

from searchgrove.cli.main import main

if __name__ == "__main__":
    if sys.platform == "linux":
        # Our xdg-open comes first, so that the user's browser does not start with the bundle's libraries.
        launchers = str(Path(__file__).parent / "launchers")
        os.environ["PATH"] = launchers + os.pathsep + os.environ.get("PATH", os.defpath).removeprefix(f"{launchers}:")
    sys.exit(main())
