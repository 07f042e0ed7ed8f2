"""The trained network as the files that serving loads."""

import tempfile
import warnings
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from tokenizers import Tokenizer
from torch import Tensor, nn

from timeloom_timeline.hybrid import model
from timeloom_timeline.hybrid.training.examples import Example
from timeloom_timeline.hybrid.training.network import WIDTH, Network


def export(network: Network, tokenizer: Tokenizer, example: Example, folder: Path) -> None:
    """`example` is any document: tracing needs inputs of the right kinds."""
    folder.mkdir(parents=True, exist_ok=True)
    network = network.cpu().eval()
    pieces = torch.arange(8)
    with tempfile.TemporaryDirectory() as scratch:
        full_precision = Path(scratch) / model.READER
        _trace(network.reader, model.READER_INPUTS, [pieces, pieces, pieces[1:5]], full_precision)
        quantize_dynamic(
            full_precision,
            folder / model.READER,
            op_types_to_quantize=["MatMul", "Gather"],
            per_channel=True,
            # Eight full bits overflow on processors without VNNI instructions.
            reduce_range=True,
            weight_type=QuantType.QInt8,
        )
    states = torch.zeros(len(example.tokens), WIDTH)
    inputs = [states, *example.linker_inputs()]
    _trace(network.linker, model.LINKER_INPUTS, inputs, folder / model.LINKER)
    tokenizer.save(str(folder / model.TOKENIZER), pretty=False)


def _trace(module: nn.Module, names: tuple[str, ...], inputs: list[Tensor], file: Path) -> None:
    outputs = ["vectors", "scores"]
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            module,
            tuple(inputs),
            file,
            input_names=list(names),
            output_names=outputs,
            dynamic_axes={name: {0: f"{name}_rows"} for name in (*names, *outputs)},
            opset_version=20,
            dynamo=False,
        )
