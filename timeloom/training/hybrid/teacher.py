"""The teacher's answers, which the student learns to imitate."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer
from torch import Tensor

from timeloom.training.hybrid.drafts import drafted, with_events
from timeloom.training.hybrid.examples import Example, Labeller
from timeloom.training.hybrid.network import Network
from timeloom.training.hybrid.objective import Outputs, link
from timeloom_core.timeml.types import AnnotatedText
from timeloom_core.tokens import Tokens
from timeloom_core.wire.recognize import RecognizeRequest
from timeloom_timeline.hybrid.labels import WORD_HEADS
from timeloom_timeline.hybrid.network import EVENT_THRESHOLD
from timeloom_timeline.hybrid.pieces import windows


@dataclass(frozen=True)
class Teacher:
    network: Network
    tokenizer: Tokenizer
    cache: Path

    @torch.no_grad()
    def answers(self, example: Example) -> Outputs:
        outputs = link(self.network, example, self._states(example.tokens))
        return {name: scores.half() for name, scores in outputs.items()}

    @torch.no_grad()
    def example(self, document: AnnotatedText) -> Example:
        """An unlabelled text with the recogniser's time expressions and the teacher's events."""
        request = RecognizeRequest(text=document.text, reference_time=document.reference_time)
        draft = drafted(request, [])
        scores = self.network.reader.heads(self._states(draft.tokens))
        is_event = 1 - scores[:, : WORD_HEADS["event"]].softmax(1)[:, 0] > EVENT_THRESHOLD
        heads = {word: f"e{word}" for word in is_event.nonzero()[:, 0].tolist()}
        return Labeller(with_events(draft, heads)).example()

    def _states(self, tokens: Tokens) -> Tensor:
        """Each word's state. This is the costly part, and all else follows from it."""
        file = self.cache / hashlib.sha256(" ".join(tokens.words).encode()).hexdigest()
        if not file.exists():
            states = self.network.reader.read(list(windows(tokens, self.tokenizer)))
            self.cache.mkdir(exist_ok=True)
            save_file({"states": states.half()}, partial := file.with_suffix(".partial"))
            partial.replace(file)
        return load_file(file)["states"].to(self.network.linker.place.weight)
