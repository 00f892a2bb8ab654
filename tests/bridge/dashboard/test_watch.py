import asyncio
import json
import random
from contextlib import asynccontextmanager
from math import hypot

import aiohttp
import pytest

from bridge.live.replies import decode
from bridge.net.client import TableClient, linked
from bridge.protocol.wording import word

DARK, DIM, BRIGHT = range(3)


def yard():
    """A torch at (250, 350) is bright for 200 px and dim for 400. A wall at x = 500 has a door from y = 300 to 400."""
    return {
        "_id": "yard",
        "name": "Yard",
        "width": 1000,
        "height": 700,
        "padding": 0,
        "grid": {"size": 100, "distance": 5},
        "walls": [
            {"_id": "north", "c": [500, 0, 500, 300]},
            {"_id": "door", "c": [500, 300, 500, 400], "door": 1},
            {"_id": "south", "c": [500, 400, 500, 700]},
        ],
        "lights": [{"_id": "torch", "x": 250, "y": 350, "config": {"bright": 10, "dim": 20}}],
        "tokens": [
            {"_id": "guard", "name": "Guard", "x": 800, "y": 300, "disposition": -1},
            {"_id": "rogue", "name": "Rogue", "x": 200, "y": 300, "disposition": 1}
            | {"flags": {"stealth-bridge": {"sneak": {"id": "a", "result": 15}}}},
        ],
    }


class Page:
    """Keeps what a dashboard is told."""

    def __init__(self, socket):
        self.socket, self.log, self.topics, self.parts, self.tiles, self.findings = socket, [], {}, {}, {}, []

    async def until(self, holds):
        async with asyncio.timeout(60):
            while not holds():
                self.take(await self.socket.receive_json())

    def take(self, message):
        self.log.append(message)
        match message["type"]:
            case "set":
                self.topics[message["topic"]] = message["value"]
            case "parts":
                self.parts.setdefault(message["kind"], {}).update(message["parts"])
            case "light":
                self.tiles[tuple(message["tile"])] = message["dots"]
            case "findings":
                self.findings += message["findings"]
            case "clear":
                self.topics, self.parts = {"worlds": self.topics["worlds"]}, {}

    async def show(self, **wish):
        await self.until(lambda: self.topics.get("worlds"))
        await self.socket.send_json(
            {"type": "show", "table": self.topics["worlds"][0]["table"], "scene": "yard"} | wish
        )

    def state(self):
        return self.topics.get("verdicts", {"cells": {"rogue": {"guard": {}}}})["cells"]["rogue"]["guard"].get("state")

    def light(self, x, y):
        if "scene" not in self.topics:
            return None
        (column, x), (row, y) = (divmod(int(value / self.topics["scene"]["light"]["dot"]), 64) for value in (x, y))
        dots = self.tiles.get((column, row))
        return dots and int(dots[(y * 64 + x) % len(dots)])


@asynccontextmanager
async def playing(service, scene):
    async with linked(service.url, "world", code=service.codes.code) as (socket, _):
        table = TableClient(socket, scene, roll=lambda _: 10)
        await table.lead()
        yield table


@pytest.fixture
async def table(service):
    async with playing(service, yard()) as client:
        yield client


@pytest.fixture
async def page(gm):
    async with gm.ws_connect("/dashboard/watch", max_msg_size=0) as socket:
        yield Page(socket)


async def test_the_light_is_the_torchs_two_circles_cut_by_the_wall_and_follows_the_door(table, page):
    def expected(x, y, is_open):
        distance = hypot(x - 250, y - 350)
        is_shaded = x > 500 and not (is_open and abs(y - 350) * 250 / (x - 250) < 50)
        return DARK if is_shaded or distance > 400 else DIM if distance > 200 else BRIGHT

    dice = random.Random(1)
    points = [(dice.uniform(10, 990), dice.uniform(10, 690)) for _ in range(2000)]
    await page.show()
    for is_open in (False, True):
        await table.update("wall", "door", ds=int(is_open))
        around = {(x, y): {expected(x + dx, y + dy, is_open) for dx in (-9, 9) for dy in (-9, 9)} for x, y in points}
        clear = {point: lights.pop() for point, lights in around.items() if len(lights) == 1}
        assert any(light == DIM and x > 500 for (x, _), light in clear.items()) == is_open
        await page.until(lambda clear=clear: all(page.light(*point) == light for point, light in clear.items()))


async def test_a_carried_light_leaves_darkness_behind_it(table, page):
    await table.update("token", "guard", light={"bright": 3, "dim": 3})
    await page.show()
    await page.until(lambda: (page.light(850, 350), page.light(650, 50)) == (BRIGHT, DARK))
    await table.move("guard", (600, 0))
    await page.until(lambda: (page.light(850, 350), page.light(650, 50)) == (DARK, BRIGHT))


async def test_the_light_is_that_of_the_selected_tokens_level(service, page):
    scene = yard()
    scene["levels"] = [
        {"_id": "ground", "elevation": {"bottom": 0, "top": 10}},
        {"_id": "attic", "elevation": {"bottom": 10, "top": 20}},
    ]
    scene["lights"][0]["levels"] = ["ground"]
    scene["tokens"][0] |= {"level": "attic", "elevation": 10}
    async with playing(service, scene):
        await page.show()
        await page.until(lambda: page.light(300, 350) == BRIGHT)
        await page.show(selected="guard")
        await page.until(lambda: page.light(300, 350) == DARK)
    assert page.topics["scene"]["level"] == "attic"


async def test_a_move_sends_the_token_that_moved_and_no_other_part(table, page):
    await page.show()
    await page.until(page.state)
    page.log.clear()
    await table.move("guard", (900, 300))
    await page.until(lambda: page.parts["tokens"]["guard"]["x"] == 950)
    await page.show(pair=["guard", "rogue"])
    await page.until(lambda: page.topics.get("pair"))
    assert [list(message["parts"]) for message in page.log if message["type"] == "parts"] == [["guard"]]
    assert [line["stoppedBy"] for line in page.topics["pair"]["lines"]] == ["door"] * 9


async def test_a_finding_from_before_the_dashboard_opened_is_on_its_timeline(table, page):
    await table.update("wall", "door", ds=1)
    await page.show()
    await page.until(lambda: page.findings)
    [finding] = page.findings
    assert (finding["observer"], finding["target"]) == ("guard", "rogue")
    assert word(decode(finding["how"])) == "sees it clearly"


async def test_a_pin_and_a_heat_map_send_the_module_no_answer(table, page):
    await page.show(selected="rogue", heat=True)
    await page.until(lambda: page.topics.get("heat"))
    await page.socket.send_json({"type": "pin", "observer": "guard", "target": "rogue", "state": "hidden"})
    await page.until(lambda: page.state() == "hidden")
    await table.settle()
    assert table.flags("rogue")["pins"] == {"guard": "hidden"}
    assert table.flags("rogue")["seenBy"]["states"] == {"guard": "hidden"}
    assert "answer" not in {message["type"] for message in table.received}


async def test_the_dashboard_follows_a_scene_that_is_sent_anew_and_a_world_that_leaves(table, page):
    await page.show()
    await page.until(page.state)
    await table.lead("dnd5e-2024")
    await page.until(lambda: page.topics.get("scene", {}).get("rules") == "dnd5e-2024")
    await table.socket.close()
    await page.until(lambda: page.topics == {"worlds": []})


async def test_a_dashboard_that_reads_nothing_holds_up_no_move_and_is_then_told_only_the_latest(service, page):
    scene = yard()
    scene["tokens"] += [{"_id": f"t{each}", "x": 0, "y": 0, "hidden": True} for each in range(180)]
    async with playing(service, scene) as table:
        await page.show()
        await page.until(page.state)
        page.log.clear()
        for each in range(180):  # names so long that they fill the sockets' buffers, which stalls the service's writing
            await table.update("token", f"t{each}", name="x" * 90_000)
            await asyncio.sleep(0.005)
        for step in range(1, 41):
            await table.move("guard", (800 + step, 300))
            await asyncio.sleep(0.03)
        await page.until(lambda: page.parts.get("tokens", {}).get("guard", {}).get("x") == 890)
        assert sum("guard" in message.get("parts", ()) for message in page.log) <= 3


async def test_a_request_that_makes_no_sense_closes_only_that_dashboard(table, page):
    await page.socket.send_json({"type": "pin", "state": "gone"})
    while (await page.socket.receive(60)).type is aiohttp.WSMsgType.TEXT:
        pass
    assert page.socket.closed
    assert (await table.command("why", "rogue"))["ok"]


async def test_a_sample_table_needs_no_code_and_is_neither_announced_nor_listed(gm, page, announced):
    async with gm.ws_connect("/dashboard/sample") as socket:
        for message in ({"type": "hello", "protocol": 1}, {"type": "lead"}, {"type": "ping", "id": 1}):
            await socket.send_json(message)
        welcome, pong = await socket.receive_json(), await socket.receive_json()
        await page.socket.send_json({"type": "show", "table": welcome["table"]})
        await page.until(lambda: page.log and page.log[-1]["type"] == "timeline")
    assert (pong["type"], page.topics["worlds"], announced) == ("pong", [], [])


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "reading.file.empty"),
        (b"\x89PNG\r\n\x1a\n\0\0", "reading.file.binary"),
        (json.dumps(yard()).encode()[:-20], "reading.file.truncated"),
    ],
    ids=["empty", "picture", "cut short"],
)
async def test_a_file_that_is_no_scene_is_refused_with_its_cause(gm, data, code):
    async with gm.post("/dashboard/read", data=data) as response:
        assert (response.status, (await response.json())["line"]["code"]) == (400, code)
