"""Clustering e-commerce search engines by their search pages. `cluster` does it in one call."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from searchgrove.ese.library import cluster

__all__ = ["cluster"]


def __getattr__(name: str) -> Any:
    if name != "cluster":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from searchgrove.ese.library import cluster

    return cluster
