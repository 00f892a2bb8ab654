"""Reads a path from a page, where no shell has been at it."""

import os
from pathlib import Path

from bridge.errors import InputError
from bridge.reading.fields import shortened
from rules.model.lines import say


def read_path(typed: str) -> Path:
    """Explorer's "Copy as path" adds quotes, and guides to Foundry write `%localappdata%` and `~`."""
    bare = typed.strip().strip("\"'\u202a\u202c")  # a file's Properties window adds the two invisible marks
    if not bare:
        raise InputError(say("dashboard.first-run.no-path"))
    if "\0" not in bare:
        path = Path(os.path.expanduser(os.path.expandvars(bare)))  # noqa: PTH111 (`Path`'s raises for an unknown user)
        if path.is_absolute():
            return path
    raise InputError(say("dashboard.first-run.not-a-path", path=shortened(bare)))
