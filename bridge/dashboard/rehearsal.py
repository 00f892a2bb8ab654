"""The sample table's rehearsal, kept in the service's folder. `docs/developers/formats.md` describes the files.

A browser's own storage would not do: it differs between `localhost` and `127.0.0.1`, and between ports.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Any, Literal

from filelock import FileLock
from pydantic import BaseModel, Field

from bridge.errors import InputError
from bridge.pairing import LOCK_SECONDS
from bridge.private_files import make_private_folder, write_private
from bridge.reading.fields import let_others_run
from rules.model.lines import say

VERSION = 1
PICTURE_ID = "[0-9a-z]{1,32}"


class _SceneInPlay(BaseModel):
    id: str = Field(alias="_id")
    tokens: list[dict[str, Any]]
    walls: list[dict[str, Any]]
    lights: list[dict[str, Any]]
    regions: list[dict[str, Any]]
    tiles: list[dict[str, Any]]


class _KeptScene(BaseModel):
    scene: _SceneInPlay
    original: dict[str, Any]
    pictures: dict[str, Annotated[str, Field(pattern=f"^{PICTURE_ID}$")]]


class _Kept(BaseModel):
    """Only the page gives meaning to the rest."""

    version: Literal[1]
    scenes: Annotated[list[_KeptScene], Field(min_length=1)]

    @property
    def pictures(self) -> set[str]:
        return {id for scene in self.scenes for id in scene.pictures.values()}


class OvertakenError(Exception):
    """Another page has kept its rehearsal since this one last looked."""


class MissingPicturesError(Exception):
    """The page must send these first."""

    def __init__(self, ids: set[str]) -> None:
        super().__init__(ids)
        self.ids = sorted(ids)


class Rehearsal:
    """Its methods wait for the disk. A revision names one content of the file, and is empty while there is none."""

    def __init__(self, home: Path) -> None:
        self._folder = home / "rehearsal"
        self._path = self._folder / "rehearsal.json"
        self._last_understood = ""

    def read(self) -> tuple[bytes, str]:
        """The file and its revision."""
        if not self._path.exists():
            return b"", ""
        with self._locked():
            return self._read()

    def write(self, content: bytes, replaces: str) -> str:
        """Keeps it in place of that revision, and gives its own. Raises `ValueError` for what is no rehearsal."""
        pictures = _Kept.model_validate(_parsed(content)).pictures
        with self._locked():
            if self._read()[1] not in ("", replaces, _revision(content)):
                raise OvertakenError
            if missing := {id for id in pictures if not self._picture(id).exists()}:
                raise MissingPicturesError(missing)
            write_private(self._path, content)
            for file in self._folder.glob("*.picture"):
                if file.stem not in pictures:
                    with suppress(OSError):  # the next write tries again
                        file.unlink()
        self._last_understood = _revision(content)
        return self._last_understood

    def picture(self, id: str) -> bytes | None:
        with suppress(OSError):
            return self._picture(id).read_bytes()
        return None

    def add_picture(self, id: str, content: bytes) -> None:
        with self._locked():
            write_private(self._picture(id), content)

    def _picture(self, id: str) -> Path:
        return self._folder / f"{id}.picture"

    def _read(self) -> tuple[bytes, str]:
        """Refuses a file that we do not understand, so that it is never written over."""
        if not self._path.exists():
            return b"", ""
        content = self._path.read_bytes()
        revision = _revision(content)
        if revision != self._last_understood:
            stored = None
            try:
                _Kept.model_validate(stored := _parsed(content))
            except ValueError:
                version = stored.get("version") if isinstance(stored, dict) else None
                code = "newer" if isinstance(version, int) and version > VERSION else "damaged"
                raise InputError(say(f"dashboard.keeping.{code}", path=str(self._path))) from None
            self._last_understood = revision
        return content, revision

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """Two services may share the folder."""
        try:
            make_private_folder(self._folder.parent)
            make_private_folder(self._folder)
            with FileLock(self._path.with_suffix(".lock"), timeout=LOCK_SECONDS):
                yield
        except OSError as error:
            cause = str(error.strerror or error)
            raise InputError(say("dashboard.keeping.refused", path=str(self._folder), cause=cause)) from None


def _parsed(content: bytes) -> object:
    try:
        return json.loads(content.decode("utf-8-sig"), object_hook=let_others_run)
    except RecursionError:
        raise ValueError("nested too deep") from None


def _revision(content: bytes) -> str:
    return sha256(content).hexdigest()
