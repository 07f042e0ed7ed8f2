"""The options that `recognize`, `timeline` and `batch` share."""

from datetime import date
from pathlib import Path
from typing import Annotated, Literal

import typer


def _known_encoding(name: str) -> str:
    try:
        "".encode(name)
    except LookupError:
        raise typer.BadParameter("there is none of that name. Try cp1252 or utf-16.") from None
    return name


Files = Annotated[
    list[Path] | None,
    typer.Argument(help="Text or TimeML files; by default, standard input.", show_default=False),
]
ReferenceTime = Annotated[
    str | None,
    typer.Option(
        "--reference-time",
        "-r",
        metavar="DATE",
        help="When the text was written: 2024-03-13, 2024-03-13T09:30 or today. "
        "Without it, words such as 'yesterday' stay undated.",
    ),
]
Timezone = Annotated[
    str | None, typer.Option(metavar="ZONE", help="For times that state none: Europe/London.")
]
Order = Annotated[
    Literal["MDY", "DMY"] | None, typer.Option(case_sensitive=False, help="How to read 04/07/2021.")
]
FiscalYearStart = Annotated[
    int | None, typer.Option(metavar="MONTH", help="The month, 1 to 12, that opens a fiscal year.")
]
Patterns = Annotated[
    str | None, typer.Option(metavar="SET", help="general, news, narrative, social or your own.")
]
Rho = Annotated[
    float | None, typer.Option(metavar="0..1", help="Lower finds more; higher is more precise.")
]
Model = Annotated[
    str | None, typer.Option(metavar="NAME", help="hybrid, c-tlm, s-tlm, tl2rtl or your own.")
]
Encoding = Annotated[
    str, typer.Option(metavar="NAME", callback=_known_encoding, help="Of the input.")
]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Instead of standard output.")
]
Server = Annotated[
    str | None, typer.Option(metavar="URL", help="Use a running service, not this process.")
]

_REQUEST_OPTIONS = ("timezone", "date_order", "fiscal_year_start", "patterns", "rho", "model")


def request_options(context: typer.Context) -> dict[str, object]:
    """The fields of the request that the user set on the command line, checked."""
    from timeloom.files import read_date
    from timeloom_core.wire.faults import explained
    from timeloom_core.wire.timeline import TimelineRequest

    given = context.params
    options = {name: given[name] for name in _REQUEST_OPTIONS if given.get(name) is not None}
    if (written := given["reference_time"]) is not None:
        written = date.today().isoformat() if written == "today" else written
        options["reference_time"] = read_date(written, options.get("date_order"))
    with explained():
        return TimelineRequest(text="", **options).model_dump(include=set(options))
