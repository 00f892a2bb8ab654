"""Beside the Wall Height and Levels modules, as tests/standin/modules has them."""

import pytest

from tests.browser.harness import until
from tests.browser.linking import pair, sent
from tests.browser.test_drawing import markers

CLUMSY = {"sneak": {"id": "a", "result": 1}}


async def states_on(world, target, expected):
    async def is_so():
        verdict = (await world.flags(target)).get("seenBy")
        return verdict and verdict["states"] == expected

    await until(is_so, f"the states {expected}")
    await world.settle()


@pytest.mark.parametrize("generation", [13])
async def test_no_marker_shows_through_a_ceiling_or_the_ground(world, service, tmp_path):
    world.run_beside(tmp_path, "wall-height", "levels")
    ann = world.token("Ann", (2, 2), owner="ann")
    upstairs = world.token("Goblin", (5, 2), elevation=10, stealth=CLUMSY)
    downstairs = world.token("Rat", (2, 5), elevation=-10, stealth=CLUMSY)
    floor = world.tile((0, 0), (10, 10), elevation=10)
    gm = await pair(await world.join("gm"), service)
    player = await world.join("ann")
    await player.select(ann)
    for target in (upstairs, downstairs):
        await states_on(world, target, {})
    assert await markers(player) == []

    await gm.update(floor, {"flags.levels.noCollision": True})
    await states_on(world, upstairs, {ann: "observed"})
    await gm.update(world.current_scene, {"flags.levels.backgroundElevation": -10})
    await states_on(world, downstairs, {ann: "observed"})
    assert await markers(player) == []  # Levels draws them both


@pytest.mark.parametrize("generation", [13])
async def test_tokens_see_from_where_wall_height_has_their_eyes(world, service, tmp_path):
    world.run_beside(tmp_path, "wall-height")
    ann = world.token("Ann", (2, 2), owner="ann")
    goblin = world.token("Goblin", (12, 2), stealth=CLUMSY)
    world.token("Cart", (15, 5), width=2, elevation=10, texture={"scaleX": -1.5, "scaleY": 0.5})
    world.token("Gnome", (15, 8), flags={"wall-height": {"tokenHeight": 3}})
    world.wall((7, 0), (7, 12), flags={"wall-height": {"bottom": 0, "top": 5}})
    gm = await pair(await world.join("gm"), service)

    async def eyes():
        tokens = [part["tokens"] for part in await sent(gm, "part") if "tokens" in part][-1]
        reported = {token["name"]: token["losHeight"] for token in tokens}
        theirs = await gm.js("canvas.tokens.placeables.map((token) => [token.document.name, token.losHeight])")
        assert reported == pytest.approx(dict(theirs))
        return reported

    await states_on(world, goblin, {})
    assert await eyes() == pytest.approx({"Ann": 4.45, "Goblin": 4.45, "Cart": 18.9, "Gnome": 3})
    await gm.set_setting("wall-height.autoLOSHeight", False)
    await states_on(world, goblin, {ann: "observed"})
    assert await eyes() == {"Ann": 6, "Goblin": 6, "Cart": 16, "Gnome": 3}
