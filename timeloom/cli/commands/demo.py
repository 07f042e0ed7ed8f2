"""`timeloom demo`."""

import typer

from timeloom.cli.app import app


@app.command()
def demo() -> None:
    """Send a small matter through both services, and show its chronology.

    \b
    Example:
      timeloom demo
    """
    from importlib.resources import files

    from timeloom.remote import Remote
    from timeloom.servers import running_services
    from timeloom.terminal.chronology import chronology_lines
    from timeloom.terminal.table import heading, screen_width
    from timeloom_timeline.handover.table import Table

    folder = files("timeloom_timeline") / "web" / "examples" / "matter"
    matter = dict(sorted((file.name, file.read_bytes()) for file in folder.iterdir()))
    typer.echo(heading("examples/matter", f"An invented dispute: {', '.join(matter)}"))
    typer.secho("Starting both services, and posting the files to /chronology…\n", dim=True)
    with running_services() as services:
        chronology = Remote(services.timeline_url).chronology(matter)
    lines = [
        *chronology_lines(Table(chronology), screen_width()),
        "",
        "Next: `timeloom chronology FOLDER -o matter.xlsx`, or `timeloom serve` for the web page.",
    ]
    typer.echo("\n".join(lines))
