"""The libraries that Qt's wheels expect of a Linux system. Debian and Ubuntu get them; elsewhere they are named."""

import ctypes
import os
import shutil
import subprocess
import sys

# Each library, and its package on Debian.
LIBRARIES = {
    # Widgets
    "libdbus-1.so.3": "libdbus-1-3",
    "libEGL.so.1": "libegl1",
    "libfontconfig.so.1": "libfontconfig1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
    # X11 and Wayland
    "libwayland-cursor.so.0": "libwayland-cursor0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    # The embedded browser
    "libasound.so.2": "libasound2",
    "libbrotlidec.so.1": "libbrotli1",
    "libgbm.so.1": "libgbm1",
    "libgssapi_krb5.so.2": "libgssapi-krb5-2",
    "libnss3.so": "libnss3",
    "libudev.so.1": "libudev1",
    "libxcb-dri3.so.0": "libxcb-dri3-0",
    "libXcomposite.so.1": "libxcomposite1",
    "libXdamage.so.1": "libxdamage1",
    "libXfixes.so.3": "libxfixes3",
    "libxkbfile.so.1": "libxkbfile1",
    "libXrandr.so.2": "libxrandr2",
    "libXtst.so.6": "libxtst6",
}


def provide(*, for_bundle: bool = False) -> None:
    """What cannot be installed is named, and the run goes on: the window works without the browser's libraries."""
    if sys.platform != "linux":
        return
    missing = {name: package for name, package in LIBRARIES.items() if not _loads(name)}
    if for_bundle and not shutil.which("objdump"):
        missing["objdump"] = "binutils"
    # Debian's own Python runs without the shared library that PyInstaller needs.
    python = f"libpython3.{sys.version_info.minor}"
    if for_bundle and sys.base_prefix == "/usr" and not _loads(f"{python}.so.1.0"):
        missing[f"{python}.so.1.0"] = python
    if missing and not install(list(missing.values())):
        print(f"This system lacks {', '.join(missing)}.", file=sys.stderr)


def install(packages: list[str]) -> bool:
    if not shutil.which("apt-get"):
        return False
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    if not sudo or shutil.which("sudo"):
        print(f"Installing system packages: {' '.join(packages)}", file=sys.stderr)
        apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-o", "DPkg::Lock::Timeout=120"]
        # A refused password ends it here; one broken source in the update does not.
        if _succeeds([*sudo, "true"]):
            _succeeds([*apt, "update"])
            if _succeeds([*apt, "install", "-y", "--no-install-recommends", *map(_present_name, packages)]):
                return True
    names = " ".join(map(_present_name, packages))
    print(f"Ask an administrator to run: apt-get update && apt-get install {names}", file=sys.stderr)
    return False


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _present_name(package: str) -> str:
    """Debian 13 and Ubuntu 24.04 added "t64" to some names."""
    shown = subprocess.run(["apt-cache", "show", f"{package}t64"], capture_output=True).stdout
    return f"{package}t64" if f"Package: {package}t64".encode() in shown.splitlines() else package


def _succeeds(command: list[str]) -> bool:
    return subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL).returncode == 0
