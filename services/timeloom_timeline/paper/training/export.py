"""Writing a trained network as the files that `DirectModel` loads."""

import warnings
from pathlib import Path

import torch
from torch import Tensor

from timeloom_timeline.paper.direct import NETWORK_FILE, VOCABULARY_FILE
from timeloom_timeline.paper.inputs import Inputs, Vocabulary
from timeloom_timeline.paper.training.network import Network

_AXES = {name: {0: "entities" if name == "last_words" else "words"} for name in Inputs._fields}


def export(
    network: Network, vocabulary: Vocabulary, sample: tuple[Tensor, ...], folder: Path
) -> None:
    (folder / VOCABULARY_FILE).write_text(vocabulary.model_dump_json() + "\n", encoding="utf-8")
    with warnings.catch_warnings():
        # The tracing exporter is deprecated, but it writes an LSTM of any length as one operator.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            network,
            sample,
            folder / NETWORK_FILE,
            input_names=list(Inputs._fields),
            output_names=["intervals"],
            dynamic_axes=_AXES | {"intervals": {0: "rows"}},
            dynamo=False,
        )
