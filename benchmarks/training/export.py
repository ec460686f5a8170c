"""Writes the network for onnxruntime, with its weights in 8 bits."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic

from kg.extract.readers.model.pieces import Arrays
from training.fitting import Vocabulary
from training.network import INPUTS, OUTPUTS, Network

_SIZES = {
    "words": ["pieces"],
    "tags": ["pieces"],
    "chunks": ["chunks", "longest"],
    "padding": ["chunks", "longest"],
    "places": ["pieces"],
    "positions": ["pieces"],
    "pooling": ["rows", "pieces"],
    "features": ["rows"],
    "relations": ["rows", "rows"],
    "members": ["rows", "parties"],
}


def export(network: Network, vocabulary: Vocabulary, sample: Arrays, target: Path) -> None:
    with TemporaryDirectory() as scratch:
        full = Path(scratch, "full.onnx")
        torch.onnx.export(
            network.eval(),
            tuple(torch.from_numpy(sample[name]) for name in INPUTS),
            full,
            input_names=INPUTS,
            output_names=OUTPUTS,
            dynamic_axes={name: dict(enumerate(sizes)) for name, sizes in _SIZES.items()},
            opset_version=17,
            dynamo=False,
        )
        # With all 8 bits, sums overflow on processors that lack VNNI.
        quantize_dynamic(full, target, per_channel=True, reduce_range=True, weight_type=QuantType.QInt8)
    model = onnx.load(target)
    for node in model.graph.node:
        node.doc_string = ""  # Tracebacks, with this machine's paths.
    onnx.helper.set_model_props(model, {"features": json.dumps(vocabulary.features)})
    onnx.save(model, target)
