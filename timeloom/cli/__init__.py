"""The `timeloom` command."""

import importlib
import pkgutil
import sys

from timeloom.cli import commands
from timeloom.cli.app import app
from timeloom_core.errors import TimeloomError


def main() -> None:
    for module in pkgutil.iter_modules(commands.__path__, f"{commands.__name__}."):
        importlib.import_module(module.name)
    try:
        app()
    except TimeloomError as error:
        sys.exit(f"timeloom: {error}")
