"""Half an emoji, as JavaScript's `slice` leaves it, and other trouble that must stay with its own message."""

import json

import pytest

from bridge.live.replies import decode
from bridge.net.client import TableClient, linked
from bridge.protocol.incoming import LONGEST_READ_AT_ONCE
from bridge.protocol.wording import word
from bridge.reading.files import read_scene_file
from bridge.reading.surrogates import with_stand_ins, without_stand_ins
from tests.bridge.bazaar import bazaar

HALF = "\ud83d"


@pytest.mark.parametrize("text", [HALF, "\ude00", f"😀{HALF}😀", HALF * 2, "\\ud83d", f"\\{HALF}", "\ude00\ud83d"])
def test_any_text_becomes_valid_and_goes_back_as_it_came(text):
    read = json.loads(with_stand_ins(json.dumps(text)))
    assert json.loads(without_stand_ins(json.dumps(read, ensure_ascii=False).encode()).decode()) == text


@pytest.mark.parametrize("padding", [0, LONGEST_READ_AT_ONCE])
async def test_half_an_emoji_anywhere_stops_nothing(service, padding):
    scene = bazaar(id=f"one{HALF}") | {"name": f"Bazaar {HALF}"}
    rogue, west, *_ = scene["tokens"]
    rogue["name"], rogue["padding"] = f"Rogue {HALF}", "x" * padding
    west["flags"]["stealth-bridge"] |= {"vigilance": {"focus": HALF}, HALF: HALF}
    async with linked(service.url, f"tomb{HALF}", code=service.codes.code) as (socket, welcome):
        client = TableClient(socket, scene, roll=None)
        await client.lead()
        why = await client.command("why", "rogue", focus=HALF)
    seen_by = client.flags("rogue")["seenBy"]
    assert (seen_by["sneak"], seen_by["states"]["west"]) == (f"one{HALF}", "observed")
    assert why["ok"] and "Rogue ?" in word(decode(why["lines"]))
    assert "problem" not in {message["type"] for message in client.received}
    async with linked(service.url, f"tomb{HALF}", token=welcome["token"]):
        pass


def test_a_file_with_half_an_emoji_is_read():
    scene = bazaar(id=HALF)
    scene["tokens"][0]["name"] = f"Rogue {HALF}"
    [reading] = read_scene_file(json.dumps(scene).encode())
    assert (reading.scene.tokens["rogue"].name, reading.warnings) == ("Rogue ?", [])


@pytest.mark.parametrize(
    ("text", "stopped"),
    [
        ('{"type": "change", "scene": "cellar", "changes": [7]}', {"cellar"}),
        ('{"type": "change", "scene": "cellar", "changes": ' + "[" * 300 + "]" * 300 + "}", {"cellar"}),
        ('{"type": "change", "scene": "cellar", "chan', {"bazaar", "cellar"}),
    ],
    ids=["nonsense", "too deep", "cut short"],
)
async def test_a_message_that_cannot_be_read_stops_only_the_scenes_that_it_may_be_about(service, text, stopped):
    async with linked(service.url, "tomb", code=service.codes.code) as (socket, _):
        clients = [TableClient(socket, bazaar() | {"_id": id}, roll=None) for id in ("bazaar", "cellar")]
        await clients[0].lead()
        await clients[1].snapshot()
        await socket.send(text)
        assert {client.scene["_id"] for client in clients if not (await client.command("status"))["ok"]} == stopped
