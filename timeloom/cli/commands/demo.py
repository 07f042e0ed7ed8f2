"""`timeloom demo`."""

import typer

from timeloom.cli.app import app


@app.command()
def demo() -> None:
    """Send an article through both services, and show it all.

    \b
    Example:
      timeloom demo
    """
    import json
    import textwrap
    from importlib.resources import files

    from timeloom.remote import Remote
    from timeloom.servers import running_services
    from timeloom.terminal.table import heading, screen_width
    from timeloom.terminal.timeline import timeline_lines
    from timeloom.terminal.timexes import timex_lines
    from timeloom_core.wire.recognize import RecognizeRequest
    from timeloom_core.wire.timeline import TimelineRequest
    from timeloom_timeline.exports.entries import Report

    examples = files("timeloom_timeline") / "web" / "examples"
    article, *_ = json.loads((examples / "index.json").read_bytes())
    text = (examples / article["file"]).read_text(encoding="utf-8")
    request = {"text": text, "reference_time": article["date"]}
    width = screen_width()

    typer.echo(heading(f"examples/{article['file']}", f"written {article['date']}") + "\n")
    for line in text.splitlines():
        typer.echo(textwrap.fill(line, min(width or 100, 100)))
    typer.secho("\nStarting both services…\n", dim=True)
    with running_services() as services:
        recognition = Remote(services.timex_url).recognize(RecognizeRequest(**request))
        timeline = Remote(services.timeline_url).build(TimelineRequest(**request))
    lines = [
        *timex_lines("POST /recognize", recognition),
        "",
        *timeline_lines("POST /timeline", Report(timeline, text), width),
        "",
        "Next: `timeloom timeline FILE`, or `timeloom serve` for the web page.",
    ]
    typer.echo("\n".join(lines))
