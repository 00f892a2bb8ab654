"""The first run's routes, over real sockets: the start, the guards, the module and the code."""

import json
import os
import subprocess
import sys
from types import ModuleType

import pytest
from numba import njit
from websockets.exceptions import InvalidStatus

from bridge import MODULE_FOLDER, VERSION
from bridge.dashboard.signin import proof, ticket
from bridge.net.address import Address
from bridge.net.client import linked
from bridge.pairing import CODE_SECONDS, PairingCodes
from rules.engine import reporting_progress

ROUTES = [("GET", ""), ("GET", "/state"), ("GET", "/static/steps.mjs")]
ROUTES += [("POST", f"/{each}") for each in ("install", "login", "logout")]


def foundry_at(folder, version=None):
    (folder / "Data" / "worlds").mkdir(parents=True)
    module = folder / "Data" / "modules" / "stealth-bridge"
    if version:
        module.mkdir(parents=True)
        (module / "module.json").write_text(json.dumps({"version": version}))
    return module


async def statuses(http, **headers):
    return {(await http.request(method, f"/first-run{path}", headers=headers)).status for method, path in ROUTES}


def test_the_page_is_served_without_numba():
    script = "import sys, bridge.cli.commands.serve; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_progress_is_the_share_of_functions_that_are_compiled_and_can_stop_the_compiler(monkeypatch):
    toy = ModuleType("toy_kernel")
    toy.a, toy.b, toy.c, toy.d = njit(lambda: 1), njit(lambda: 2), njit(lambda: 3), njit(lambda: 4)
    monkeypatch.setitem(sys.modules, toy.__name__, toy)
    shares = []
    with reporting_progress(shares.append, toy.__name__):
        toy.a(), toy.a(), toy.b(), toy.c()
    assert shares == [0, 0.25, 0.5]
    with pytest.raises(SystemExit), reporting_progress(sys.exit, toy.__name__):
        toy.d()
    assert not toy.d.signatures


async def test_until_the_kernel_is_ready_there_is_a_page_but_no_link_no_code_and_no_health(visit):
    visit.front.guide.compiled = 0.4
    state, health, page = await visit.state(), await visit.http.get("/health"), await visit.http.get("/")
    assert (state["isReady"], state["compiled"], state["pairingWords"]) == (False, 0.4, None)
    assert (health.status, (await health.json())["service"]) == (503, "stealth-bridge")
    assert (page.status, page.url.path) == (200, "/first-run")
    link = visit.url.replace("http", "ws")
    with pytest.raises(InvalidStatus, match="503"):
        async with linked(link, "heist", code="ABC-DEF"):
            pass

    await visit.become_ready()  # the browser keeps its connections
    health, page = await visit.http.get("/health"), await visit.http.get("/")
    assert (health.status, page.status, page.url.path) == (200, 200, "/")
    state = await visit.state()
    code, address = state["pairingWords"].split()
    assert (state["isReady"], address, state["paired"], state["isSetUp"]) == (True, link, [], False)
    async with linked(address, "heist", code=code) as (socket, _):
        assert (await visit.state())["linked"] == []
        await socket.send(json.dumps({"type": "lead", "title": "The <b>Heist", "rules": "homebrew"}))
        await socket.send(json.dumps({"type": "ping", "id": 1}))
        assert json.loads(await socket.recv())["type"] == "pong"
        state = await visit.state()
    assert state["linked"] == [{"title": "The <b>Heist", "version": VERSION, "age": "same"}]
    assert (state["paired"], state["isSetUp"], code in state["pairingWords"]) == (["heist"], True, False)


def test_a_page_that_stays_open_never_shows_an_expired_code():
    now, announced = [0], []
    codes = PairingCodes(announced.append, lambda: now[0])
    assert (codes.fresh_code(), announced) == (codes.code, [])
    now[0] = CODE_SECONDS
    assert [codes.fresh_code()] == announced
    assert codes.redeem(announced[0])


@pytest.mark.parametrize("is_ready", [False, True])
async def test_every_route_needs_the_sign_in_our_host_and_our_origin(visit, usual_place, is_ready):
    module = foundry_at(usual_place)
    if is_ready:
        await visit.become_ready()
    assert await statuses(await visit.browser()) == {401}
    for origin in ("https://foundry.example", "http://127.0.0.1:30000", "null"):
        assert await statuses(visit.http, Origin=origin) == {403}
    assert await statuses(visit.http, Host="rebound.example") == {403}
    for name in ("..%2Froutes.py", "..%2F..%2Fdashboard%2Fstatic%2Fmain.mjs"):
        assert (await visit.http.get(f"/first-run/static/{name}")).status == 404
    assert not module.exists()


@pytest.mark.parametrize("address", [Address("0.0.0.0"), Address(public_url="http://foundry.example/stealth")])
async def test_it_is_off_where_others_can_reach_the_service(unopened, address):
    visit = await unopened.open(address)
    waiting = await visit.http.get("/")
    assert (waiting.status, waiting.headers["Refresh"], await statuses(visit.http)) == (503, "1", {404})
    await visit.become_ready()
    assert ((await visit.http.get("/")).status, await statuses(visit.http)) == (200, {404})
    assert "--public-url" in await (await visit.http.get("/first-run")).text()


async def test_a_ticket_signs_in_once_and_a_proof_never(visit):
    async def opens(given):
        return (await (await visit.browser()).get("/first-run", params={"key": given})).status

    key, stranger = visit.front.sign_in.key, await visit.browser()
    once = ticket(key)
    assert [await opens(once), await opens(once), await opens(ticket("other")), await opens("_")] == [200, *[401] * 3]
    for challenge in ("1", "ticket 1"):
        shown = await (await stranger.get("/dashboard/proof", params={"challenge": challenge})).json()
        assert (shown, await opens(shown), await opens(f"1_{shown}")) == (proof(key, challenge), 401, 401)


@pytest.mark.parametrize(
    ("version", "condition"),
    [(None, "missing"), ("0.1.0", "older"), (VERSION, "damaged"), ("soon", "damaged"), ("0.10.0", "newer")],
)
async def test_the_module_is_found_judged_and_installed_with_one_request(visit, usual_place, version, condition):
    module = foundry_at(usual_place, version)
    visit.front.pairings.add("heist", "")
    state = await visit.state()
    assert (state["module"]["folder"], state["module"]["condition"]) == (str(usual_place), condition)
    # A GM who has paired without a module here has a hosted world.
    assert (state["needsUpdate"], state["isSetUp"]) == (condition == "older", condition == "missing")
    assert await visit.post("install") is None
    state = await visit.state()
    assert (state["module"]["condition"], state["module"]["isUnused"], state["isSetUp"]) == ("same", False, True)
    assert (module / "stealth-bridge.mjs").read_bytes() == (MODULE_FOLDER / "stealth-bridge.mjs").read_bytes()


async def test_a_typed_folder_is_taken_as_people_paste_it_and_kept_for_next_time(visit, tmp_path, monkeypatch):
    module = foundry_at(tmp_path / "Мои игры")
    monkeypatch.setenv("GAMES", str(tmp_path))
    assert (await visit.state())["module"] is None
    assert await visit.post("install") == "dashboard.first-run.module.ask"
    for typed in ("", ' "" '):
        assert await visit.post("install", folder=typed) == "dashboard.first-run.no-path"
    for typed in ("Data", "~nobody-at-all/x", f"{tmp_path}/\0"):
        assert await visit.post("install", folder=typed) in ("dashboard.first-run.not-a-path", "install.not-foundry")
    assert await visit.post("install", folder=str(tmp_path)) == "install.not-foundry"
    assert await visit.post("install", folder=str(tmp_path / ("x" * 5000))) in ("install.failed", "install.not-foundry")
    assert await visit.post("install", folder=7) == "dashboard.first-run.unreadable"
    module.parent.write_text("a file in the way")
    assert await visit.post("install", folder=str(tmp_path / "Мои игры")) == "install.failed"
    module.parent.unlink()
    assert await visit.post("install", folder=f' "$GAMES{os.sep}Мои игры{os.sep}Data" ') is None
    await visit.restart()
    assert (await visit.state())["module"]["condition"] == "same"

    (tmp_path / "empty").mkdir()
    assert await visit.post("install", folder=str(tmp_path / "empty")) == "dashboard.first-run.module.doubted"
    assert not any((tmp_path / "empty").iterdir())
    assert await visit.post("install", folder=str(tmp_path / "empty"), acceptsUnused=True) is None
    assert (await visit.state())["module"]["isUnused"]


async def test_damaged_files_of_our_own_leave_the_page_working(visit):
    visit.home.mkdir()
    (visit.home / "first-run.json").write_bytes(b"\xff{")
    await visit.restart()
    (visit.home / "pairings.json").write_text("{")
    assert (await visit.state())["trouble"]["code"] == "serve.pairings-unreadable"
