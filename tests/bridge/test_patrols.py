"""Patrols over a real link."""

from contextlib import asynccontextmanager
from copy import deepcopy

from bridge.net.client import TableClient, linked
from bridge.server import serving


def yard(patrol=None):
    flags = {"stealth-bridge": {"patrol": patrol}} if patrol is not None else {}
    guard = {"_id": "guard", "name": "Guard", "x": 100, "y": 100, "width": 2, "height": 2, "flags": flags}
    return {
        **{"_id": "yard", "width": 2000, "height": 1000, "padding": 0, "grid": {"type": 1, "size": 100, "distance": 5}},
        "tokens": [guard | {"sight": {"enabled": True, "angle": 90}}],
        "walls": [{"_id": "gate", "c": [550, 0, 550, 1000], "door": 1, "ds": 0}],
    }


@asynccontextmanager
async def table_of(scene, home, accepts=None):
    async with (
        serving(home, 0, lambda line: None) as service,
        linked(service.url, "world", code=service.codes.code) as (socket, _),
    ):
        table = TableClient(socket, scene, roll=lambda _: 10)
        table.accepts = table.accepts if accepts is None else accepts
        await table.lead()
        yield table


def codes(answer):
    return [line["code"] for line in answer["lines"]]


async def test_a_patrol_is_stored_as_corners_and_goes_on_the_same_way_after_a_restart(tmp_path):
    scene = yard()
    guard, gate = scene["tokens"][0], scene["walls"][0]
    async with table_of(scene, tmp_path) as table:
        await table.move("guard", (1100, 100))
        await table.command("patrol", "guard", do="keep")
        assert table.flags("guard")["patrol"] == {"points": [{"x": x, "y": 100, "elevation": 0} for x in (100, 1100)]}
        await table.command("patrol")
        assert (guard["x"], guard["rotation"], gate["ds"]) == (500, 90, 0)  # he faces west
    async with table_of(scene, tmp_path) as table:
        await table.command("patrol")
        assert (guard["x"], guard["rotation"], gate["ds"]) == (300, 270, 1)
        await table.command("undo")
        assert (guard["x"], gate["ds"]) == (500, 0)


async def test_beside_a_released_module_a_patrol_is_kept_and_the_gm_is_told_why_it_is_not_walked(tmp_path):
    async with table_of(yard(), tmp_path, accepts=[]) as table:
        await table.move("guard", (400, 100))
        assert (await table.command("patrol", "guard", do="keep"))["ok"]
        assert codes(await table.command("patrol")) == ["walk.old-module"]
        assert not any(message.get("requests") for message in table.received)


HERE = {"x": 100, "y": 100}


async def test_a_stored_patrol_of_nonsense_is_told_of_refused_and_left_as_it_is(tmp_path):
    nonsense = ["north", 7, {}, [HERE], {"points": 3}, {"points": [HERE]}, {"points": [HERE, HERE]}]
    nonsense += [{"points": [HERE, point]} for point in (None, {"x": "far"}, {"x": 1e99, "y": 0}, {"x": -900, "y": 0})]
    async with table_of(yard(), tmp_path) as table:
        for flag in [*nonsense, {"points": [HERE, {"x": 200, "y": 100}] * 101}]:
            await table.set_flags("guard", patrol=flag, busy=True)
            before = deepcopy(table.scene)
            answer = await table.command("patrol")
            assert not answer["ok"]
            assert codes(answer) == ["patrol.stays.off-map" if flag is nonsense[-1] else "patrol.stays.nonsense"]
            assert table.scene == before
        assert any("flags.patrol" in str(message) for message in table.received if message["type"] == "problem")
        await table.command("patrol", "guard", do="clear")
        assert table.flags("guard") == {"busy": True}
