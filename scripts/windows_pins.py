"""Pins the newest packages that fit the Windows download. It needs the network and micromamba."""

import tempfile
from pathlib import Path

from wheels import WINDOWS, resolve
from windows_zip import CONDA_PINS, PYTHON, WHEEL_PINS, conda_pin, micromamba_create

# conda-forge's Python asks for these, and the service uses none. Its certificates are Windows' own.
LEFT_OUT = {"ca-certificates", "libsqlite", "packaging", "pip", "setuptools", "tk", "tzdata", "vc", "wheel"}


def write(path: Path, pins: list[str]) -> None:
    path.write_text("\n".join(["# Written by scripts/windows_pins.py.", *sorted(pins), ""]), "utf-8", newline="\n")
    print(path)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        packages = micromamba_create(Path(scratch) / "conda", "--dry-run", f"python={PYTHON}")["actions"]["LINK"]
    write(CONDA_PINS, [conda_pin(package) for package in packages if package["name"] not in LEFT_OUT])
    pins = []
    for wheel in resolve(WINDOWS, PYTHON):
        digest = wheel["download_info"]["archive_info"]["hashes"]["sha256"]
        pins.append(f"{wheel['metadata']['name']}=={wheel['metadata']['version']} --hash=sha256:{digest}")
    write(WHEEL_PINS, pins)


if __name__ == "__main__":
    main()
