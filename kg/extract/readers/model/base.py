"""The pretrained base, of which reading needs the word pieces and their vectors."""

from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from tokenizers import Tokenizer

from kg.extract.nlp.sentence import Unit

# The rest of a long word or name tells nothing more.
_PIECES_OF_A_WORD, _PIECES_OF_A_NAME = 4, 7


class Base:
    def __init__(self, folder: Path) -> None:
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        tokenizer.padding = None
        self._tokenizer = tokenizer.compile()
        with safe_open(folder / "model.safetensors", "numpy") as tensors:
            self.table: NDArray[np.float32] = tensors.get_tensor("embeddings.word_embeddings.weight")
        self.pieces = lru_cache(maxsize=50_000)(self._pieces)

    def spell(self, unit: Unit) -> list[int]:
        return self.pieces(unit.text)

    def _pieces(self, words: str) -> list[int]:
        ids = list(self._tokenizer.encode(words, add_special_tokens=False).ids)
        return ids[: _PIECES_OF_A_NAME if " " in words else _PIECES_OF_A_WORD]
