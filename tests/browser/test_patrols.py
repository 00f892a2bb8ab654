"""What only the module can show of patrols. `tests/rules/` has their rules."""

import pytest

from tests.browser.harness import until
from tests.browser.linking import pair

API = 'game.modules.get("stealth-bridge").api'


async def wait_until_at(world, token, square):
    async def is_there():
        stored = await world.stored(token)
        return (stored["x"] / 100, stored["y"] / 100) == square

    await until(is_there, f"{token} to be at {square}")


async def drawn(page):
    await page.settle()
    names = (name for extra in await page.extras() for name in extra["names"])
    return sorted({name for name in names if name.startswith("point ") or name == "stealth-bridge.patrol"})


@pytest.mark.parametrize("generation", [13, 14])
async def test_a_drag_is_kept_shown_to_the_gm_alone_and_walked_on_and_off_screen(world, service):
    yard = world.scene("Yard", size=(20, 6))
    gate = world.door((8, 0), (8, 6), state="open")
    guard = world.token("Guard", (12, 1), sight={"enabled": True, "range": 0, "angle": 90})
    world.token("Rogue", (19, 5), owner="ann")
    tavern = world.scene("Tavern")
    gm, ann = await world.join("gm"), await world.join("ann", language="ru")
    await pair(gm, service)

    await gm.move(guard, [{"x": 400, "y": 100, "checkpoint": True}, (4, 3)])
    await (await gm.open_hud(guard)).get_by_label("Keep the last drag").click()
    await gm.wait_for_chat("Guard now has a patrol of 3 points.")
    await until(lambda: drawn(gm), "the route to be drawn")
    assert await drawn(gm) == ["point 1", "point 2", "point 3", "stealth-bridge.patrol"]
    assert await drawn(ann) == []

    await gm.set_door(gate, "closed")
    await gm.chat("/stealth patrol")
    await wait_until_at(world, guard, (8, 1))
    assert ((await world.stored(gate))["ds"], (await world.stored(guard))["rotation"]) == (1, 270)
    await gm.chat("/stealth undo")
    await wait_until_at(world, guard, (4, 3))
    await gm.wait_for("(id) => standin.find(id).ds === 0", gate)

    # A walk that another module vetoes is told of, and the next command makes it.
    await gm.view(tavern)
    assert await drawn(gm) == []
    walk_on = f"(id) => {API}.perform('patrol', {{scene: game.scenes.get(id)}})"
    await gm.run("() => globalThis.veto = Hooks.on('preMoveToken', () => false)")
    await gm.js(walk_on, yard)
    await gm.wait_for("standin.notifications.some(({text}) => text.includes('Guard did not walk on'))")
    await gm.run("() => Hooks.off('preMoveToken', veto)")
    assert await gm.js(walk_on, yard)
    await wait_until_at(world, guard, (8, 1))

    await gm.view(yard)
    await (await gm.open_hud(guard)).get_by_label("Clear the patrol").click()
    await gm.wait_for("(id) => !standin.find(id).flags['stealth-bridge'].patrol", guard)
    assert (await drawn(gm), await ann.chat_texts()) == ([], [])
