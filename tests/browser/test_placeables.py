"""v14's Placeables sidebar lists nothing that a player has not found."""

import pytest

from tests.browser.harness import until
from tests.browser.test_drawing import SNEAK, judge, set_flags

pytestmark = pytest.mark.parametrize("generation", [14])


async def lists(page, names, within="#placeables"):
    async def has_them():
        return sorted(await page.texts(f"{within} .placeable-entry")) == sorted(names)

    await until(has_them, f"{names} in {within} on {page.name}'s page")


async def open_tab(page, collection):
    await page.run("(name) => ui.placeables.changeTab(name)", collection)


async def test_a_token_is_listed_only_while_it_is_observed(world):
    hero = world.token("Ann", (2, 2), owner="ann")
    goblin = world.token("Goblin", (8, 2), stealth=SNEAK)
    gm, ann = await world.join("gm"), await world.join("ann")
    await open_tab(ann, "tokens")
    await ann.run("async () => (await ui.placeables.renderPopout()).changeTab('tokens')")
    await lists(ann, ["Ann"])
    for state in ("hidden", "undetected", "unnoticed"):
        for now, names in [("observed", ["Ann", "Goblin"]), (state, ["Ann"])]:
            await judge(gm, goblin, (8, 2), {hero: now})
            await lists(ann, names)
            await lists(ann, names, within="#placeables-popout")
    await set_flags(gm, goblin, sneak=None)
    await lists(ann, ["Ann", "Goblin"])


async def test_the_owner_and_the_gm_keep_the_entry(world):
    world.token("Rogue", (2, 2), owner="ann", stealth=SNEAK)
    guard = world.token("Guard", (8, 2))
    gm, ann = await world.join("gm"), await world.join("ann")
    await gm.select(guard)
    for page in (gm, ann):
        await open_tab(page, "tokens")
        await lists(page, ["Rogue", "Guard"])


async def test_a_level_gets_no_heading_for_unfound_tokens_alone(world):
    world.scene(levels=[{"_id": "defaultLevel0000", "name": "Hall"}, {"_id": "cellar0000000000", "name": "Cellar"}])
    world.token("Ann", (2, 2), owner="ann")
    world.token("Goblin", (8, 2), stealth=SNEAK)
    world.token("Ghoul", (8, 4), stealth=SNEAK, level="cellar0000000000")
    ann = await world.join("ann")
    await open_tab(ann, "tokens")
    await lists(ann, ["Ann"])
    assert await ann.texts(".group-header") == ["Hall"]


async def test_an_attached_region_is_listed_only_with_its_token(world):
    hero = world.token("Ann", (2, 2), owner="ann")
    goblin = world.token("Goblin", (8, 2), stealth=SNEAK)
    world.region((7, 1), (3, 3), name="Aura", attachment={"token": goblin})
    world.region((1, 1), (3, 3), name="Mud")
    gm, ann = await world.join("gm"), await world.join("ann")
    await open_tab(ann, "regions")
    await lists(ann, ["Mud"])
    await judge(gm, goblin, (8, 2), {hero: "observed"})
    await lists(ann, ["Aura", "Mud"])
