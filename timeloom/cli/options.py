"""The options that the commands share."""

from collections.abc import Callable
from datetime import date
from functools import wraps
from inspect import Signature, signature
from pathlib import Path
from typing import Annotated, Any, Literal

import typer


def _known_encoding(name: str | None) -> str | None:
    try:
        "".encode(name or "utf-8")
    except LookupError:
        raise typer.BadParameter("there is none of that name. Try cp1252 or utf-16.") from None
    return name


def _anchors(pairs: list[str]) -> dict[str, str]:
    anchors: dict[str, str] = {}
    for pair in pairs:
        name, _, value = map(str.strip, pair.rpartition("="))
        if not name or anchors.setdefault(name, value) != value:
            raise typer.BadParameter(
                f"got {pair!r}. Give each name one date, as NAME=DATE.", param_hint="--anchor"
            )
    return anchors


Files = Annotated[
    list[Path] | None,
    typer.Argument(
        help="Text, mail, PDF, Word, RTF, HTML, Markdown or TimeML; by default, standard input.",
        show_default=False,
    ),
]
Model = Annotated[
    str | None, typer.Option(metavar="NAME", help="hybrid, c-tlm, s-tlm, tl2rtl or your own.")
]
Encoding = Annotated[
    str | None,
    typer.Option(metavar="NAME", callback=_known_encoding, help="Of text. [default: detected]"),
]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Instead of standard output.")
]
Server = Annotated[
    str | None, typer.Option(metavar="URL", help="Use a running service, not this process.")
]
Workers = Annotated[int | None, typer.Option(min=1, metavar="N", help="[default: one a core]")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")]


def with_request_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options of `_request_fields` to a command, whose first argument gets their values.

    Typer reads options from a function's signature, and has no way of its own to share a group.
    """
    _, *own = signature(command).parameters.values()
    shared = signature(_request_fields).parameters

    @wraps(command)
    def run(**arguments: Any) -> None:
        command(_request_fields(**{name: arguments.pop(name) for name in shared}), **arguments)

    vars(run)["__signature__"] = Signature([*own, *shared.values()])
    run.__annotations__ = command.__annotations__ | _request_fields.__annotations__
    return run


def _request_fields(
    reference_time: Annotated[
        str | None,
        typer.Option(
            "--reference-time",
            "-r",
            metavar="DATE",
            help="When the text was written: 2024-03-13, 2024-03-13T09:30 or today. "
            "Without it, words such as 'yesterday' stay undated.",
        ),
    ] = None,
    timezone: Annotated[
        str | None, typer.Option(metavar="ZONE", help="For times that state none: Europe/London.")
    ] = None,
    date_order: Annotated[
        Literal["MDY", "DMY"] | None,
        typer.Option(case_sensitive=False, help="How to read 04/07/2021."),
    ] = None,
    fiscal_year_start: Annotated[
        int | None,
        typer.Option(metavar="MONTH", help="The month, 1 to 12, that opens a fiscal year."),
    ] = None,
    anchor: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=DATE", help="A date to count from: 'Closing Date=2024-03-01'."),
    ] = None,
    holidays: Annotated[
        str | None,
        typer.Option(metavar="PLACE", help="Whose holidays are not business days: US, GB-ENG."),
    ] = None,
    patterns: Annotated[
        str | None,
        typer.Option(metavar="SET", help="general, news, narrative, social or your own."),
    ] = None,
    rho: Annotated[
        float | None, typer.Option(metavar="0..1", help="Lower finds more; higher is more precise.")
    ] = None,
) -> dict[str, object]:
    """The fields of the request that the user set, checked before any input is read."""
    from timeloom.dates import read_date
    from timeloom_core.wire.faults import explained
    from timeloom_core.wire.recognize import RecognizeRequest

    if reference_time is not None:
        written = date.today().isoformat() if reference_time == "today" else reference_time
        reference_time = read_date(written, date_order)
    with explained():
        request = RecognizeRequest(
            text="",
            reference_time=reference_time,
            timezone=timezone,
            date_order=date_order,
            fiscal_year_start=fiscal_year_start,
            anchors=_anchors(anchor) if anchor else None,
            holidays=holidays,
            patterns=patterns,
            rho=rho,
        )
    return request.model_dump(exclude={"text"}, exclude_none=True)
