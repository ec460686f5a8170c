"""Multiplies with NumPy's BLAS, which is up to three times as fast as spaCy's own BLIS."""

from typing import Any

from spacy.language import Language
from thinc.api import Model, NumpyOps
from threadpoolctl import ThreadpoolController


def take(nlp: Language) -> None:
    ops = _OneThreadOps()
    for _, component in nlp.pipeline:
        model = getattr(component, "model", None)
        if not isinstance(model, Model):
            continue
        for layer in model.walk():
            if type(layer.ops) is NumpyOps:  # Not a GPU's, nor Apple's.
                layer.ops = ops


class _OneThreadOps(NumpyOps):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(use_blis=False)
        self._libraries = ThreadpoolController().select(user_api="blas")

    def gemm(self, *arguments: Any, **options: Any) -> Any:
        # On matrices this small more threads only spin, on the cores that other workers need.
        with self._libraries.limit(limits=1):
            return super().gemm(*arguments, **options)
