"""A trained S-TLM or C-TLM, run by ONNX Runtime."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from onnxruntime import InferenceSession

from timeloom_core import deadline
from timeloom_core.errors import InvalidInput, ModelError
from timeloom_core.manifest import Manifest
from timeloom_core.timeml.types import AnnotatedText
from timeloom_core.tokens import Tokens
from timeloom_core.wire.timeline import TimelineRequest
from timeloom_timeline.drafting.draft import Draft, Placement
from timeloom_timeline.drafting.protocol import Study
from timeloom_timeline.drafting.runtime import open_session
from timeloom_timeline.paper.inputs import Inputs, Vocabulary
from timeloom_timeline.solver.decode import holds, read_codes
from timeloom_timeline.solver.links import Floats, Links

FORMATS = {"s-tlm": 1, "c-tlm": 1}
NETWORK_FILE = "network.onnx"
VOCABULARY_FILE = "vocabulary.json"
# In words. A longer text is read in overlapping windows, which bounds the LSTMs' memory use.
WINDOW = 4000
OVERLAP = 200


@dataclass(frozen=True, slots=True)
class DirectModel:
    manifest: Manifest
    margin: float  # the one to read relations with, chosen on development data
    _vocabulary: Vocabulary
    _session: InferenceSession

    @classmethod
    def load(cls, folder: Path, threads: int = 1) -> Self:
        manifest = Manifest.read(folder, FORMATS)
        try:
            margin = float(manifest.settings["decoding_margin"])
            vocabulary = Vocabulary.model_validate_json((folder / VOCABULARY_FILE).read_bytes())
        except (KeyError, OSError, TypeError, ValueError) as error:
            raise ModelError(
                f"The model in {folder} is incomplete or corrupt. Restore it or train again."
            ) from error
        return cls(manifest, margin, vocabulary, open_session(folder / NETWORK_FILE, threads))

    def place(self, document: AnnotatedText, tokens: Tokens) -> Floats:
        """A (start, end) row for the reference time, each timex, then each event."""
        inputs = self._vocabulary.encode(document, tokens, contextual=self.manifest.kind == "c-tlm")
        intervals = np.empty((1 + len(inputs.last_words), 2))
        for first in range(0, max(len(inputs.words), 1), WINDOW):
            deadline.check()
            (entities,) = np.nonzero(inputs.last_words // WINDOW == first // WINDOW)
            read = slice(max(first - OVERLAP, 0), first + WINDOW + OVERLAP)
            window = Inputs(
                inputs.words[read],
                inputs.tags[read],
                inputs.features[read],
                inputs.last_words[entities] - read.start,
            )
            (placed,) = self._session.run(None, window._asdict())
            intervals[0], intervals[1 + entities] = placed[0], placed[1:]
        return intervals

    def study(self, request: TimelineRequest, tokens: Tokens) -> Study:
        if request.tlinks:
            raise InvalidInput(f"tlinks: {request.model} takes none. Use hybrid or tl2rtl.")
        return Study(None, self._place)

    def _place(self, draft: Draft, _: Links) -> Placement:
        """These models give no dates. Their links join each entity to the next in the text."""
        document = AnnotatedText.model_construct(
            text=draft.text,
            reference_time=draft.reference_time,
            timexes=list(draft.timexes.values()),
            events=list(draft.events.values()),
        )
        intervals = np.empty((len(draft.ids), 2))
        intervals[[0, *draft.timexes, *draft.events]] = self.place(document, draft.tokens)
        sources = np.arange(1, len(intervals))
        codes = read_codes(intervals, sources, sources - 1, self.margin)
        links = Links(sources, sources - 1, codes, np.ones(len(codes)))
        # A model's own margin can be wide. A listed link should be plain to see on the time-line.
        return Placement(
            intervals, {"predicted": links[holds(intervals, links)]}, margin=self.margin
        )
