"""The files under a folder, in the same order on every run."""

import os
from collections.abc import Iterator
from pathlib import Path

_HIDDEN_BY_WINDOWS = ("thumbs.db", "desktop.ini")


def files_under(folder: Path) -> Iterator[Path]:
    """Hidden files, and the locks of open Office files, are passed over. Links are followed."""
    return _walk(folder, {folder.resolve()})


def _walk(folder: Path, roots: set[Path]) -> Iterator[Path]:
    for name in sorted(os.listdir(folder)):  # noqa: PTH208  # a million names weigh less than paths
        path = folder / name
        if name.startswith((".", "~$")) or name.lower() in _HIDDEN_BY_WINDOWS:
            continue
        if not path.is_dir():
            yield path
        elif _is_new(path, roots):
            yield from _walk(path, roots)


def _is_new(folder: Path, roots: set[Path]) -> bool:
    """No folder is read twice, so links that run in a circle end."""
    target = folder.resolve()
    if not folder.is_symlink():
        return target not in roots
    if any(target.is_relative_to(root) for root in roots):
        return False
    roots.add(target)
    return True
