"""The Foundry module as Foundry installs it: a manifest, and the zip that the manifest names."""

import io
import json
import zipfile
from pathlib import Path
from typing import Any

from bridge import MODULE_FOLDER
from bridge.reading.fields import dig, shortened, text

MANIFEST_NAME = "module.json"
ZIP_NAME = "module.zip"


def manifest(base_url: str) -> dict[str, Any]:
    """The module's manifest, pointing at `base_url`, where both it and the zip will be found."""
    base = base_url.rstrip("/")
    stored: dict[str, Any] = json.loads((MODULE_FOLDER / MANIFEST_NAME).read_bytes())
    return stored | {"manifest": f"{base}/{MANIFEST_NAME}", "download": f"{base}/{ZIP_NAME}"}


def manifest_file(base_url: str) -> bytes:
    return (json.dumps(manifest(base_url), indent=2, ensure_ascii=False) + "\n").encode()


def module_files() -> dict[str, bytes]:
    """The module's files by their paths, without the hidden ones that editors and file managers leave."""
    paths = (path.relative_to(MODULE_FOLDER) for path in MODULE_FOLDER.rglob("*") if path.is_file())
    shipped = (path for path in paths if not any(part.startswith(".") for part in path.parts))
    return {path.as_posix(): (MODULE_FOLDER / path).read_bytes() for path in shipped}


def installed_version(folder: Path) -> str | None:
    """The version of the module in that folder, or None if its manifest cannot be read."""
    try:
        return shortened(text(dig(json.loads(_content(folder / MANIFEST_NAME) or b""), "version")))
    except (ValueError, RecursionError):
        return None


def changed_file(folder: Path) -> str | None:
    """A file that the module in that folder lacks, or has otherwise than ours."""
    # A manifest rightly differs, by where it was installed from.
    files = sorted(module_files().items())
    return next((name for name, ours in files if name != MANIFEST_NAME and _content(folder / name) != ours), None)


def _content(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except OSError:
        return None


def zipped(base_url: str) -> bytes:
    """The module as a zip. The same files give the same bytes, whatever their dates and permissions."""
    files = module_files() | {MANIFEST_NAME: manifest_file(base_url)}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            entry = zipfile.ZipInfo(name, date_time=(1980, 1, 1, 0, 0, 0))
            entry.create_system = 3  # Unix, also when it is built on Windows
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
