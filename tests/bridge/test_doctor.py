"""`stealth-bridge doctor`, against ports and folders that each test sets up."""

import asyncio
import json

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bridge.cli import main
from bridge.pairing import Pairings
from bridge.server import serving
from tests.browser.harness.service import reserve_port


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("STEALTH_BRIDGE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def foundry(tmp_path):
    (tmp_path / "foundry" / "Data").mkdir(parents=True)
    return tmp_path / "foundry"


@pytest.fixture
def doctor(home, foundry, capsys):
    def run(port, data=foundry):
        capsys.readouterr()
        status = main(["--language", "en", "doctor", "--port", str(port), *(["--data-path", str(data)] * bool(data))])
        return status, capsys.readouterr().out

    return run


@pytest.fixture
def closed_port():
    with reserve_port() as reserved:
        yield reserved.getsockname()[1]


def to_fix(output):
    return [line for line in output.splitlines() if line.startswith("FIX")]


async def test_it_names_each_step_that_is_left_and_passes_once_they_are_done(doctor, home, foundry):
    async with serving(home, 0, print) as service:
        status, output = await asyncio.to_thread(doctor, service.port)
        module, pairing = to_fix(output)
        assert status == 1
        assert f'install-module --data-path "{foundry}"' in module
        assert "No world is paired" in pairing
        assert not home.exists()

        main(["install-module", "--data-path", str(foundry)])
        _, token = Pairings(home).add("heist", "https://foundry.example")
        status, output = await asyncio.to_thread(doctor, service.port)
    assert (status, to_fix(output)) == (0, [])
    assert "heist at https://foundry.example" in output
    assert token not in output
    assert f"Start it in another window: stealth-bridge --port {service.port}" in doctor(service.port)[1]


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("<h1>Router</h1>", "Another program has port"),
        ("[]", "Another program has port"),
        ('{"service": "stealth-bridge", "version": "0.0.1"}', "is version 0.0.1"),
    ],
)
async def test_it_tells_another_program_and_an_old_service_from_ours(doctor, body, told):
    async def health(_):
        return web.Response(text=body)

    app = web.Application()
    app.router.add_get("/health", health)
    async with TestServer(app) as server:
        assert told in to_fix((await asyncio.to_thread(doctor, server.port))[1])[0]


@pytest.mark.parametrize(
    ("file", "content", "told"),
    [
        ("module.json", json.dumps({"version": "0.0.1"}), "module is version 0.0.1"),
        ("module.json", "{", "module.json is missing or has been changed"),
        ("scripts/core/flags.mjs", "", "scripts/core/flags.mjs is missing or has been changed"),
    ],
)
def test_it_finds_an_old_or_damaged_module(doctor, foundry, closed_port, file, content, told):
    main(["install-module", "--data-path", str(foundry)])
    (foundry / "Data" / "modules" / "stealth-bridge" / file).write_text(content)
    assert told in to_fix(doctor(closed_port)[1])[1]


def test_a_wrong_data_folder_and_damaged_pairings_are_named(doctor, home, tmp_path, closed_port):
    home.mkdir()
    (home / "pairings.json").write_text("{")
    _, data, pairings = to_fix(doctor(closed_port, tmp_path / "nowhere")[1])
    assert "is not Foundry's user data folder" in data
    assert "cannot be read" in pairings


def test_a_hosted_world_needs_no_data_folder(doctor, closed_port, tmp_path, monkeypatch):
    monkeypatch.setattr("bridge.installing.usual_places", lambda: [tmp_path / "nowhere"])
    [note] = [line for line in doctor(closed_port, None)[1].splitlines() if "data folder" in line]
    assert note.startswith("note")


def test_advice_names_the_command_as_the_user_typed_it(doctor, closed_port, monkeypatch):
    monkeypatch.setenv("STEALTH_BRIDGE_STARTED_AS", "py scripts/start.py")
    assert "Run: py scripts/start.py install-module" in doctor(closed_port)[1]
