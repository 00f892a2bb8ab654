"""Noises, signs and reactions at the table, with the real service behind them."""

from tests.browser.harness import dnd5e, until
from tests.browser.linking import noticed, pair

SNEAK = {"sneak": {"id": "first", "result": 30}}
DAGGER = {"name": "Dagger", "type": "weapon", "system": {"activities": {"use": {"type": "attack"}}}}
DRAWN = """() => canvas.interface.getChildByName("stealth-bridge.noise")?.children
  .map(({name, x, y}) => [name, Math.floor(x / 100), Math.floor(y / 100)])"""
PERFORM = """(action, scene, args) =>
  game.modules.get("stealth-bridge").api.perform(action, {scene: game.scenes.get(scene), args})"""


async def tools(page):
    return await page.js("[...document.querySelectorAll('#scene-controls button')].map((each) => each.ariaLabel)")


async def cards_with(page, words):
    return [each for each in await page.chat_texts() if words in each]


async def test_a_stone_turns_a_guard_a_bell_wakes_a_sleeper_and_both_are_taken_back(world, service):
    world.scene(light="dark")
    rogue = world.token("Rogue", (1, 1), owner="ann", vision=60, stealth=SNEAK)
    guard = world.token("<i>Guard</i>", (14, 1), rotation=270)
    sleeper = world.token("Sleeper", (14, 10), statuses=["sleeping"])
    gm, ann = await pair(await world.join("gm"), service), await world.join("ann", language="ru")
    assert "Издать шум" not in await tools(ann)

    hud = await ann.open_hud(rogue)
    await hud.locator("[data-stealth-button=throw]").click()
    await noticed(ann, "Щёлкните")
    await ann.click((9, 1))
    await gm.wait_for_chat("Rogue throws something. Heard by: <i>Guard</i>.")
    assert await ann.wait_for(DRAWN) == [["spread", 0, 0], ["source", 9, 1]]
    await gm.click_card("Turn to it")
    await gm.wait_for("(id) => standin.find(id)._source.rotation === 90", guard)
    await gm.click_card("Undo")
    await gm.wait_for("(id) => standin.find(id)._source.rotation === 270", guard)
    assert not await cards_with(ann, "Guard")

    await gm.raw.get_by_label("Make a noise", exact=True).click()
    await gm.raw.keyboard.press("Escape")
    await gm.click((3, 3))
    assert not await gm.raw.locator("dialog").count()
    await gm.raw.get_by_label("Make a noise", exact=True).click()
    await gm.click((14, 5))
    await gm.answer_dialog("shout")
    await gm.wait_for_chat("carries 120 ft. Heard by: <i>Guard</i>, Sleeper. Also within earshot: Rogue.")
    assert (await gm.wait_for(DRAWN))[1:] == [
        ["source", 14, 5],
        ["hearer", 14, 1],
        ["hearer", 14, 10],
        ["hearer", 1, 1],
    ]
    await gm.click_card("Alert")
    await gm.wait_for("(id) => !standin.find(id).actor.statuses.size", sleeper)
    await gm.wait_for_chat("Alerted")
    await gm.click_card("Undo")
    await gm.wait_for("(id) => standin.find(id).actor.statuses.has('sleeping')", sleeper)
    assert not any(each["permanent"] for each in await gm.notifications())


async def test_a_fight_keeps_one_card_on_a_scene_that_the_gm_is_not_looking_at(world, service):
    cellar = world.scene("Cellar", size=(40, 6))
    knight = world.token("Knight", (1, 1), owner="ann", items=[DAGGER], system=dnd5e())
    guard = world.token("Guard", (2, 1))
    late = [world.token(name, (39, row), stealth={"busy": True}) for row, name in enumerate(["Cook", "Porter"])]
    elsewhere = world.scene("Elsewhere")
    gm, ann = await pair(await world.join("gm"), service), await world.join("ann")
    await gm.view(elsewhere)
    await ann.target(guard)
    await ann.use_item(knight, "Dagger")
    await gm.wait_for_chat("A fight, where Knight stands. Attacked: Guard.")

    async def joins(token, row, name):
        await gm.move(token, [(20, row)])
        await ann.use_item(knight, "Dagger")
        await gm.wait_for_chat(name)
        await until(lambda: gm.js("game.messages.filter((it) => it.content.includes('A fight')).length === 1"))

    await joins(late[0], 0, "Cook")
    for line in "abcd":
        await ann.chat(line)
    await joins(late[1], 1, "Porter")
    assert "A fight" in (await gm.chat_texts())[-1]  # it had scrolled away
    await gm.click_card("Alert")
    await gm.wait_for("(ids) => ids.every((id) => !standin.find(id).flags['stealth-bridge'].busy)", late)

    assert not await gm.js(PERFORM, "noise", cellar, {"to": [-500, 0], "feet": 30})
    await gm.wait_for_chat("off the map")
    assert await gm.js(PERFORM, "noise", cellar, {"to": [350, 150], "feet": 5})
    await gm.wait_for_chat("A noise that carries 5 ft. Heard by: Guard.")
