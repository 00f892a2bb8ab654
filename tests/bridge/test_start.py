"""What the start script says when it cannot install. The real pip runs, on a folder of made-up wheels."""

import os
import runpy
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
import shutil
def build_editable(folder, *_, **__):
    shutil.copy("made-1-py3-none-any.whl", folder)
    return "made-1-py3-none-any.whl"
build_wheel = build_editable
"""


def make_wheel(folder, name, tag, requires=""):
    with zipfile.ZipFile(folder / f"{name}-1-{tag}.whl", "w") as wheel:
        wheel.writestr(f"{name}-1.dist-info/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n{requires}")
        wheel.writestr(f"{name}-1.dist-info/WHEEL", f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n")


@pytest.fixture
def environment(tmp_path, monkeypatch):
    """The script's names, in a checkout of a project that needs numba. Its Python is ours, which saves making one."""
    (tmp_path / "scripts").mkdir()
    (tmp_path / "pyproject.toml").write_text(PROJECT)
    (tmp_path / "backend.py").write_text(BACKEND)
    make_wheel(tmp_path, "made", "py3-none-any", "Requires-Dist: numba==1\n")
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    offline = {"CONFIG_FILE": os.devnull, "NO_INDEX": "1", "FIND_LINKS": tmp_path.as_uri(), "DRY_RUN": "1"}
    for name, value in offline.items():
        monkeypatch.setenv(f"PIP_{name}", value)
    monkeypatch.setattr(sys, "argv", ["scripts/start.py", "demo"])
    names = runpy.run_path(shutil.copy(ROOT / "scripts/environment.py", tmp_path / "scripts"))["prepare"].__globals__
    names["PYTHON"] = Path(sys.executable)
    return names


def test_a_python_with_no_wheel_is_told_which_to_use_and_builds_no_source(environment, tmp_path):
    make_wheel(tmp_path, "numba", "cp313-cp313-macosx_10_0_ppc")
    (tmp_path / "numba-1.tar.gz").write_text("pip would fail on this")
    with pytest.raises(SystemExit, match=r"(?s)not built for this Python.*3\.13 scripts/start.py demo\nБиблиотека"):
        environment["prepare"]()


def test_no_network_is_not_blamed_on_the_python(environment, tmp_path):
    (tmp_path / "pyproject.toml").write_text(PROJECT.replace("[]", '["hatchling"]'))
    with pytest.raises(SystemExit, match="Check the internet connection"):
        environment["prepare"]()


def test_the_folder_that_another_python_made_is_made_anew(environment, monkeypatch):
    monkeypatch.setattr(sys, "version", "3.99.0")
    monkeypatch.setattr(subprocess, "call", sys.exit)
    with pytest.raises(SystemExit) as first_command:
        environment["prepare"]()
    assert first_command.value.code[1:4] == ["-m", "venv", "--clear"]
