"""Options of asking engines, ranking and filtering."""

from dataclasses import dataclass

from searchgrove.options.declaration import Declared, option


@dataclass(frozen=True, kw_only=True)
class SearchOptions(Declared):
    engines: tuple[str, ...] = option((), "texts", "Engines", "The engines to ask, in order of rank.")
    results: int = option(150, "integer", "Results", "About how many results to gather in all.", limits=(1, 10_000))
    engine_urls: tuple[tuple[str, str], ...] = option(
        (),
        "pairs",
        "Engine addresses",
        "NAME=URL replaces an engine's scheme, host and port.",
        flag="--engine-url",
        advanced=True,
    )
