"""Limits and revocation, over real sockets."""

import asyncio
import json
from contextlib import AsyncExitStack

import aiohttp
import pytest
from websockets.asyncio.client import connect

from bridge.cli import main
from bridge.errors import InputError
from bridge.limits import MAX_MESSAGE_BYTES, MAX_SCENES, MAX_UNPAIRED_LINKS, MAX_WALLS
from bridge.live.replies import decode
from bridge.net import gate, session
from bridge.net.address import Address, read_public_url
from bridge.net.client import TableClient, linked
from bridge.protocol.wording import word
from tests.bridge.bazaar import bazaar
from tests.browser.harness import until


@pytest.fixture
async def table(service):
    """The rogue is unnoticed by the guard."""
    async with linked(service.url, "tomb", code=service.codes.code) as (socket, _):
        client = TableClient(socket, bazaar(guards=1), roll=None)
        await client.lead()
        client.received.clear()
        yield client


def problems(table):
    assert {message["type"] for message in table.received} <= {"problem", "resend"}
    return [word(decode(message["line"])) for message in table.received if message["type"] == "problem"]


async def last_words(socket):
    [message] = [each for each in map(json.loads, [data async for data in socket]) if each["type"] != "ping"]
    return message["reason"], word(decode(message["line"]))


async def test_a_message_past_the_limit_ends_the_link_and_names_the_limit(table):
    await table.send("part", walls=[{"note": "x" * MAX_MESSAGE_BYTES}])
    reason, text = await last_words(table.socket)
    assert (reason, "8 MB" in text) == ("too-large", True)


async def test_a_scene_with_too_many_walls_is_refused_and_its_verdicts_stand(table):
    table.scene["tokens"] = table.scene["tokens"][:2]  # with no crowd, judging it would reveal the rogue
    table.scene["walls"] = [{"_id": f"w{number}", "c": [0, -number, 9, -number]} for number in range(MAX_WALLS + 1)]
    await table.snapshot()
    [text] = problems(table)
    assert str(MAX_WALLS) in text


async def test_a_part_that_cannot_be_read_does_not_leave_a_scene_to_be_judged_without_it(table):
    await table.send("snapshot", header={key: table.scene[key] for key in ("_id", "grid", "environment")})
    await table.send("part", tokens=table.scene["tokens"][:2])
    await table.send("part", tokens=[*table.scene["tokens"][2:], "nonsense"])
    await table.send("ready")
    await table.settle()
    assert "tokens" in problems(table)[0]


async def test_a_world_with_too_many_scenes_is_told_the_limit(table):
    for number in range(MAX_SCENES):
        await table.send("snapshot", scene=f"scene{number}", header={"grid": table.scene["grid"]})
    await table.settle()
    [text] = problems(table)
    assert f"at most {MAX_SCENES} scenes" in text


@pytest.mark.parametrize("number", ["NaN", "Infinity", "1e999", "1e30", "[" * 300 + "]" * 300])
async def test_a_number_that_is_not_finite_or_too_far_or_too_deep_moves_nothing(table, number):
    change = {"kind": "token", "id": "rogue", "data": table.document("token", "rogue") | {"x": "?"}}
    text = json.dumps({"type": "change", "scene": "bazaar", "changes": [change]})
    await table.socket.send(text.replace('"?"', number))
    await table.settle()
    assert len(problems(table)) == 1


async def test_a_flood_is_slowed_down_and_loses_nothing(table, monkeypatch):
    monkeypatch.setattr(session, "MAX_MESSAGES_PER_SECOND", 20)
    for number in range(45):
        await table.send("ping", id=f"flood{number}")
    await table.settle()
    assert [each["id"] for each in table.received if each["type"] == "pong"] == [f"flood{n}" for n in range(45)]
    [told] = [each for each in table.received if each["type"] == "problem"]
    assert "more than 20 messages" in word(decode(told["line"]))


@pytest.mark.parametrize("limit", ["MAX_LINKS", "MAX_UNPAIRED_LINKS"])
async def test_one_connection_too_many_is_refused_and_the_others_go_on(service, table, monkeypatch, limit):
    monkeypatch.setattr(gate, limit, 1)
    async with AsyncExitStack() as stack:
        sockets = [await stack.enter_async_context(connect(f"{service.url}/link", proxy=None)) for _ in range(2)]
        assert "limit of 1 connection." in (await last_words(sockets[1]))[1]
    assert (await table.command("status"))["ok"]


async def test_silent_sockets_keep_no_paired_gm_out(service):
    async with AsyncExitStack() as stack:
        _, welcome = await stack.enter_async_context(linked(service.url, "tomb", code=service.codes.code))
        for _ in range(2 * MAX_UNPAIRED_LINKS):
            await stack.enter_async_context(connect(f"{service.url}/link", proxy=None))
        socket, _ = await stack.enter_async_context(linked(service.url, "tomb", token=welcome["token"]))
        client = TableClient(socket, bazaar(), roll=None)
        await client.lead()
        assert "west" in client.flags("rogue")["seenBy"]["states"]


async def test_a_client_that_reads_nothing_is_not_read_from_and_is_dropped(service, table, monkeypatch):
    monkeypatch.setattr(session, "SILENCE_SECONDS", 1)
    # The system's buffers take megabytes, which a slow machine would need a long time to fill with short answers.
    real_json = session.as_json
    monkeypatch.setattr(session, "as_json", lambda message: real_json(message) + b" " * 100_000)
    table.socket.transport.pause_reading()
    sent, planned = 0, 100_000

    async def flood():
        nonlocal sent
        # Each is large, so that the way there fills up soon after the way back.
        for sent in range(planned):  # noqa: B007
            await table.send("command", id=1, action="why", tokens=["rogue"], user={"gm": True}, padding="x" * 2000)
            await asyncio.sleep(0)

    flooding = asyncio.create_task(flood())
    await until(lambda: not service.sessions.open, "the client to be dropped")
    flooding.cancel()
    table.socket.transport.abort()
    await asyncio.gather(flooding, return_exceptions=True)
    assert 0 < sent < planned / 2


async def test_a_revoked_pairing_is_cut_off_and_cannot_come_back(service, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("STEALTH_BRIDGE_HOME", str(tmp_path))
    async with (
        linked(service.url, "tomb", code=service.codes.code) as (socket, welcome),
        linked(service.url, "crypt", code=service.codes.code) as (other, _),
    ):
        assert main(["pairings", "--language", "en"]) == 0
        listing = capsys.readouterr().out
        [row] = [line for line in listing.splitlines() if "tomb" in line]
        assert welcome["token"] not in listing
        assert main(["pairings", "--revoke", "nobody"]) == 2
        assert main(["pairings", "--revoke", row.split()[0]]) == 0
        assert (await last_words(socket))[0] == "bad-token"
        await TableClient(other, bazaar(), roll=None).lead()
    with pytest.raises(InputError):
        async with linked(service.url, "tomb", token=welcome["token"]):
            pass


async def test_the_link_refuses_a_name_that_another_site_has_pointed_here(service):
    async with aiohttp.ClientSession() as http:
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await http.ws_connect(f"{service.url}/link", headers={"Host": "rebound.example"})


@pytest.mark.parametrize(
    ("address", "ours", "not_ours"),
    [
        (Address(), ["localhost:30770", "[::1]:1"], ["192.0.2.7:30770", "localhost.example", "", "["]),
        (Address("0.0.0.0"), ["192.0.2.7:30770", "127.0.0.1"], ["rebound.example"]),
        (Address(public_url="https://foundry.example/stealth"), ["Foundry.Example"], ["a.foundry.example"]),
    ],
)
def test_the_names_that_the_service_answers_to(address, ours, not_ours):
    assert [name for name in ours + not_ours if address.answers_to(name)] == ours


def test_a_public_address_is_read_as_a_browser_would_send_it():
    assert read_public_url(" https://Foundry.Example:443/stealth/ ") == "https://foundry.example/stealth"
    for typed in ("foundry.example", "wss://foundry.example", "https://", "https://foundry.example:port"):
        with pytest.raises(InputError):
            read_public_url(typed)
