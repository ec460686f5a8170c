"""Runs the trained network."""

import json
from functools import cache
from pathlib import Path

import onnxruntime

from kg.extract.readers.model.base import Base
from kg.extract.readers.model.fetching import base_folder
from kg.extract.readers.model.inputs import Inputs
from kg.extract.readers.model.pieces import Arrays

WEIGHTS = Path(__file__).with_name("weights.onnx")


class Network:
    def __init__(self, base: Path, weights: Path = WEIGHTS) -> None:
        self.base = Base(base)
        options = onnxruntime.SessionOptions()
        # A build has a process for each core. One thread also adds up in one order, every time.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_cpu_mem_arena = False  # It would keep the memory of the longest article.
        self._session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
        names = json.loads(self._session.get_modelmeta().custom_metadata_map["features"])
        self._columns = {name: column for column, name in enumerate(names)}

    def scores(self, inputs: Inputs) -> Arrays:
        outputs = self._session.run(None, inputs.arrays(self.base.table, self._columns))
        return {output.name: array for output, array in zip(self._session.get_outputs(), outputs, strict=True)}


@cache
def load() -> Network:
    return Network(base_folder())
