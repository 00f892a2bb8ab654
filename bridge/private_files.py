"""Files that only their user can read."""

import os
import secrets
import sys
from functools import partial
from pathlib import Path

# On Windows, what lies in the user's profile inherits a rule that admits that user alone. 0o700 would replace it with
# one for the folder's owner, and after a run as administrator the owner is not the user but the administrators.
_FOLDER_MODE = 0o777 if sys.platform == "win32" else 0o700
_FILE_MODE = 0o600


def make_private_folder(folder: Path) -> None:
    folder.mkdir(mode=_FOLDER_MODE, parents=True, exist_ok=True)


def can_write_in(folder: Path) -> bool:
    """Whether a file could be made there. `tempfile` would try for hours, in a folder that Windows denies us."""
    try:
        probe = next(each for each in (folder, *folder.parents) if each.exists()) / f".{secrets.token_hex(4)}"
        probe.touch()
        probe.unlink()
    except (OSError, StopIteration):
        return False
    return True


def write_private(path: Path, content: bytes) -> None:
    """Replaces the file whole or not at all, and makes its folder if need be. One process at a time may write it."""
    make_private_folder(path.parent)
    new = path.with_suffix(".new")
    new.unlink(missing_ok=True)  # a leftover would keep its own permissions
    try:
        with open(new, "xb", opener=partial(os.open, mode=_FILE_MODE)) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        new.replace(path)
    finally:
        new.unlink(missing_ok=True)
