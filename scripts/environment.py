"""The checkout's own Python environment, made on first use. Needs nothing but Python, and any version can say so."""

import hashlib
import os
import re
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / ".venv"
PYTHON = FOLDER / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LEAST_PYTHON = (3, 11)
# Building these from source takes LLVM, Rust or Fortran, and fails after minutes with pages of errors.
WHEELS_ONLY = ("llvmlite", "numba", "numpy", "pydantic-core")

# Nothing is installed yet, so the language files are out of reach.
TOO_OLD = (
    "stealth-bridge needs Python 3.11 or later. Install it from python.org, and run this again.",
    "Для stealth-bridge нужен Python 3.11 или новее. Установите его с python.org и повторите.",
)
INSTALLING = (
    "Installing what stealth-bridge needs. This takes a few minutes, once.",
    "Устанавливается всё нужное для stealth-bridge. Это займёт несколько минут и только один раз.",
)
NO_VENV = (
    "Python could not make the .venv folder. Check that you may write here; on Debian or Ubuntu, install python3-venv.",
    "Python не смог создать папку .venv. Проверьте права на запись; в Debian и Ubuntu установите python3-venv.",
)
NO_WHEEL = (
    "A library that stealth-bridge needs is not built for this Python ({python}). "
    "Install a 64-bit Python 3.13 from python.org, and run: {command}",
    "Библиотека, нужная для stealth-bridge, не собрана для этого Python ({python}). "
    "Установите 64-разрядный Python 3.13 с python.org и запустите: {command}",
)
NOT_INSTALLED = (
    "The installation failed; the cause is above. Check the internet connection, and run this again.",
    "Установка не удалась, причина указана выше. Проверьте подключение к интернету и повторите.",
)


def prepare(extra: str = "") -> None:
    """Install the project with one of its extras, unless that has been done for this `pyproject.toml` and folder."""
    if sys.version_info < LEAST_PYTHON:
        sys.exit("\n".join(TOO_OLD))
    stamp = FOLDER / f"installed-{extra or 'service'}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("\n".join(INSTALLING), file=sys.stderr, flush=True)
    if not _is_usable() and subprocess.call([sys.executable, "-m", "venv", "--clear", str(FOLDER)]):
        sys.exit("\n".join(NO_VENV))
    target = f".[{extra}]" if extra else "."
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", target]
    install += ["--no-compile", "--prefer-binary", "--only-binary", ",".join(WHEELS_ONLY)]
    done = subprocess.run(install, cwd=ROOT, stdout=sys.stderr, stderr=subprocess.PIPE, text=True, errors="replace")
    sys.stderr.write(done.stderr)
    if done.returncode:
        sys.exit(_advice(done.stderr))
    stamp.write_text(wanted)


def _advice(complaint: str) -> str:
    # pip fetches the build's own tools first, so with no network it never comes to name one of these.
    missing = "No matching distribution found for|conflicting dependencies|no matching distributions available"
    if not (re.search(missing, complaint) and re.search("|".join(WHEELS_ONLY), complaint)):
        return "\n".join(NOT_INSTALLED)
    command = subprocess.list2cmdline([*(["py", "-3.13"] if os.name == "nt" else ["python3.13"]), *sys.argv])
    return "\n".join(NO_WHEEL).format(python=f"{sys.version.split()[0]}, {sysconfig.get_platform()}", command=command)


def _is_usable() -> bool:
    """Whether the folder has pip, and is of this Python: the user may have turned to another one after a failure."""
    probe = [str(PYTHON), "-c", "import pip, sys; print(sys.version)"]
    return PYTHON.exists() and subprocess.run(probe, capture_output=True, text=True).stdout.strip() == sys.version
