"""What `stealth-bridge.cmd` runs. It lies beside the download's own Python."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_cache_path

LAUNCHER = Path(__file__).parents[1] / "stealth-bridge"
_STANDARD_INPUT = -10
_MOUSE_INPUT, _QUICK_EDIT, _EXTENDED_FLAGS = 0x10, 0x40, 0x80


def as_typed() -> str:
    """The launcher, as it is typed from the working folder. PowerShell insists on the dot."""
    return f".\\{LAUNCHER.name}" if Path.cwd() == LAUNCHER.parent else f'"{LAUNCHER}"'


@contextmanager
def deaf_to_clicks() -> Iterator[None]:
    """A click in a console starts a selection, during which a print waits, and the whole game with it."""
    kernel = ctypes.windll.kernel32  # type: ignore[attr-defined,unused-ignore]
    console, mode = kernel.GetStdHandle(_STANDARD_INPUT), ctypes.c_ulong()
    if not kernel.GetConsoleMode(console, ctypes.byref(mode)):
        yield
        return
    kernel.SetConsoleMode(console, mode.value & ~(_MOUSE_INPUT | _QUICK_EDIT) | _EXTENDED_FLAGS)
    try:
        yield
    finally:
        kernel.SetConsoleMode(console, mode.value)


def launch() -> int:
    # The user's own settings of numba are meant for another Python.
    for name in [name for name in os.environ if name.startswith("NUMBA_")]:
        del os.environ[name]
    os.environ["NUMBA_CACHE_DIR"] = str(user_cache_path("stealth-bridge", appauthor=False))
    os.environ["STEALTH_BRIDGE_STARTED_AS"] = as_typed()
    from bridge.cli import main  # only now, since numba reads its settings when it is imported

    if sys.argv[1:]:
        return main()
    with deaf_to_clicks():
        return main(["serve", "--open"])


if __name__ == "__main__":
    sys.exit(launch())
