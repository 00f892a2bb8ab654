"""`pairings.json` with several writers."""

import subprocess
import sys

import pytest
from filelock import FileLock

from bridge import pairing
from bridge.errors import InputError
from bridge.pairing import Pairings

WRITER = """
import sys
from pathlib import Path
from bridge.pairing import Pairings
pairings = Pairings(Path(sys.argv[1]))
print(flush=True)
input()
for _ in range(15):
    pairings.add("kept", "")
    pairings.revoke([pairings.add("revoked", "")[0].id])
"""


def test_two_processes_lose_neither_a_pairing_nor_a_revocation(tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    command = [sys.executable, "-c", WRITER, tmp_path]
    with subprocess.Popen(command, **pipes) as one, subprocess.Popen(command, **pipes) as other:
        for writer in (one, other):
            writer.stdout.readline()
        for writer in (one, other):
            writer.stdin.write(b"\n")
    assert (one.returncode, other.returncode) == (0, 0)
    assert [each.world for each in Pairings(tmp_path).all()] == ["kept"] * 30
    assert {file.name for file in tmp_path.iterdir()} <= {"pairings.json", "pairings.lock"}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_what_a_killed_writer_left_does_not_open_the_file_to_others(tmp_path):
    (tmp_path / "pairings.new").write_text("{")
    (tmp_path / "pairings.new").chmod(0o666)
    Pairings(tmp_path).add("tomb", "")
    assert (tmp_path / "pairings.json").stat().st_mode & 0o777 == 0o600


def test_a_writer_that_hangs_is_named_and_keeps_no_paired_gm_out(tmp_path, monkeypatch):
    monkeypatch.setattr(pairing, "LOCK_SECONDS", 0.01)
    pairings = Pairings(tmp_path)
    paired, token = pairings.add("tomb", "")
    with FileLock(tmp_path / "pairings.lock"):
        with pytest.raises(InputError) as refusal:
            pairings.revoke([paired.id])
        assert "pairings.lock" in refusal.value.line.args["cause"]
        assert pairings.find(token, "tomb", "") == paired
