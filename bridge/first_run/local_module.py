"""The module in Foundry's data folder on this computer: how it stands, and its installation."""

import threading
from contextlib import suppress
from pathlib import Path

from bridge.errors import InputError
from bridge.first_run.answers import KeptAnswers
from bridge.first_run.messages import InstallWish, ModuleState
from bridge.first_run.typed_path import read_path
from bridge.installing import data_folder, install, module_in
from bridge.net.module_package import MANIFEST_NAME, changed_file, installed_version
from bridge.protocol.versions import Age, age_of
from rules.model.lines import say


class LocalModule:
    """Its methods wait for the disk, and may be called from any thread."""

    def __init__(self, answers: KeptAnswers) -> None:
        self._answers = answers
        self._turn = threading.Lock()
        self._last: tuple[object, ModuleState] | None = None

    def state(self, *, is_thorough: bool = False) -> ModuleState | None:
        """None if there is no data folder. Unless `is_thorough`, the files are compared only after an installation."""
        with self._turn:
            if (data := self._data()) is None:
                return None
            stamp = data, _changed_at(data), _changed_at(module_in(data) / MANIFEST_NAME)
            if is_thorough or self._last is None or self._last[0] != stamp:
                self._last = stamp, _inspect(data)
            return self._last[1]

    def install(self, wish: InstallWish) -> None:
        """Installs into the folder that the GM has typed, or else into the one that was found."""
        with self._turn:
            data = self._data() if wish.folder is None else _data_named(wish.folder)
            if data is None:
                raise InputError(say("dashboard.first-run.module.ask"))
            # Of a folder that was found, the page has said so beforehand.
            if wish.folder is not None and _is_unused(data) and not wish.accepts_unused:
                raise InputError(say("dashboard.first-run.module.doubted", folder=str(data.parent)))
            install(data)
            self._last = None
            if wish.folder is not None:
                self._answers.given.data = str(data)
                self._answers.save()

    def _data(self) -> Path | None:
        kept = self._answers.given.data
        for given in (Path(kept), None) if kept else (None,):
            with suppress(InputError, OSError):
                return data_folder(given)
        return None


def _data_named(typed: str) -> Path:
    path = read_path(typed)
    try:
        return data_folder(path)
    except OSError as error:
        raise InputError(say("install.failed", path=str(path), cause=str(error.strerror or error))) from None


def _inspect(data: Path) -> ModuleState:
    folder = module_in(data)
    state = ModuleState(folder=str(data.parent), condition="missing", is_unused=_is_unused(data))
    if _changed_at(folder) is not None:
        state.version = installed_version(folder) or ""
        age = age_of(state.version)
        state.condition = "damaged" if age is None or (age is Age.SAME and changed_file(folder)) else age
    return state


def _is_unused(data: Path) -> bool:
    return _changed_at(data / "worlds") is None and _changed_at(data.parent / "Config") is None


def _changed_at(path: Path) -> int | None:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return None
