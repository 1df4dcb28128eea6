"""Word vectors from the WordLlama package. They are built from word pieces, so they also cover brands and coinages."""

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from searchgrove.ese.model import EseError
from searchgrove.text.arrays import Reals, unit_rows


@cache
def _model() -> tuple[Any, Reals]:
    """Its two files are read directly: importing the package takes longer, and its loader goes online."""
    from safetensors.numpy import load_file
    from tokenizers import Tokenizer

    package = find_spec("wordllama")
    if package is None or package.origin is None:
        raise EseError("The wordllama package is missing. Reinstall Searchgrove.")
    folder = Path(package.origin).parent
    tokenizer = Tokenizer.from_file(str(folder / "tokenizers" / "l2_supercat_tokenizer_config.json"))
    (table,) = load_file(folder / "weights" / "l2_supercat_256.safetensors").values()
    return tokenizer, table.astype(np.float32)


def meanings(texts: Sequence[str]) -> Reals:
    """A unit vector for each word or short phrase."""
    tokenizer, table = _model()
    pieces = [tokenizer.encode(text.lower(), add_special_tokens=False).ids for text in texts]
    columns = np.array([piece for each in pieces for piece in each], np.intp)
    starts = np.cumsum([0, *map(len, pieces)])
    return unit_rows(csr_array((np.ones(len(columns), np.float32), columns, starts), (len(texts), len(table))) @ table)
