"""`serve`, `demo` and `install-module`, as a GM runs them."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from bridge import MODULE_FOLDER
from bridge.cli import main
from bridge.installing import data_folder


def files_in(folder):
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process there")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_the_bare_command_serves_says_what_to_do_and_stops_cleanly(tmp_path, stop):
    with subprocess.Popen(
        [sys.executable, "-m", "bridge", "--port", "0"],
        env={**os.environ, "LC_ALL": "C", "STEALTH_BRIDGE_HOME": str(tmp_path)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A test run in the background would hand down an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        printed = ""
        while "Ctrl-C" not in printed and (line := process.stdout.readline()):
            printed += line
        process.send_signal(stop)
        rest, errors = process.communicate()
    assert re.search(r"/stealth pair [A-Z2-9]{3}-[A-Z2-9]{3} ws://127\.0\.0\.1:\d+", printed)
    assert (process.returncode, rest.splitlines()[-1], errors) == (0, "Stopped.", "")


def test_a_busy_port_is_named_with_a_way_out(command_line):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        status, _, errors = command_line("serve", "--port", port)
    assert status == 2
    assert errors.startswith(f"Port {port} is in use")
    assert f"--port {port + 1}" in errors


@pytest.mark.parametrize("command", [["serve"], ["doctor"], ["connect", "http://127.0.0.1", "--user", "Stealth"]])
@pytest.mark.parametrize("port", ["65536", "-1", "eighty"])
def test_what_is_no_port_is_refused_before_anything_starts(command_line, command, port):
    status, output, errors = command_line(*command, f"--port={port}")
    assert (status, output, errors) == (2, "", f"{port} is not a port. Give a number from 1 to 65535.\n")


def test_the_doctor_cannot_look_at_any_free_port(command_line):
    assert command_line("doctor", "--port=0") == (2, "", "0 is not a port. Give a number from 1 to 65535.\n")


def test_the_demo_plays_its_scene(command_line):
    status, output, errors = command_line("demo")
    states = [re.findall(r"Rogue: (\w+)\.", step) for step in re.split(r"^\d\. ", output, flags=re.MULTILINE)[1:]]
    nobody = ["unnoticed"] * 3
    assert (status, errors) == (0, "")
    # The lookout's 11 beats the roll of 10 once the light is bright; the cook, in line with the door, sees clearly.
    assert states[:4] == [nobody, nobody, nobody, ["observed", "unnoticed", "observed"]]
    # The crowd's 16 is 11 when watched from both sides, which a roused goblin's 11 ties; the tie is the hider's.
    assert states[4:] == [nobody, nobody, [], [], nobody]
    # The cook's round is 5 spaces south and 3 west, and he walks 6 of them back. The guard goes to the stone.
    assert re.findall(r"column (\d+), row (\d+)", output) == [("14", "5"), ("5", "5")]
    assert "Stealth 11 (crowd 16, watched from both sides −5)" in output


@pytest.mark.parametrize("named", ["", "Data", "Data/modules"])
def test_the_module_is_installed_whole_over_an_older_one(tmp_path, named):
    installed = tmp_path / "Мой Foundry" / "Data" / "modules" / "stealth-bridge"
    installed.mkdir(parents=True)
    (installed / "outdated.mjs").write_text("")
    assert main(["install-module", "--data-path", str(tmp_path / "Мой Foundry" / named)]) == 0
    assert files_in(installed) == files_in(MODULE_FOLDER)
    assert [folder.name for folder in installed.parents[1].iterdir()] == ["modules"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_the_module_is_as_open_to_foundry_as_its_other_folders(tmp_path, monkeypatch):
    ours, data = tmp_path / "ours", tmp_path / "Data"
    (ours / "lang").mkdir(mode=0o700, parents=True)
    (ours / "lang" / "en.json").touch(mode=0o400)
    data.mkdir()
    (data / "plain").touch()
    monkeypatch.setattr("bridge.installing.MODULE_FOLDER", ours)
    # Windows keeps the permissions that a folder inherited where it was made.
    staged, rename = [], Path.rename
    monkeypatch.setattr(Path, "rename", lambda path, to: (staged.append(path.parent.stat().st_mode), rename(path, to)))
    assert main(["install-module", "--data-path", str(data)]) == 0
    installed = data / "modules" / "stealth-bridge"
    assert {*staged, installed.stat().st_mode, (installed / "lang").stat().st_mode} == {data.stat().st_mode}
    assert (installed / "lang" / "en.json").stat().st_mode == (data / "plain").stat().st_mode


@pytest.mark.parametrize("inside", ["worlds", "systems", "worlds/heist"])
def test_a_folder_inside_the_data_folder_stands_for_it(tmp_path, inside):
    (tmp_path / "Data" / inside).mkdir(parents=True)
    assert data_folder(tmp_path / "Data" / inside) == tmp_path / "Data"


def test_installing_into_an_empty_folder_says_that_foundry_does_not_use_it_yet(tmp_path, capsys):
    for is_first in (True, False):
        assert main(["--language", "en", "install-module", "--data-path", str(tmp_path)]) == 0
        assert ("Foundry does not use it yet" in capsys.readouterr().out) is is_first


@pytest.mark.parametrize(
    ("system", "usual"),
    [
        ("win32", "AppData/Local/FoundryVTT"),
        ("darwin", "Library/Application Support/FoundryVTT"),
        ("linux", ".local/share/FoundryVTT"),
    ],
)
def test_the_data_folder_is_found_where_foundry_keeps_it_or_has_moved_it(tmp_path, monkeypatch, system, usual):
    monkeypatch.setattr(sys, "platform", system)
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    for variable in ("LOCALAPPDATA", "XDG_DATA_HOME", "FOUNDRY_VTT_DATA_PATH"):
        monkeypatch.delenv(variable, raising=False)
    for folder in (f"{usual}/Data", f"{usual}/Config", "moved/Data"):
        (tmp_path / folder).mkdir(parents=True)
    assert data_folder(None) == tmp_path / usual / "Data"
    (tmp_path / usual / "Config" / "options.json").write_text(json.dumps({"dataPath": str(tmp_path / "moved")}))
    assert data_folder(None) == tmp_path / "moved" / "Data"


def test_a_folder_that_is_not_foundry_s_is_refused_and_untouched(tmp_path, capsys):
    (tmp_path / "holiday.jpg").write_text("")
    assert main(["--language", "en", "install-module", "--data-path", str(tmp_path)]) == 2
    assert "not Foundry's user data folder" in capsys.readouterr().err
    assert [file.name for file in tmp_path.iterdir()] == ["holiday.jpg"]
