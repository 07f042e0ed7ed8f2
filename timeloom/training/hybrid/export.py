"""The trained network as the files that serving loads."""

import tempfile
import warnings
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from tokenizers import Tokenizer
from torch import Tensor, nn

from timeloom.training.hybrid.examples import Example
from timeloom.training.hybrid.network import WIDTH, Network
from timeloom_timeline.hybrid import network as served


def export(network: Network, tokenizer: Tokenizer, example: Example, folder: Path) -> None:
    """`example` is any document: tracing needs inputs of the right kinds."""
    folder.mkdir(parents=True, exist_ok=True)
    network = network.cpu().eval()
    pieces = torch.arange(8)
    with tempfile.TemporaryDirectory() as scratch:
        full_precision = Path(scratch) / served.READER
        _trace(network.reader, served.READER_INPUTS, [pieces, pieces, pieces[1:5]], full_precision)
        quantize_dynamic(
            full_precision,
            folder / served.READER,
            op_types_to_quantize=["MatMul", "Gather"],
            per_channel=True,
            # Eight full bits overflow on processors without VNNI instructions.
            reduce_range=True,
            weight_type=QuantType.QInt8,
        )
    states = torch.zeros(len(example.tokens), WIDTH)
    inputs = [states, *example.linker_inputs()]
    _trace(network.linker, served.LINKER_INPUTS, inputs, folder / served.LINKER)
    tokenizer.save(str(folder / served.TOKENIZER), pretty=False)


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
