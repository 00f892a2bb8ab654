"""The player's gauge on a player's screen, with the real service behind it."""

from tests.browser.harness import dnd5e, until
from tests.browser.linking import pair, sent

GAUGE = "#stealth-bridge-gauge"
IN_SHADOW = "Any distance in shadow, or 15 ft through bright light"
COUNT_REDRAWS = """(selector) => {
  globalThis.redraws = 0;
  new MutationObserver(() => redraws++)
    .observe(document.querySelector(selector), {subtree: true, childList: true, attributes: true});
}"""


async def reads(page, *rows):
    async def lines():
        return await page.texts(f"{GAUGE} [role=status] :is(p, strong, li)")

    async def has_them():
        return await lines() == list(rows)

    try:
        await until(has_them, "the gauge")
    finally:
        assert await lines() == list(rows)


async def marks(page):
    """The symbols in each square of the path."""
    script = """() => canvas.interface.getChildByName("stealth-bridge.gauge")?.children
      .map(({x, y, name}) => [x, y, name]) ?? []"""
    squares = {}
    for x, y, name in await page.js(script):
        squares.setdefault((x // 100, y // 100), []).append(name)
    return squares


async def asked(gm):
    return sum(each["action"] == "gauge" for each in await sent(gm, "command"))


async def test_it_follows_a_sneak_and_her_drag_shows_nothing_unfound_and_says_when_it_is_out_of_date(world, service):
    world.scene(size=(14, 8), light="dim")
    world.light((5, 2), bright=3, dim=3)
    world.tile((1, 2), stealth={"cover": 12})
    world.token("Guard", (5, 6), system=dnd5e(perception=1))
    lurker = world.token("Lurker", (12, 1), stealth={"sneak": {"id": "first", "result": 30}})
    ann = world.token("<b>Ann</b>", (1, 2), owner="ann")
    cat = world.token("Cat", (0, 7), owner="ann")
    gm, player = await pair(await world.join("gm"), service), await world.join("ann")
    await player.select(ann)
    assert await player.texts(GAUGE) == []

    await gm.update(ann, {"flags.stealth-bridge.sneak": {"id": "first", "result": 25}})
    at_rest = ["Dim light", "<b>Ann</b>", "No known enemy has a clear view", "Cover 12", "Passive Stealth 17"]
    await reads(player, *at_rest, IN_SHADOW)
    assert await gm.texts(GAUGE) == []
    await player.raw.locator(f"{GAUGE} summary").press("Enter")
    assert await player.raw.get_by_text("It counts only the creatures that you have found").is_visible()

    await player.run(COUNT_REDRAWS, GAUGE)
    before = await asked(gm)
    await gm.move(lurker, [(12, 2)])

    async def has_asked_twice():
        await gm.update(lurker, {"name": f"Lurker {await asked(gm)}"})
        return await asked(gm) >= before + 2

    await until(has_asked_twice, "new readings")
    assert await player.js("redraws") == 0

    await player.drag(ann, [(7, 2)])
    in_the_open = ["No known enemy has a clear view", "No cover", "No passive Stealth"]
    on_the_way, too_far = "In an enemy's clear view on the way", "Too far: a new check may follow"
    await reads(player, "Dim light", "<b>Ann</b>, after this move", on_the_way, *in_the_open[1:], too_far)
    drawn = await marks(player)
    assert (drawn[3, 2], drawn[7, 2]) == (["dim"], ["dim"])
    assert drawn[5, 2] == ["bright", "watched", "check"]
    assert await marks(gm) == {}
    await player.drag(ann, None)
    await reads(player, *at_rest, IN_SHADOW)
    assert await marks(player) == {}

    await gm.update(cat, {"flags.stealth-bridge.sneak": {"id": "first", "result": 25}})
    await player.select(ann, cat)
    await player.drag(cat, [(0, 6)])
    await reads(player, "Dim light", "Cat, after this move", *in_the_open, IN_SHADOW.replace("15", "10"))
    await player.drag(cat, None)
    await player.select(ann)
    await reads(player, *at_rest, IN_SHADOW)

    await service.kill()
    await reads(player, *at_rest, IN_SHADOW, "Out of date. Trying again…")
    await player.move(ann, [(2, 1)])
    await service.start()
    await reads(player, "Dim light", "<b>Ann</b>", *in_the_open, IN_SHADOW)

    await gm.set_setting("stealth-bridge.playerMaps", False)
    await reads(player)
    await gm.set_setting("stealth-bridge.playerMaps", True)
    await reads(player, "Dim light", "<b>Ann</b>", *in_the_open, IN_SHADOW)
    await player.chat("/stealth reveal")
    await reads(player)
