"""Importing this module gives Stanza a `timex` processor, which sets `document.timexes`.

    stanza.Pipeline("en", processors="tokenize,pos,lemma,timex", timex_reference_time="2024-03-13")

Any option of a request can be given with the prefix `timex_`, and so can `patterns_dir`.
"""

from bisect import bisect_left
from pathlib import Path
from typing import Any

import stanza
from pydantic import ValidationError
from stanza.models.common.doc import Sentence
from stanza.pipeline.processor import Processor, register_processor

from timeloom_core.errors import InvalidInput
from timeloom_core.wire.recognize import RecognizeRequest
from timeloom_timex.recognizer import Recognizer

stanza.Document.add_property("timexes", default=[])
stanza.Document.add_property(
    "reference_time", setter=lambda document, time: setattr(document, "_reference_time", time)
)
Sentence.add_property("timexes", default=[])


@register_processor("timex")
class TimexProcessor(Processor):  # type: ignore[misc]
    """Gives the document and each sentence `timexes`, as `POST /recognize` would return them."""

    REQUIRES_DEFAULT = frozenset({"tokenize"})
    PROVIDES_DEFAULT = frozenset({"timex"})

    def __init__(self, config: dict[str, Any], pipeline: stanza.Pipeline, device: str) -> None:
        super().__init__(config, pipeline, device)
        folder = config.get("patterns_dir")
        self._recognizer = Recognizer(Path(folder) if folder else None, Path(pipeline.dir))
        self._options = {key: config[key] for key in RecognizeRequest.model_fields if key in config}
        self._recognizer.recognize(self._request("", None))  # so that a wrong option fails now

    def mark_inactive(self) -> None:
        """Stanza calls this on every processor that it holds."""

    def process(self, document: stanza.Document) -> stanza.Document:
        request = self._request(document.text, document.reference_time)
        document._timexes = timexes = self._recognizer.recognize(request).timexes
        starts = [timex.start for timex in timexes]
        for sentence in document.sentences:
            first = bisect_left(starts, sentence.tokens[0].start_char)
            sentence._timexes = timexes[first : bisect_left(starts, sentence.tokens[-1].end_char)]
        return document

    def _request(self, text: str, reference_time: str | None) -> RecognizeRequest:
        own = {"text": text} | ({"reference_time": reference_time} if reference_time else {})
        try:
            return RecognizeRequest.model_validate(self._options | own)
        except ValidationError as error:
            problem = error.errors()[0]
            raise InvalidInput(f"timex_{problem['loc'][0]}: {problem['msg']}.") from error
