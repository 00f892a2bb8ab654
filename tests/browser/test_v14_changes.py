"""What v14 changes outside a document's own update: Active Effects on tokens, and palettes."""

import pytest

from tests.browser.harness import dnd5e, until
from tests.browser.linking import changes, pair

pytestmark = pytest.mark.parametrize("generation", [14])

AFFECT = """async (id, values) => {
  const {actor} = standin.find(id);
  await actor.deleteEmbeddedDocuments("ActiveEffect", actor.effects.map((effect) => effect.id));
  const changes = Object.entries(values).map(([key, value]) => ({key: `token.${key}`, mode: 5, value}));
  await actor.createEmbeddedDocuments("ActiveEffect", [{name: "Spell", changes}]);
}"""


async def test_light_darkness_and_darkvision_from_an_effect_reach_the_service(world, service):
    world.scene(light="dark")
    ann = world.token("Ann", (2, 2), owner="ann", system=dnd5e(wis=20))
    goblin = world.token("Goblin", (11, 2), stealth={"sneak": {"id": "a", "result": 2}})
    gm = await pair(await world.join("gm"), service)
    hides = iter("bcdefg")

    async def ann_sees_a_new_sneak():
        id = next(hides)
        await gm.update(goblin, {"flags.stealth-bridge.sneak.id": id})

        async def verdict():
            seen = (await world.flags(goblin)).get("seenBy", {})
            return seen.get("sneak") == id and seen

        return (await until(verdict))["states"].get(ann) == "observed"

    assert not await ann_sees_a_new_sneak()
    await gm.run(AFFECT, goblin, {"light.bright": 20})
    assert await ann_sees_a_new_sneak()
    await gm.run(AFFECT, goblin, {})
    assert not await ann_sees_a_new_sneak()
    await gm.run(AFFECT, ann, {"sight.range": 60})
    assert await ann_sees_a_new_sneak()
    await gm.run(AFFECT, goblin, {"light.dim": 15, "light.negative": True})
    assert not await ann_sees_a_new_sneak()

    await gm.run(AFFECT, ann, {"detectionModes.seeInvisibility.enabled": True})

    async def last_modes():
        reports = [each["data"] for batch in await changes(gm) for each in batch if each["id"] == ann]
        return reports[-1]["detectionModes"].get("seeInvisibility")

    assert await until(last_modes) == {"enabled": True, "range": None}
    assert (await world.stored(goblin))["light"]["dim"] == 0


async def test_palettes_get_none_of_our_fields(world):
    things = {"Tile": world.tile((1, 1)), "Wall": world.wall((5, 0), (5, 6)), "Region": world.region((2, 2), (2, 2))}
    gm = await world.join("gm")
    script = """async (type, id) => {
      const {sheets} = foundry.applications;
      const classes = [sheets[`${type}Config`], sheets.palette[`${type}Palette`]];
      const open = await Promise.all(classes.map((App) => new App({document: standin.find(id)}).render({force: true})));
      return open.map(({element}) => element.querySelector("[name^='flags.stealth-bridge']") !== null);
    }"""
    for type, thing in things.items():
        assert await gm.js(script, type, thing) == [True, False], type
