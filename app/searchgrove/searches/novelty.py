"""What a repeated search found that the earlier one had not."""

from collections.abc import Iterable

from searchgrove.identity import result_key
from searchgrove.model import Result


def new_keys(earlier: Iterable[Result], results: Iterable[Result]) -> frozenset[str]:
    """For a saved search, `earlier` is its `seen()`: what a filter hid then is not new now."""
    return frozenset(map(result_key, results)) - frozenset(map(result_key, earlier))
