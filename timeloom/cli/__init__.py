"""The `timeloom` command."""

import gc
import importlib
import io
import pkgutil
import sys

import typer

from timeloom.cli import commands
from timeloom.cli.app import app, complain
from timeloom_core.errors import TimeloomError

_FAILED, _MISUSED = 1, 2


def main() -> None:
    for module in pkgutil.iter_modules(commands.__path__, f"{commands.__name__}."):
        importlib.import_module(module.name)
    # A pipe on Windows has a code page that could hold neither users' text nor the drawing.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    status = _run()
    gc.freeze()  # or leaving would spend a tenth of a second in looking for cycles
    sys.exit(status)


def _run() -> int:
    """Run the command, and turn whatever a user can put right into one line."""
    try:
        return app(prog_name="timeloom", standalone_mode=False) or 0
    except typer.TyperException as error:
        message = error.format_message()
        if message.startswith("Usage:"):
            typer.echo(message, err=True)
        else:
            complain(f"{message} (See --help.)")
        return _MISUSED
    except TimeloomError as error:
        complain(str(error))
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    return _FAILED
