"""Clustering e-commerce search engines by their search pages: `cluster` them, then `export` the result."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from searchgrove.ese.exporting import export
    from searchgrove.ese.library import cluster

__all__ = ["cluster", "export"]
_MODULES = {"cluster": "library", "export": "exporting"}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
