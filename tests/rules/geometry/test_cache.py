import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import rules

# An entry to the kernel that is quick to compile, with a callee in another file.
DIAGONAL = """
from rules.geometry.kernel.compiling import entry
from rules.geometry.kernel.plane import length

@entry
def diagonal(across, down):
    return length(across, down)
"""
# Prints its answer, and whether the compiled code came from the cache.
PROBE = """
from rules.geometry.kernel.diagonal import diagonal
print(diagonal(3.0, 4.0), len(diagonal.stats.cache_hits))
"""


@pytest.fixture
def install(tmp_path):
    shutil.copytree(Path(rules.__file__).parent, tmp_path / "rules", ignore=shutil.ignore_patterns("__pycache__"))
    (tmp_path / "rules/geometry/kernel/diagonal.py").write_text(DIAGONAL, "utf-8")
    return tmp_path


def probe(install, first="", **variables):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    home = dict.fromkeys(("HOME", "XDG_CACHE_HOME"), str(install / "home"))
    command = [sys.executable, "-B", "-c", first + PROBE]
    return subprocess.check_output(command, cwd=install, env=inherited | home | variables, text=True).split()


def change_a_callee(install):
    callee = install / "rules/geometry/kernel/plane.py"
    callee.write_text(callee.read_text("utf-8").replace("sqrt(dx * dx + dy * dy)", "abs(dx) + abs(dy)"), "utf-8")


def test_an_upgrade_of_a_callee_is_never_served_from_the_cache(install):
    assert [probe(install), probe(install)] == [["5.0", "0"], ["5.0", "1"]]
    change_a_callee(install)
    assert probe(install) == ["7.0", "0"]


def test_a_named_cache_serves_the_same_kernel_in_another_folder_and_no_other_kernel(install):
    named = {"NUMBA_CACHE_DIR": str(install / "cache")}
    assert probe(install, **named) == ["5.0", "0"]
    moved = shutil.copytree(install / "rules", install / "newer/rules", copy_function=shutil.copyfile).parent
    assert probe(moved, **named) == ["5.0", "1"]
    change_a_callee(moved)
    assert probe(moved, **named) == ["7.0", "0"]


def test_the_kernel_runs_where_no_cache_can_be_written(install):
    # Files in the folders' places stop even an administrator from writing there.
    (install / "rules/geometry/kernel/__pycache__").touch()
    (install / "home").touch()
    assert probe(install)[0] == "5.0"


def zero_some_machine_code(data):
    """As a power cut leaves a file. It still unpickles."""
    return data[:600] + bytes(400) + data[1000:]


def test_a_damaged_cache_is_compiled_again_and_mended(install):
    probe(install)
    damages = [("*.nbi", lambda data: b""), ("*.nbc", lambda data: data[:999]), ("*.nbc", zero_some_machine_code)]
    for pattern, damage in damages:
        (file,) = install.rglob(pattern)
        file.write_bytes(damage(file.read_bytes()))
        assert [probe(install), probe(install)] == [["5.0", "0"], ["5.0", "1"]], pattern


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot limit the size of a process's files")
def test_the_kernel_runs_when_the_disk_fills_and_is_cached_once_there_is_room(install):
    full = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))"
    assert [probe(install, full), probe(install), probe(install)] == [["5.0", "0"], ["5.0", "0"], ["5.0", "1"]]
    (index,) = install.rglob("*.nbi")
    index.write_bytes(b"")
    assert probe(install, full.replace("4096", "0")) == ["5.0", "0"]
