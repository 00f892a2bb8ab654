"""Builds a release: the wheel, the module's zip and its manifest, the Windows zip, and their checksums.

python scripts/release.py --windows --url https://example.org/stealth-bridge/latest
"""

import argparse
import hashlib
from pathlib import Path
from urllib.parse import urlsplit

import windows_zip
from hatchling.builders.wheel import WheelBuilder

from bridge import MODULE_FOLDER, VERSION
from bridge.net import module_package

ROOT = Path(__file__).resolve().parents[1]


def build(url: str, folder: Path, for_windows: bool) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    archive, manifest = folder / module_package.ZIP_NAME, folder / module_package.MANIFEST_NAME
    archive.write_bytes(module_package.zipped(url))
    manifest.write_bytes(module_package.manifest_file(url))
    files = [Path(wheel), archive, manifest]
    if for_windows:
        files.append(windows_zip.build(Path(wheel), folder))
    checksums = folder / "SHA256SUMS"
    lines = (f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}\n" for file in files)
    checksums.write_text("".join(lines), "utf-8", newline="\n")
    return [*files, checksums]


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the wheel, the module's zip and its manifest, with checksums.")
    parser.add_argument("--url", required=True, help="the folder on the web that will hold module.json and module.zip")
    parser.add_argument("--out", type=Path, default=ROOT / "dist", metavar="DIR", help="where to put them (dist)")
    parser.add_argument("--windows", action="store_true", help="the Windows zip too; needs micromamba and the network")
    arguments = parser.parse_args()
    address = urlsplit(arguments.url)
    if address.scheme not in ("http", "https") or not address.hostname or address.query or address.fragment:
        parser.error("--url must be the http:// or https:// address of a folder")
    if not MODULE_FOLDER.resolve().is_relative_to(ROOT):
        parser.error("another copy of stealth-bridge is installed; install this one with: pip install -e .")
    module = module_package.manifest(arguments.url)["version"]
    if module != VERSION:
        parser.error(f"bridge/__init__.py says {VERSION} and module.json says {module}; give both the same version")
    for path in build(arguments.url, arguments.out.resolve(), arguments.windows):
        print(path)


if __name__ == "__main__":
    main()
