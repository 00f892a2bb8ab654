"""Prints for people. A token's name can hold anything, and must not be able to steer a terminal."""

import errno
import io
import locale
import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass

from bridge.protocol.wording import word
from rules.model.lines import Word


def system_language() -> str:
    named = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), None)
    # Windows sets none of those, and calls the locale "Russian_Russia". `getlocale` fails on some of its names.
    return "ru" if (named or locale.setlocale(locale.LC_CTYPE)).lower().startswith("ru") else "en"


def program() -> str:
    """What the user types to run us. From a checkout that is the start script, which says so."""
    return os.environ.get("STEALTH_BRIDGE_STARTED_AS", "stealth-bridge")


def write_utf8() -> None:
    """Makes the output UTF-8. On Windows a file or a pipe otherwise gets a code page that lacks most letters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def is_closed_pipe(error: OSError) -> bool:
    """Windows calls a write to one an invalid argument, and names no file and no error of its own."""
    is_bare = error.filename is None and getattr(error, "winerror", None) is None
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and error.errno == errno.EINVAL and is_bare)


def printable(text: str) -> str:
    return text if text.isprintable() else "".join(letter if letter.isprintable() else " " for letter in text)


@dataclass(frozen=True)
class Terminal:
    """Prints lines and tables in the user's language."""

    language: str = "en"

    def text(self, what: Word) -> str:
        return printable(word(what, self.language))

    def tell(self, what: Word = "", indent: int = 0) -> None:
        print(" " * indent + self.text(what), flush=True)

    def warn(self, what: Word) -> None:
        print(self.text(what), file=sys.stderr, flush=True)

    def table(self, rows: Sequence[Sequence[Word]], indent: int = 0) -> None:
        cells = [[self.text(cell) for cell in row] for row in rows]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        for row in cells:
            self.tell("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip(), indent)
