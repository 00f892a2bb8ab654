"""`/stealth report`, against the real `check`."""

import asyncio
import json
import subprocess
import sys

import pytest

from tests.browser.harness import MODULE_ID, dnd5e, until
from tests.browser.linking import pair

SECRET = "Strahd"


async def saved_report(gm, folder):
    async with gm.raw.expect_download() as download:
        await gm.chat("/stealth report")
    await (await download.value).save_as(folder / "report.json")
    return folder / "report.json"


async def check(file):
    command = [sys.executable, "-m", "bridge", "check", file, "--json"]
    done = await asyncio.to_thread(subprocess.run, command, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


@pytest.mark.parametrize("generation", [14])
async def test_check_judges_the_report_as_the_table_was_judged_and_it_tells_nothing_of_the_story(
    world, service, tmp_path, generation
):
    clue = {"clue": {"focus": f"{SECRET}'s coffin", "text": f"{SECRET} did it", "dc": 12}}
    picture = {"src": f"worlds/{SECRET}.webp"}
    world.scene(f"{SECRET} Hall", light="dark", **({"background": picture} if generation == 13 else {}))
    world.wall((12, 0), (12, 5), stealth=clue, flags={"core": {"sourceId": SECRET}})
    world.wall((12, 6), (12, 12), stealth={"clue": SECRET, "note": SECRET})
    door = world.door((12, 5), (12, 6), state="open")
    world.light((12, 5), bright=30, dim=40)
    world.tile((1, 1), texture=picture, stealth=clue)
    script = {"_id": "behavior00000001", "name": SECRET, "type": "executeScript", "system": {"source": SECRET}}
    world.region((7, 10), (3, 2), f"{SECRET} crowd", behaviors=[script], stealth={"cover": 16})
    keen, dull = dnd5e(wis=18, perception=1, darkvision=60), dnd5e(wis=10, darkvision=60)
    ranger = world.token(f"{SECRET} 1", (4, 4), owner="ann", system=keen)
    fighter = world.token(f"{SECRET} 2", (4, 6), owner="bob", system=dull, stealth={"vigilance": {"focus": SECRET}})
    goblin = world.token(f"{SECRET} 3", (9, 5), stealth={"sneak": {"id": "a", "result": 19}})
    lurker = world.token(f"{SECRET} 4", (2, 11), stealth={"sneak": {"id": "b", "result": 13}})
    gm = await pair(await world.join("gm"), service)

    async def states(token):
        return (await world.flags(token)).get("seenBy", {}).get("states", {})

    # The goblin is found in the light, and once the door is shut only memory keeps it so.
    await until(lambda: states(goblin))
    await gm.set_door(door, "closed")
    await gm.create_combat({ranger: 20, goblin: 5})
    await gm.chat("/stealth recheck")
    await gm.wait_for_chat("Nothing changed")
    live = {token: await states(token) for token in (goblin, lurker)}
    assert live[goblin] == {ranger: "observed", fighter: "observed"}
    assert (live[lurker][ranger], live[lurker].get(fighter) == "observed") == ("observed", False)

    file = await saved_report(gm, tmp_path)
    assert SECRET not in file.read_text("utf-8")  # the stand-in's ids spell the names too
    report = json.loads(file.read_bytes())
    ids = dict(zip((ranger, fighter, goblin, lurker), (token["_id"] for token in report["tokens"]), strict=True))
    assert (report["combat"]["round"], report["combat"]["current"]) == (1, ids[ranger])
    assert report["report"]["options"]["hearingRange"] == 30
    assert report["regions"][0]["flags"][MODULE_ID] == {"cover": 16}

    judged = await check(file)
    assert judged["scene"] == {"name": "Scene", "walls": 3, "lights": 1, "tokens": 4}
    pairs = {(each["observer"], each["target"]): each for each in judged["pairs"]}
    for target, by_observer in live.items():
        for observer in (ranger, fighter):
            assert pairs[ids[observer], ids[target]]["state"] == by_observer.get(observer, "unnoticed")
    assert (pairs[ids[ranger], ids[lurker]]["stealth"], pairs[ids[ranger], ids[lurker]]["perception"]) == (13, 16)
