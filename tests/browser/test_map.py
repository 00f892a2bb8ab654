"""`/stealth map` on the canvas, with the real service behind it."""

from math import sqrt

from tests.browser.harness import dnd5e, until
from tests.browser.linking import noticed, pair, sent

LEGEND = "#stealth-bridge-map"
ASK = """async (id) => {
  const { askService } = await import("/modules/stealth-bridge/scripts/actions/relay.mjs");
  return askService("heat", {scene: canvas.scene, tokens: [standin.find(id)], targets: [], args: {}});
}"""


async def tiles(page):
    """The look of each square that the map covers."""
    script = """() => canvas.interface.getChildByName("stealth-bridge.map")?.children
      .filter(({name}) => name !== "route").map(({x, y, name}) => [x, y, name]) ?? []"""
    return {(x // 100, y // 100): name for x, y, name in await page.js(script)}


async def shows(page, square, look):
    async def drawn():
        return (await tiles(page)).get(square) == look

    await until(drawn, f"{look} at {square} on {page.name}'s map")


async def says(page, words):
    async def said():
        return words in "".join(await page.texts(LEGEND))

    await until(said, f"{words!r} in {page.name}'s legend")


async def requests(gm):
    return [each for each in await sent(gm, "command") if each["action"] == "heat"]


def yard(world):
    """A dim yard with a lamp beside a guard of passive Perception 12, and a closed room to the west."""
    world.scene(size=(16, 10), light="dim")
    world.wall((4, 0), (4, 4))
    door = world.door((4, 4), (4, 5))
    world.wall((4, 5), (4, 10))
    world.light((13, 7), bright=10, dim=20)
    guard = world.token("Guard", (13, 8), system=dnd5e(perception=1))
    return door, guard


async def test_the_gm_gets_totals_and_a_route_and_the_map_follows_the_scene(world, service, tmp_path):
    door, guard = yard(world)
    world.wall((8, 3), (8, 6))
    rogue = world.token("<b>Ann</b>", (1, 1), owner="ann", stealth={"sneak": {"id": "first", "result": 12}})
    gm = await pair(await world.join("gm"), service)
    await gm.chat("/stealth map")
    await noticed(gm, "elect")

    await gm.select(rogue)
    await gm.chat("/stealth map")
    await shows(gm, (13, 6), "found")
    drawn = await tiles(gm)
    assert (len(drawn), drawn[2, 2], drawn[10, 1]) == (160, "free", "met 12")
    await says(gm, "Stealth map: <b>Ann</b>")

    await gm.raw.locator(f"{LEGEND} button", has_text="Route to").click()
    await gm.click((9, 8))
    await says(gm, "Route: needs Stealth 12. 9 spaces, 1 door to open.")
    await gm.settle()
    assert [each for each in await gm.extras() if "route" in each["names"]]
    await gm.screenshot(tmp_path / "gm.png")
    await gm.set_door(door, "locked")
    await says(gm, "No way leads to that space.")

    before = len(await requests(gm))
    burst = """async (id) => Promise.all(Array.from({length: 20}, (_, wis) =>
      standin.find(id).update({"flags.stealth-bridge.stats.wis": (wis + 1) / 4 | 0})))"""
    await gm.run(burst, guard)
    await shows(gm, (10, 1), "unmet 17")
    assert len(await requests(gm)) - before < 10

    await gm.chat("/stealth map")
    await shows(gm, (2, 2), None)
    assert await gm.texts(LEGEND) == []


async def test_on_hexes_each_tile_lies_on_a_hex_and_has_its_shape(world, service):
    world.scene(size=(8, 8), light="dim", grid={"type": 3, "size": 100})
    rogue = world.token("Ann", (0, 0), owner="ann")
    gm = await pair(await world.join("gm"), service)
    await gm.select(rogue)
    await gm.chat("/stealth map")
    await shows(gm, (0, 0), "free")
    script = """() => canvas.interface.getChildByName("stealth-bridge.map").children.map(({x, y, texture}) => {
      const pen = texture.baseTexture.resource.source.getContext("2d");
      const isFilled = (across, down) => pen.getImageData(64 + across, 64 + down, 1, 1).data[3] > 0;
      return {x, y, filled: [isFilled(0, 52), isFilled(52, 0), isFilled(45, 45)]};
    })"""
    drawn = await gm.js(script)
    for tile in drawn:
        row = round((tile["y"] - 100 / sqrt(3)) / (50 * sqrt(3)), 2)
        assert row % 1 == 0 and (tile["x"] - 50 - 50 * row) % 100 == 0
        assert tile["filled"] == [True, False, False]  # a point below, a flat side to the right, and no corner
    assert len(drawn) == 9 * 8


async def test_a_player_gets_what_the_character_knows_until_the_gm_switches_maps_off(world, service, tmp_path):
    yard(world)
    world.wall((8, 0), (8, 3))
    world.token("Lurker", (6, 8), stealth={"sneak": {"id": "first", "result": 30}})
    world.token("Ann", (5, 4), owner="ann")
    gm, ann = await pair(await world.join("gm"), service), await world.join("ann", language="ru")
    await ann.chat("/stealth map")
    await shows(ann, (13, 6), "exposed")
    drawn = await tiles(ann)
    assert (drawn[6, 7], drawn[7, 0]) == ("covered", "clear")
    assert (2, 2) not in drawn and set(drawn.values()) == {"clear", "covered", "exposed"}
    await says(ann, "На виду")
    await ann.screenshot(tmp_path / "player.png")

    await gm.set_setting("stealth-bridge.playerMaps", False)
    await shows(ann, (13, 6), None)
    await ann.chat("/stealth map")
    await noticed(ann, "Мастер отключил")
    assert await ann.texts(LEGEND) == []


async def test_the_leading_tab_refuses_a_player_who_asks_although_maps_are_off(world, service):
    world.setting("stealth-bridge.playerMaps", False)
    rogue = world.token("Ann", (5, 4), owner="ann")
    gm, ann = await pair(await world.join("gm"), service), await world.join("ann")
    assert (await gm.js(ASK, rogue))["ok"]
    assert (await ann.js(ASK, rogue))["lines"] == [{"code": "map.barred", "args": {}}]
    assert len(await requests(gm)) == 1
