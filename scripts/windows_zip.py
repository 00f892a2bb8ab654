"""Assembles the Windows download, on Linux, from the packages that `windows_pins.py` has pinned."""

import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

from packaging.utils import canonicalize_name
from wheels import WINDOWS

from bridge import VERSION

NAME = "stealth-bridge-windows.zip"
PYTHON = "3.11"  # later ones call WMI, which Wine 8 lacks, so they could not be tested
MOST_BYTES = 100_000_000
PARTS = Path(__file__).resolve().parent / "windows"
CONDA_PINS, WHEEL_PINS = PARTS / "conda-pins.txt", PARTS / "wheel-pins.txt"

# With this file beside it, Python looks nowhere else: not in the registry, nor in a Python installed around it.
_SEARCH_PATH = "Lib\nDLLs\nLib\\site-packages\n"
# Explorer unpacks slowly, file by file.
_UNUSED = (
    *("python/pythonw.exe", "python/DLLs/_*test*", "python/DLLs/_tkinter.pyd", "python/DLLs/_sqlite3.pyd"),
    *(f"python/Lib/{name}" for name in ("ensurepip", "idlelib", "lib2to3", "sqlite3", "test", "tkinter", "turtle*")),
    "python/Lib/site-packages/bin",
    "python/Lib/site-packages/*.dist-info/direct_url.json",  # a path on the computer that builds
    *(f"python/Lib/site-packages/{name}/**/tests" for name in ("llvmlite", "numba", "numpy")),
    *(f"**/*.{suffix}" for suffix in ("c", "cpp", "h", "lib", "pdb", "pxd", "pyi", "pyx")),
    "**/__pycache__",
)


def build(wheel: Path, folder: Path) -> Path:
    """Builds the zip in `folder`, around the service's own wheel."""
    with tempfile.TemporaryDirectory() as scratch:
        top = Path(scratch) / "top"
        _add_python(top, Path(scratch) / "conda")
        _add_wheels(top, wheel)
        _add_launcher(top)
        for pattern in _UNUSED:
            for path in list(top.glob(pattern)):
                shutil.rmtree(path) if path.is_dir() else path.unlink()
        # The files keep their dates. With a fixed one, Python would trust an older version's bytecode.
        with zipfile.ZipFile(folder / NAME, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            for path in sorted(filter(Path.is_file, top.rglob("*"))):
                archive.write(path, path.relative_to(top))
    if (size := (folder / NAME).stat().st_size) > MOST_BYTES:
        sys.exit(f"{NAME} has grown to {size:,} bytes, and must stay under {MOST_BYTES:,}.")
    return folder / NAME


def micromamba_create(prefix: Path, *arguments: str) -> dict[str, Any]:
    program = shutil.which("micromamba")
    if program is None:
        sys.exit("The Windows zip needs micromamba on PATH. See mamba.readthedocs.io for how to install it.")
    command = [program, "create", "--yes", "--json", "--platform=win-64", "--override-channels", "-c", "conda-forge"]
    done = subprocess.run([*command, "--prefix", str(prefix), *arguments], stdout=subprocess.PIPE, check=False)
    if done.returncode:
        sys.exit(f"{done.stdout.decode(errors='replace')}\nmicromamba could not get Windows' Python.")
    report: dict[str, Any] = json.loads(done.stdout)
    return report


def conda_pin(package: dict[str, Any]) -> str:
    return f"{package['name']}={package['version']}={package['build']} sha256:{package['sha256']}"


def _add_python(top: Path, prefix: Path) -> None:
    pins = {line for line in CONDA_PINS.read_text("utf-8").splitlines() if not line.startswith("#")}
    micromamba_create(prefix, "--no-deps", *(pin.split()[0] for pin in pins))
    packages = [json.loads(path.read_bytes()) for path in prefix.glob("conda-meta/*.json")]
    packages = [package for package in packages if package["name"] != "pip"]  # it comes unasked, and is not copied
    if differing := pins ^ set(map(conda_pin, packages)):
        sys.exit("\n".join(["conda-forge's packages are not the pinned ones:", *sorted(differing)]))
    python = top / "python"
    for name in ("DLLs", "Lib"):
        shutil.copytree(prefix / name, python / name, ignore=shutil.ignore_patterns("site-packages"))
    # Beside python.exe, a DLL is found before any of its name on the user's PATH.
    for path in (*prefix.glob("*.exe"), *prefix.glob("*.dll"), *prefix.glob("Library/bin/*.dll")):
        shutil.copyfile(path, python / path.name)
    (python / f"python{PYTHON.replace('.', '')}._pth").write_text(_SEARCH_PATH, "utf-8")
    for package in packages:
        licences = Path(package["extracted_package_dir"]) / "info" / "licenses"
        _add_licences(top, f"{package['name']}-{package['version']}", licences.glob("*"))


def _add_wheels(top: Path, wheel: Path) -> None:
    site = top / "python" / "Lib" / "site-packages"
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile", "--upgrade"]
    for what in (["--require-hashes", "--requirement", str(WHEEL_PINS)], [str(wheel)]):
        if subprocess.call([*install, *WINDOWS.pip_options(PYTHON), "--target", str(site), *what]):
            sys.exit("pip could not get Windows' wheels; the cause is above.")
    installed = list(distributions(path=[str(site)]))
    versions = {canonicalize_name(each.name): each.version for each in installed}
    for each in installed:
        for needed in WINDOWS.needs(each.requires or [], PYTHON):
            version = versions.get(canonicalize_name(needed.name))
            if version is None or version not in needed.specifier:
                sys.exit(f"{each.name} needs {needed}, which is not pinned. Run scripts/windows_pins.py.")
    for info in site.glob("*.dist-info"):
        _add_licences(top, info.stem, [*info.glob("licenses/*"), *info.glob("LICENSE*")])


def _add_licences(top: Path, package: str, licences: Iterable[Path]) -> None:
    folder = top / "licences" / package
    folder.mkdir(parents=True)
    for path in licences:
        (shutil.copytree if path.is_dir() else shutil.copyfile)(path, folder / path.name)
    if not any(folder.iterdir()):
        sys.exit(f"{package} brings no licence, and cannot be shipped without one.")


def _add_launcher(top: Path) -> None:
    shutil.copyfile(PARTS / "launch.py", top / "python" / "launch.py")
    # An old Notepad knows UTF-8 only by its mark. It and cmd both need Windows' line ends.
    for name, encoding in (("stealth-bridge.cmd", "cp866"), ("README.txt", "utf-8-sig")):
        text = (PARTS / name).read_text("utf-8").replace("{version}", VERSION)
        (top / name).write_text(text, encoding, newline="\r\n")
