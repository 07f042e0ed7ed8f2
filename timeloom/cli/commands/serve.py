"""`timeloom serve`."""

import os
import signal
import sys
import threading
import time
from typing import Annotated, Literal

import typer

from timeloom.cli.app import app
from timeloom.threads import ONE_THREAD

ServiceName = Literal["timex", "timeline"]


@app.command()
def serve(
    service: Annotated[
        ServiceName | None, typer.Argument(help="Start only this one.", show_default=False)
    ] = None,
    host: Annotated[
        str, typer.Option(envvar="TIMELOOM_HOST", help="0.0.0.0 lets other machines in.")
    ] = "127.0.0.1",
    timex_port: Annotated[int, typer.Option(min=0, max=65535, help="For /recognize.")] = 8001,
    timeline_port: Annotated[int, typer.Option(min=0, max=65535, help="For /timeline.")] = 8002,
    workers: Annotated[
        int, typer.Option(min=1, envvar="TIMELOOM_WORKERS", help="Processes for each service.")
    ] = 1,
    attached: Annotated[bool, typer.Option(hidden=True)] = False,
) -> None:
    """Start the timex and timeline services.

    Other settings are TIMELOOM_* variables, listed in docs/operations.md.

    \b
    Examples:
      timeloom serve
      timeloom serve timex --workers 4
      TIMELOOM_TIMEX_URL=http://timex:8001 timeloom serve timeline
    """
    os.environ.update(ONE_THREAD | os.environ)
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, _exit_in_order)
    if attached:
        threading.Thread(target=_stop_with_parent, daemon=True).start()
    if service is None:
        _serve_both(host, timex_port, timeline_port, workers)
    else:
        _serve_one(service, host, timex_port, timeline_port, workers)


def _serve_one(
    service: ServiceName, host: str, timex_port: int, timeline_port: int, workers: int
) -> None:
    from timeloom_core.http.addresses import listen, url_of

    listener = listen(host, timex_port if service == "timex" else timeline_port)
    url = url_of(host, listener.getsockname()[1])

    from timeloom_core.http import server

    if service == "timex":
        from timeloom_timex.api.app import create_app
    else:
        from timeloom_timeline.api.app import create_app

        os.environ.setdefault("TIMELOOM_TIMEX_URL", url_of(host, timex_port))
    server.run(create_app, listener, workers, loaded=lambda: _announce(service, url))


def _serve_both(host: str, timex_port: int, timeline_port: int, workers: int) -> None:
    from timeloom.servers import ServiceStopped, running_services
    from timeloom_timeline.api.settings import TimelineSettings

    # Read here first, so that a bad setting is reported once rather than by each service.
    log_level = TimelineSettings.from_environment().log_level
    settings = {"TIMELOOM_WORKERS": str(workers), "TIMELOOM_LOG_LEVEL": log_level}
    try:
        with running_services(
            settings, host=host, timex_port=timex_port, timeline_port=timeline_port
        ) as services:
            servers = (services.timex, services.timeline)
            for server in servers:
                _announce(server.name, server.url)
            while not (ended := [s.name for s in servers if s.process.poll() is not None]):
                time.sleep(0.2)
    except ServiceStopped:
        raise typer.Exit(1) from None
    raise ServiceStopped(f"The {ended[0]} service ended, so both were stopped.")


def _announce(service: str, url: str) -> None:
    typer.echo(f"The {service} service is at {url} (API: {url}/docs)")


def _exit_in_order(*_: object) -> None:
    """Unwind, once: a second signal must not cut the stopping of the services short."""
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    sys.exit()


def _stop_with_parent() -> None:
    """The parent holds our standard input open, so it closes even if the parent is killed."""
    os.read(sys.stdin.fileno(), 1)
    os.kill(os.getpid(), signal.SIGTERM)
