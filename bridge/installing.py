"""Finds Foundry's user data folder, and copies the module into it."""

import json
import os
import secrets
import shutil
import sys
from pathlib import Path

from bridge import MODULE_FOLDER
from bridge.errors import InputError
from bridge.reading.flags import MODULE_ID
from rules.model.lines import say


def install(data: Path) -> Path:
    """Puts the module into Foundry's `Data` folder, in place of any other version, and gives its folder."""
    destination = module_in(data)
    try:
        _replace_folder(destination)
    except OSError as error:
        raise InputError(say("install.failed", path=str(destination), cause=str(error.strerror or error))) from None
    return destination


def module_in(data: Path) -> Path:
    return data / "modules" / MODULE_ID


def data_folder(given: Path | None) -> Path:
    """Foundry's `Data` folder. People also name that folder itself, or one inside it, for the one around it."""
    if given is None:
        places = usual_places()
        for place in places:
            if data := _data_in(place):
                return data
        raise InputError(say("install.not-found", places=[str(place) for place in places]))
    given = given.expanduser().absolute()
    if given.is_dir():
        for folder in (given, *given.parents):
            if folder.name in ("modules", "systems", "worlds") and folder.parent.name == "Data":
                return folder.parent
        if given.name == "Data":
            return given
    if data := _data_in(given):
        return data
    if given.is_dir() and not any(given.iterdir()):
        return given / "Data"  # Foundry has not been started on it yet
    raise InputError(say("install.not-foundry", path=str(given)))


def usual_places() -> list[Path]:
    home = Path.home()
    by_system = {
        "win32": [Path(os.environ.get("LOCALAPPDATA", home / "AppData" / "Local")) / "FoundryVTT"],
        "darwin": [home / "Library" / "Application Support" / "FoundryVTT"],
    }
    shared = Path(os.environ.get("XDG_DATA_HOME", home / ".local" / "share"))
    elsewhere = [
        shared / "FoundryVTT",
        home / "FoundryVTT",
        home / "foundrydata",
        Path("/local/FoundryVTT"),
        Path("/data"),
    ]
    named = os.environ.get("FOUNDRY_VTT_DATA_PATH")
    return ([Path(named)] if named else []) + by_system.get(sys.platform, elsewhere)


def _data_in(place: Path) -> Path | None:
    """A GM who has moved the data folder leaves its new path in the old one's options."""
    try:
        moved = [Path(json.loads((place / "Config" / "options.json").read_bytes())["dataPath"])]
    except (OSError, ValueError, KeyError, TypeError):
        moved = []
    return next((folder / "Data" for folder in (*moved, place) if (folder / "Data").is_dir()), None)


def _replace_folder(destination: Path) -> None:
    """Copy first and swap after, so that a failure leaves the installed version as it was."""
    destination.parent.mkdir(parents=True, exist_ok=True)
    # Not `tempfile`'s folder: on Windows the copy would keep its owner-only rule, which can shut Foundry out.
    scratch = destination.parent.parent / f"{destination.name}-{secrets.token_hex(4)}"
    scratch.mkdir()
    try:
        new, old = scratch / "new", scratch / "old"
        _copy_module(new)
        if destination.exists() or destination.is_symlink():
            destination.rename(old)
        try:
            new.rename(destination)
        except OSError:
            if old.exists():
                old.rename(destination)
            raise
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _copy_module(folder: Path) -> None:
    """Without the permissions of our own files, which may be read-only or private."""
    for source in filter(Path.is_file, MODULE_FOLDER.rglob("*")):
        copy = folder / source.relative_to(MODULE_FOLDER)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, copy)
