"""Traps and secret doors, from the GM's sheet to each player's map."""

import pytest

from tests.browser.harness import until
from tests.browser.linking import pair, perform, reach
from tests.browser.test_controls import field, press

TEXT = '<img src="x" onerror="throw 1"> Loose stones'


async def marks(page):
    await page.settle()
    found = [extra for extra in await page.extras() if "stealth-bridge.clue" in extra["names"]]
    return [(extra["names"][0], extra["x"], extra["y"]) for extra in found]


async def shows(page, expected):
    async def matches():
        return await marks(page) == expected

    await until(matches, f"the marks {expected} on {page.name}'s map")


@pytest.mark.parametrize("generation", [14])
async def test_a_trap_is_set_found_marked_pointed_out_and_sprung_while_the_gm_looks_elsewhere(world, service):
    world.scene()
    pit = world.region((6, 2), (1, 1), name="Pit")
    world.tile((4.5, 8.5), hidden=True, stealth={"clue": {"dc": 30, "trap": True}})  # v14 stores its middle
    rogue, ranger = world.token("Rogue", (2, 2), owner="ann"), world.token("Ranger", (2, 8), owner="bob")
    elsewhere = world.scene("Elsewhere")
    gm, ann, bob = await world.join("gm"), await world.join("ann"), await world.join("bob", language="ru")
    await pair(gm, service)
    sheet = await gm.open_sheet(pit)
    await field(sheet, "clue.dc").fill("15")
    await field(sheet, "clue.trap").check()
    await field(sheet, "clue.text").fill(TEXT)
    await sheet.evaluate("(form) => form.requestSubmit()")
    await sheet.wait_for(state="detached")
    await gm.view(elsewhere)

    await ann.queue_dice(15)
    await press(await ann.open_hud(rogue), "Search")
    await gm.wait_for_chat(f"Rogue comes upon a clue (Pit, a trap, DC 15): {TEXT}")
    assert not await marks(ann) and not any("stones" in each for each in await ann.chat_texts())
    await gm.click_card("Tell Rogue the clue")
    await ann.wait_for_chat(TEXT)
    await shows(ann, [("found-trap", 650, 250)])
    assert not await marks(bob)

    await service.kill()
    await reach(gm, "down")
    await service.start()
    await reach(gm, "leading")
    await press(await ann.open_hud(rogue), "Point out")
    await bob.wait_for_chat("Rogue указывает на находку: ловушка")
    await shows(bob, [("found-trap", 650, 250)])

    await bob.move(ranger, [(8, 8), (8, 2), (4, 2)])
    assert "Pit" not in await gm.wait_for_chat("Ranger springs a trap (a marked place)")
    await gm.click_card("Move Ranger back there")
    await bob.wait_for("(id) => standin.find(id)._source.y === 800", ranger)
    assert (await world.stored(ranger))["x"] == 400
    assert not any(secret in each for each in await bob.chat_texts() for secret in ("stones", "Pit", "попадает"))
    assert await perform(gm, "clues", [rogue], reset=True)
    await shows(ann, [])


async def test_a_searching_pathfinder_rolls_in_secret_against_a_hazards_own_stealth(make_world, service):
    world = make_world(system="pf2e")
    search = {"_id": "search0000000000", "name": "Search", "type": "action", "system": {"slug": "search"}}
    bonus = {"key": "FlatModifier", "selector": "perception", "type": "circumstance", "value": 2, "predicate": ["trap"]}
    # A bonus that the rules know nothing of, so only the roll's option can bring it.
    goggles = {"name": "Goggles", "type": "feat", "system": {"slug": "goggles", "rules": [bonus]}}
    sheet = {"perception": {"mod": 5, "rank": 1}, "exploration": [search["_id"]]}
    rogue = world.token("Rogue", (1, 2), owner="ann", system=sheet, items=[search, goggles])
    stealth = {"attributes": {"stealth": {"value": 10, "details": "<p>(trained)</p>"}}}
    spears = world.token("Spears", (12, 2), actor=world.actor("Spears", type="hazard", system=stealth), hidden=True)
    gm, ann = await pair(await world.join("gm"), service), await world.join("ann")
    assert await field(await gm.open_sheet(spears), "clue.rank").input_value() == ""

    await gm.queue_dice(13)
    await ann.move(rogue, [(14, 2)])
    assert "noticed it in time" in await gm.wait_for_chat("Rogue comes upon a clue (Spears, a trap, DC 20)")
    assert await ann.chat_texts() == []
    assert await perform(gm, "clue", [rogue], clue=f"token:{spears}")
    await shows(ann, [("found-trap", 1250, 250)])
    assert not await ann.draws(spears)
