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
        inputs = [pieces, pieces, pieces[1:5], pieces % 2]
        _trace(network.reader, served.READER_INPUTS, inputs, 3, full_precision)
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
    inputs = [states, *map(torch.from_numpy, example.layout.inputs(example.pairs))]
    _trace(network.linker, served.LINKER_INPUTS, inputs, 3, folder / served.LINKER)
    pointers = (
        (network.dating, example.dates, served.DATING),
        (network.joining, example.mentions, served.JOINING),
    )
    for pointer, choices, name in pointers:
        places, features = torch.from_numpy(choices.rows), torch.from_numpy(choices.features).long()
        inputs = [
            torch.zeros(len(places), WIDTH),
            torch.zeros(len(example.layout), WIDTH),
            places,
            features,
        ]
        _trace(pointer, served.POINTER_INPUTS, inputs, 1, folder / name)
    tokenizer.save(str(folder / served.TOKENIZER), pretty=False)


def _trace(
    module: nn.Module, names: tuple[str, ...], inputs: list[Tensor], results: int, file: Path
) -> None:
    outputs = [f"result_{number}" for number in range(results)]
    axes = {name: {0: f"{name}_rows"} for name in (*names, *outputs)}
    if names is served.POINTER_INPUTS:
        for name in ("places", "features", *outputs):
            axes[name][1] = f"{name}_columns"
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            module,
            tuple(inputs),
            file,
            input_names=list(names),
            output_names=outputs,
            dynamic_axes=axes,
            opset_version=20,
            dynamo=False,
        )
