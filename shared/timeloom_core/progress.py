"""The progress bar of long commands. It goes to standard error, so that pipes stay clean."""

from collections.abc import Iterable
from typing import TypeVar

from rich.console import Console
from rich.progress import track

Item = TypeVar("Item")


def progress(items: Iterable[Item], description: str, total: int | None = None) -> Iterable[Item]:
    return track(items, description, total=total, console=Console(stderr=True))
