"""Pairing codes, and the lasting tokens that they buy."""

import hashlib
import os
import secrets
import time
from collections.abc import Callable, Container
from contextlib import ExitStack, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from filelock import FileLock
from platformdirs import user_data_path
from pydantic import BaseModel, ValidationError

from bridge.errors import InputError
from bridge.private_files import make_private_folder, write_private
from rules.model.lines import say

CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that looks like another
CODE_SECONDS = 30 * 60
MOST_GUESSES = 5
LOCKOUT_SECONDS = 30
LOCK_SECONDS = 10
# A Russian keyboard has letters that look just like these.
_LOOKALIKES = str.maketrans("АВСЕНКМРТХУ", "ABCEHKMPTXY", " -")


def home_folder() -> Path:
    """The folder of all that the service stores."""
    named = os.environ.get("STEALTH_BRIDGE_HOME")
    return Path(named) if named else user_data_path("stealth-bridge", appauthor=False)


class Pairing(BaseModel):
    """One browser's leave to link one world, from one site."""

    id: str
    digest: str
    world: str
    origin: str
    created: datetime


class _PairingFile(BaseModel):
    version: Literal[1] = 1
    pairings: list[Pairing] = []


class Pairings:
    """`pairings.json`. It is read at each use, so that a second service, or a revocation, is seen at once."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "pairings.json"

    def all(self) -> list[Pairing]:
        with ExitStack() as stack:
            # Windows cannot replace a file while it is read. In a folder that takes no lock, nobody is writing.
            with suppress(OSError):
                if self.path.exists():
                    stack.enter_context(self._lock())
            return self._read()

    def add(self, world: str, origin: str) -> tuple[Pairing, str]:
        """A new pairing, and its token, of which only a digest is kept."""
        token = secrets.token_urlsafe(32)
        now = datetime.now(UTC).replace(microsecond=0)
        pairing = Pairing(id=secrets.token_hex(4), digest=_digest(token), world=world, origin=origin, created=now)
        self._change(lambda known: [*known, pairing])
        return pairing, token

    def find(self, token: str, world: str, origin: str) -> Pairing | None:
        """The pairing that a token belongs to. It opens one world, from the site that paired it."""
        digest = _digest(token)
        for pairing in self.all():
            if secrets.compare_digest(pairing.digest, digest) and (pairing.world, pairing.origin) == (world, origin):
                return pairing
        return None

    def revoke(self, ids: Container[str]) -> None:
        self._change(lambda known: [pairing for pairing in known if pairing.id not in ids])

    def version(self) -> object:
        """A value that differs after each change of the file."""
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_ino, status.st_mtime_ns, status.st_size

    def _lock(self) -> FileLock:
        """The system lets go of it when its holder is killed."""
        return FileLock(self.path.with_suffix(".lock"), timeout=LOCK_SECONDS)

    def _read(self) -> list[Pairing]:
        try:
            return _PairingFile.model_validate_json(self.path.read_bytes()).pairings
        except FileNotFoundError:
            return []
        except (OSError, ValidationError):
            raise InputError(say("serve.pairings-unreadable", path=str(self.path))) from None

    def _change(self, change: Callable[[list[Pairing]], list[Pairing]]) -> None:
        try:
            make_private_folder(self.path.parent)
            with self._lock():
                write_private(self.path, _PairingFile(pairings=change(self._read())).model_dump_json(indent=2).encode())
        except OSError as error:
            cause = str(error.strerror or error)
            raise InputError(say("serve.pairings-unwritable", path=str(self.path), cause=cause)) from None


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class PairingCodes:
    """One code at a time. It is replaced when it is used, has expired, or has been guessed at too often."""

    def __init__(self, announce: Callable[[str], None], clock: Callable[[], float] = time.monotonic) -> None:
        self._announce = announce
        self._clock = clock
        self._locked_until = 0.0
        self._draw()

    @property
    def is_locked(self) -> bool:
        return self._clock() < self._locked_until

    def fresh_code(self) -> str:
        """The code for a page that stays open, and must never show one that has expired."""
        if self._clock() >= self._expires:
            self._draw()
            self._announce(self.code)
        return self.code

    def redeem(self, typed: str) -> bool:
        if self.is_locked:
            return False
        is_fresh = self._clock() < self._expires
        is_right = secrets.compare_digest(_letters(typed), _letters(self.code))
        self._guesses += not is_right
        if self._guesses >= MOST_GUESSES:
            self._locked_until = self._clock() + LOCKOUT_SECONDS
        if is_right or not is_fresh or self.is_locked:
            self._draw()
            self._announce(self.code)
        return is_right and is_fresh

    def _draw(self) -> None:
        self.code = "-".join("".join(secrets.choice(CODE_LETTERS) for _ in range(3)) for _ in range(2))
        self._expires = self._clock() + CODE_SECONDS
        self._guesses = 0


def _letters(code: str) -> bytes:
    return code.upper().translate(_LOOKALIKES).encode(errors="replace")
