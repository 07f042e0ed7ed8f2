"""The teacher's answers, which the student learns to imitate."""

from dataclasses import dataclass

import torch
from tokenizers import Tokenizer
from torch import Tensor

from timeloom.training.hybrid.examples import Example, Labeller
from timeloom.training.hybrid.network import Network
from timeloom.training.hybrid.objective import Outputs, link
from timeloom_core.analysis.english import EnglishAnalyser
from timeloom_core.timeml.types import AnnotatedText, Event
from timeloom_core.wire.recognize import RecognizeRequest
from timeloom_timeline.assembly.builder import TimexSource
from timeloom_timeline.hybrid.labels import WORD_HEADS
from timeloom_timeline.hybrid.pieces import windows


@dataclass(frozen=True)
class Teacher:
    network: Network
    tokenizer: Tokenizer

    @torch.no_grad()
    def states(self, text: str) -> Tensor:
        """Each word's state. This is the costly part, and all else follows from it."""
        tokens = EnglishAnalyser.load().analyse(text)
        return self.network.reader.read(list(windows(tokens, self.tokenizer)))[0].half().cpu()

    @torch.no_grad()
    def answers(self, example: Example, states: Tensor) -> Outputs:
        states = states.to(self.network.linker.place.weight)
        outputs = link(self.network, example, states, self.network.reader.heads(states))
        return {name: scores.half() for name, scores in outputs.items()}

    @torch.no_grad()
    def example(self, document: AnnotatedText, states: Tensor, source: TimexSource) -> Example:
        """An unlabelled text with the recogniser's time expressions and the teacher's events."""
        request = RecognizeRequest(text=document.text, reference_time=document.reference_time)
        timexes = source.recognize(request).timexes
        tokens = EnglishAnalyser.load().analyse(document.text)
        scores = self.network.reader.heads(states.to(self.network.linker.place.weight))
        is_event = scores[:, : WORD_HEADS["event"]].softmax(1)[:, 0] < 0.5
        events = [
            Event(id=f"e{word}", start=tokens.starts[word], end=tokens.ends[word], text="")
            for word in is_event.nonzero()[:, 0].tolist()
        ]
        entities = {"timexes": timexes, "events": events}
        return Labeller(document.model_copy(update=entities), tokens).example()
