"""The checkout's own Python environment, made on first use. Needs nothing but Python, and any version can say so."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / ".venv"
PYTHON = FOLDER / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LEAST_PYTHON = (3, 11)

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
    if not _has_pip() and subprocess.call([sys.executable, "-m", "venv", "--clear", str(FOLDER)]):
        sys.exit("\n".join(NO_VENV))
    target = f".[{extra}]" if extra else "."
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", target]
    if subprocess.call(install, cwd=ROOT, stdout=sys.stderr):
        sys.exit("\n".join(NOT_INSTALLED))
    stamp.write_text(wanted)


def _has_pip() -> bool:
    return PYTHON.exists() and subprocess.call([str(PYTHON), "-c", "import pip"], stderr=subprocess.DEVNULL) == 0
