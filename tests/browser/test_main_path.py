"""The whole path with real parts: the service, the shipped module, a GM and two players."""

import pytest

from tests.browser.harness import dnd5e, until
from tests.browser.linking import pair, reach


async def states(world, token):
    return (await world.flags(token)).get("seenBy", {}).get("states")


async def judged(world, token, expected):
    async def is_so():
        return await states(world, token) == expected

    await until(is_so, f"the verdicts {expected}")
    await world.settle()


@pytest.mark.parametrize("link", ["direct", "login"])
@pytest.mark.parametrize("generation", [13, 14])
async def test_each_player_sees_only_what_their_character_has_found(world, service):
    # A dark room. Both characters have darkvision, so Foundry alone would show them everything in it.
    world.scene(light="dark")
    world.wall((12, 0), (12, 5))
    door = world.door((12, 5), (12, 6))
    world.wall((12, 6), (12, 12))
    world.light((12, 5), bright=30, dim=40)
    ranger = world.token("Ranger", (4, 4), owner="ann", vision=60, system=dnd5e(wis=18, perception=1, darkvision=60))
    fighter = world.token("Fighter", (4, 6), owner="bob", vision=60, system=dnd5e(wis=10, darkvision=60))
    goblin = world.token("Goblin", (9, 5), system=dnd5e(dex=14), hidden=True)
    lurker = world.token("Lurker", (8, 11), system=dnd5e(dex=14), hidden=True)
    gm, ann, bob = await world.join("gm"), await world.join("ann"), await world.join("bob")
    await pair(gm, service)

    # Stealth 11 + 2 = 13 lies between the fighter's passive 10 and the ranger's 16. The lurker's 22 beats both.
    await gm.queue_dice(11, 20)
    await gm.select(goblin, lurker)
    await gm.chat("/stealth hide")
    await gm.wait_for_chat("Goblin (Stealth 13)")
    await gm.select()
    await gm.update(goblin, {"hidden": False})
    await gm.update(lurker, {"hidden": False})
    await ann.wait_until_drawn(goblin)
    await gm.move(goblin, [(9, 4), (9, 5)])
    await judged(world, goblin, {ranger: "observed"})
    assert await bob.sightings(goblin) == []

    # Light falls through the door, and nobody hides in the open in bright light.
    await gm.set_door(door, "open")
    await bob.wait_until_drawn(goblin)
    both = {ranger: "observed", fighter: "observed"}
    await judged(world, goblin, both)
    assert await ann.draws(goblin)

    # No hook tells of this, so only a fresh snapshot can.
    await world.tamper(goblin, {f"flags.stealth-bridge.seenBy.states.{fighter}": "undetected"})
    await bob.select(fighter)
    await bob.wait_until_undrawn(goblin)
    await gm.chat("/stealth recheck")
    await gm.wait_for_chat("Fighter → Goblin: was undetected, now observed")
    await bob.wait_until_drawn(goblin)

    # In the dark again, the fighter sees the goblin only because it is remembered as found.
    await gm.set_door(door, "closed")
    await gm.chat("/stealth status")
    await gm.wait_for_chat("of which 2 are sneaking")
    before = [await world.flags(token) for token in (goblin, lurker)]
    await service.kill()
    await reach(gm, "down")
    assert await ann.draws(goblin)
    assert await bob.draws(goblin)
    writes = len(await world.writes(type="Token"))
    await service.start()
    await reach(gm, "leading")
    await gm.chat("/stealth recheck")
    await gm.wait_for_chat("Nothing changed")
    assert [await world.flags(token) for token in (goblin, lurker)] == before
    assert len(await world.writes(type="Token")) == writes
    assert await bob.draws(goblin)

    for player in (ann, bob):
        assert await player.sightings(lurker) == []
        assert await player.extras(at=(8, 11)) == []
        assert not any("Lurker" in text or "Stealth 13" in text for text in await player.chat_texts())
