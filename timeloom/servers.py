"""The two services as child processes: for `timeloom serve`, the demo, benchmarks and tests."""

import os
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO

from timeloom_core.errors import TimeloomError
from timeloom_core.http.addresses import listen, url_of

LOOPBACK = "127.0.0.1"


class ServiceStopped(TimeloomError):
    """A service that ended by itself. It has written why on its standard error."""


@dataclass(frozen=True, slots=True)
class Server:
    name: str
    url: str
    process: subprocess.Popen[bytes]

    def wait_until_loaded(self) -> None:
        """A service prints one line once it has its port and its models."""
        assert self.process.stdout is not None
        if not self.process.stdout.readline():
            raise ServiceStopped(f"The {self.name} service did not start.")


@dataclass(frozen=True, slots=True)
class Services:
    timex: Server
    timeline: Server

    @property
    def timex_url(self) -> str:
        return self.timex.url

    @property
    def timeline_url(self) -> str:
        return self.timeline.url


def free_port() -> int:
    with listen(LOOPBACK, 0) as listener:
        return int(listener.getsockname()[1])


@contextmanager
def running_services(
    settings: Mapping[str, str] | None = None,
    *,
    host: str = LOOPBACK,
    timex_port: int = 0,
    timeline_port: int = 0,
    log: IO[bytes] | None = None,
) -> Iterator[Services]:
    """Both services, ready, by default on free loopback ports. `settings` are `TIMELOOM_*` values.

    The timeline service is stopped first, since its last requests need the other.
    """
    with listen(host, timex_port) as first, listen(host, timeline_port) as second:
        timex_port, timeline_port = first.getsockname()[1], second.getsockname()[1]
    settings = {**(settings or {}), "TIMELOOM_TIMEX_URL": url_of(host, timex_port)}
    with (
        launched("timex", timex_port, settings, host=host, log=log) as timex,
        launched("timeline", timeline_port, settings, host=host, log=log) as timeline,
    ):
        timex.wait_until_loaded()
        timeline.wait_until_loaded()
        yield Services(timex, timeline)


@contextmanager
def launched(
    name: str,
    port: int,
    settings: Mapping[str, str],
    *,
    host: str = LOOPBACK,
    log: IO[bytes] | None = None,
) -> Iterator[Server]:
    """One service, still loading. It logs only trouble, unless `TIMELOOM_LOG_LEVEL` is set."""
    command = [sys.executable, "-P", "-m", "timeloom", "serve", name, "--attached"]
    with subprocess.Popen(
        [*command, f"--host={host}", f"--{name}-port={port}"],
        env={"TIMELOOM_LOG_LEVEL": "warning", **os.environ, **settings},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=log,
    ) as process:
        try:
            yield Server(name, url_of(host, port), process)
        finally:
            process.terminate()
            process.wait()
