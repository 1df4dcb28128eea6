"""Running the sentence models that the tables are distilled from."""

import hashlib
import json
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from huggingface_hub import hf_hub_download

from searchgrove.text.arrays import Reals, unit_rows

ENGLISH_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_CACHE = Path("build", "word_data")
_TOKENS_A_BATCH = 1500
_MOST_TOKENS = 96


def vocabulary(model: str) -> Any:
    """The `vocab` entry of a model's tokenizer."""
    return json.loads(Path(hf_hub_download(model, "tokenizer.json")).read_bytes())["model"]["vocab"]


def embed(model: str, inputs: Sequence[str] | Sequence[list[int]]) -> Reals:
    """A unit vector for each text or list of token numbers. It takes minutes, so the answer is kept in build/."""
    kept = _CACHE / f"{hashlib.sha256(repr((model, inputs)).encode()).hexdigest()[:16]}.npy"
    if not kept.exists():
        _CACHE.mkdir(parents=True, exist_ok=True)
        np.save(kept, _mean_states(model, inputs).astype(np.float16))
    return unit_rows(np.load(kept).astype(np.float32))


def _mean_states(model: str, inputs: Any) -> Reals:
    torch, transformers = import_module("torch"), import_module("transformers")
    network = transformers.AutoModel.from_pretrained(model).to(torch.bfloat16).requires_grad_(False).eval()
    if isinstance(inputs[0], str):
        tokenizer = transformers.AutoTokenizer.from_pretrained(model)
        inputs = tokenizer(inputs, truncation=True, max_length=_MOST_TOKENS)["input_ids"]
    lengths = np.array([len(each) for each in inputs])
    means = np.zeros((len(inputs), network.config.hidden_size), np.float32)
    # Inputs of one length need no padding.
    for length in np.unique(lengths):
        rows = np.flatnonzero(lengths == length)
        for batch in np.array_split(rows, 1 + len(rows) * length // _TOKENS_A_BATCH):
            states = network(input_ids=torch.tensor([inputs[row] for row in batch])).last_hidden_state
            means[batch] = states.float().mean(1).numpy()
    return means
