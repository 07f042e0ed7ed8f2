"""From the inputs to a chronology, reading no more than what was asked for needs."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from timeloom.corpus.chronology.inputs import Inputs, Saved
from timeloom.corpus.chronology.reader import Reader
from timeloom.corpus.records import count_records, file_records
from timeloom.matter import LEFT_OUT
from timeloom_core.collector import loading_for_good
from timeloom_core.errors import InvalidInput
from timeloom_core.wire.chronology import Chronology, Correction, Source
from timeloom_core.wording import counted, some_of
from timeloom_timeline.chronology.compiler import compile_chronology
from timeloom_timeline.chronology.requests import Options


def compiled(inputs: Inputs, reader: Reader, options: Options) -> tuple[Chronology, list[str]]:
    """The chronology, and the ids of saved documents that a changed file has replaced."""
    saved = _saved_sources(inputs.saved)
    names = {file.name for file in inputs.files}
    _require_text(s for s in saved.values() if names.isdisjoint(_lineage(s.id)))
    records = (record for file in inputs.files for record in file_records(file.path, file.name))
    reader.read(records, sum(count_records(file.path) for file in inputs.files))

    texts = {account.source.id: account.text for account in reader.accounts.values()}
    kept = [s for s in saved.values() if texts.keys().isdisjoint(_lineage(s.id))]
    _require_text(kept)
    if kept:
        reader.read(map(reader.job.record, kept), len(kept))
    if not reader.accounts:
        reasons = [f"{name}: {why}" for name, why in sorted(reader.faults.items())]
        raise InvalidInput(" ".join(["There is no document to read.", some_of(reasons)]).strip())

    accounts = sorted(reader.accounts.values(), key=lambda account: account.source.id)
    warnings = _left_out(inputs.saved, names, reader.faults)
    with loading_for_good():
        chronology = compile_chronology(accounts, options, warnings)
    once = {
        "corrections": distinct(chronology.corrections),
        "warnings": list(dict.fromkeys(chronology.warnings)),
    }
    changed = [name for name, s in saved.items() if texts.get(name, s.text) != s.text and s.text]
    return chronology.model_copy(update=once), changed


def gathered(chronologies: Sequence[Chronology]) -> list[Correction]:
    """An older copy of a chronology must not undo what was corrected since."""
    corrections: list[Correction] = []
    for chronology in chronologies:
        if chronology.corrections != corrections[: len(chronology.corrections)]:
            corrections += chronology.corrections
    return corrections


def distinct(corrections: Sequence[Correction]) -> list[Correction]:
    """Each where it last stands, since a later one wins. So a run can be repeated."""
    last_first = {each.model_dump_json(): each for each in reversed(corrections)}
    return list(reversed(last_first.values()))


def _saved_sources(saved: Sequence[Saved]) -> dict[str, Source]:
    sources: dict[str, Source] = {}
    for source in (source for each in saved for source in each.sources()):
        other = sources.setdefault(source.id, source)
        if other.text is None:
            sources[source.id] = source
        elif source.text not in (None, other.text):
            raise InvalidInput(f"Two of the chronologies have different documents {source.id!r}.")
    return sources


def _require_text(sources: Iterable[Source]) -> None:
    if missing := [source.id for source in sources if source.text is None]:
        raise InvalidInput(
            f"This needs the text of {counted(len(missing), 'document')} ({some_of(missing)}), "
            "which neither the chronology file nor a cache beside it holds. Name those files "
            "too. A chronology written with --include-text needs no others."
        )


def _lineage(id: str) -> Iterator[str]:
    """Those of the files that a document may be attached to, and its own id."""
    return accumulate(id.split("/"), "{}/{}".format)


def _left_out(saved: Sequence[Saved], names: set[str], faults: dict[str, str]) -> list[str]:
    """A file that an earlier run could not read is still missing, unless it is named again."""
    earlier = (w.partition(LEFT_OUT) for each in saved for w in each.chronology.warnings)
    still = {
        name: why for name, found, why in earlier if found and names.isdisjoint(_lineage(name))
    }
    return [f"{name}{LEFT_OUT}{why}" for name, why in sorted((still | faults).items())]
