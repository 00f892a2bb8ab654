"""The released module's side of the link, word for word, against today's service."""

import io
import json
import zipfile
from contextlib import asynccontextmanager

import aiohttp
from websockets.asyncio.client import connect

from tests.released.replay import curtain, fixture, public_part, said_in

CONVERSATION = fixture("conversation.json")
[PAIRING] = fixture("pairings.json")["pairings"]
HELLO = next(each for each in CONVERSATION["sent"] if "token" in each)
REPORTS = [each for each in CONVERSATION["sent"] if each["type"] not in ("hello", "ack", "ping", "pong")]
next(each for each in REPORTS if each.get("walls"))["walls"].append(curtain(700, -300, 700))
SCENE = REPORTS[-1]["scene"]


@asynccontextmanager
async def dialled(service, hello=HELLO):
    async with connect(f"{service.url}/link", origin=PAIRING["origin"], proxy=None) as socket:
        await socket.send(json.dumps(hello))
        yield socket, json.loads(await socket.recv())


async def tell(socket, *messages):
    """Gives all that the service says to them, with each batch acknowledged."""
    heard = []
    for message in messages:
        await socket.send(json.dumps(message))
        is_quiet = False
        while not is_quiet:
            is_quiet = True
            await socket.send(json.dumps({"type": "ping", "id": "mine"}))
            while (reply := json.loads(await socket.recv())) != {"type": "pong", "id": "mine"}:
                heard.append(reply)
                if reply["type"] == "verdicts":
                    is_quiet = False
                    await socket.send(json.dumps({"type": "ack", "scene": SCENE, "batch": reply["batch"], "ok": True}))
    return heard


def writes_in(messages):
    """Only what the released module knows how to write."""
    writes = [write for each in messages if each["type"] == "verdicts" for write in each["writes"]]
    assert {key for write in writes for key in write} <= {"token", "flags", "edits", "done"}
    flags = [{f"{each['token']}/{key}": value for key, value in each.get("flags", {}).items()} for each in writes]
    return [(name, value["states"]) for each in public_part(flags) for name, value in each.items() if "seenBy" in name]


async def test_the_recorded_conversation_gets_the_same_answers_with_the_stored_pairing(service):
    async with dialled(service) as (socket, welcome):
        assert (welcome["type"], welcome["protocol"], "token" in welcome) == ("welcome", 1, False)
        heard = await tell(socket, *REPORTS)
    assert said_in(heard[:1]) == [{"kind": "problem", "code": "doctor.module-version"}]
    assert said_in(heard[1:]) == said_in(CONVERSATION["received"])
    assert writes_in(heard) == writes_in(CONVERSATION["received"]) != []


async def test_the_messages_that_the_recording_lacks_are_still_spoken(service):
    async with dialled(service, HELLO | {"token": "wrong"}) as (_, refused):
        assert (refused["type"], refused["reason"], set(refused["line"])) == ("refused", "bad-token", {"code", "args"})
    async with dialled(service) as (socket, _):
        await tell(socket, *REPORTS)
        header = next(each["header"] for each in REPORTS if each["type"] == "snapshot")
        rescaled = {"kind": "scene", "id": SCENE, "data": header | {"grid": header["grid"] | {"size": 50}}}
        broken = {"kind": "wall", "id": "broken", "data": {"_id": "broken", "c": [1]}}
        heard = await tell(
            socket, *({"type": "change", "scene": SCENE, "changes": [each]} for each in (broken, rescaled))
        )
        assert [each["type"] for each in heard] == ["problem", "resend"]
        assert await tell(socket, {"type": "drop", "scene": SCENE}, {"type": "pong", "id": 1}) == []


async def test_the_heat_map_has_its_documented_fields(service):
    command = next(each for each in REPORTS if each["type"] == "command") | {"action": "heat"}
    async with dialled(service) as (socket, _):
        await tell(socket, *REPORTS)
        await socket.send(json.dumps(command | {"args": {"to": [1550, 250, 0, None]}}))
        while (answer := json.loads(await socket.recv()))["type"] != "answer":
            pass
    data = answer["data"]
    assert (data["size"], data["shape"], data["scale"], data["partial"]) == (100, "square", "totals", False)
    assert (len(data["spaces"]), {len(each) for each in data["spaces"]}) == (20 * 12, {3})
    assert (data["result"], len(data["foundBy"])) == (5, 1)
    assert {"points", "need", "doors"} <= data["route"].keys()
    assert (data["route"]["points"][0][:2], data["route"]["points"][-1][:2]) == ([550, 650], [1550, 250])


async def test_the_routes_need_no_pairing(service):
    async with aiohttp.ClientSession(f"http://127.0.0.1:{service.port}", raise_for_status=True) as session:
        health = await session.get("/health", headers={"Origin": "https://foundry.example"})
        assert health.headers["Access-Control-Allow-Origin"] == "*"
        said = await health.json()
        manifest = await (await session.get("/module.json")).json()
        archive = zipfile.ZipFile(io.BytesIO(await (await session.get("/module.zip")).read()))
    assert (said["service"], said["protocol"], said["version"]) == ("stealth-bridge", 1, manifest["version"])
    assert (manifest["id"], manifest["download"].rsplit("/", 1)[1]) == ("stealth-bridge", "module.zip")
    assert any(name.endswith("module.json") for name in archive.namelist())
