"""5e's features from a real sheet to real dice. `tests/rules/dnd5e` has what each one does."""

from tests.browser.harness import dnd5e, until
from tests.browser.linking import flag, pair
from tests.browser.test_dnd5e import feat
from tests.browser.test_dnd5e_deeds import USE, using

BOW = using("Bow", "weapon", use={"type": "attack", "attack": {"type": {"value": "ranged"}}})
LAST_FORMULA = "game.messages.contents.findLast(({isRoll}) => isRoll).rolls[0].formula"


def sneaking(result, **more):
    return {"sneak": {"id": "first", "result": result, **more}}


async def result_becomes(world, token, result):
    async def is_stored():
        return ((await world.flags(token)).get("sneak") or {}).get("result") == result

    await until(is_stored, f"a Stealth of {result}")


async def test_features_reach_the_dice_of_a_hide_a_sheet_roll_and_a_group_check(world, service):
    world.setting("stealth-bridge.rules", "dnd5e-2014")
    world.scene(light="dark")
    given = {"features": {"give": ["pass-without-trace", "boots-of-elvenkind"]}}
    rogue = world.token("Rogue", (2, 2), owner="ann", system=dnd5e(dex=14), stealth=given)
    party = [rogue, *(world.token("Friend", (2, row), owner="bob") for row in (3, 4, 5))]
    gm = await pair(await world.join("gm"), service)
    ann = await world.join("ann")

    await ann.queue_dice(3, 15)
    await ann.chat("/stealth hide")
    await result_becomes(world, rogue, 27)
    assert await ann.js("game.messages.contents.findLast(({isRoll}) => isRoll).rolls[0].total") == 27

    await gm.queue_dice(4, 9)
    await gm.roll_skill(rogue, "ste")
    await gm.click_card("Hide with 6")
    await result_becomes(world, rogue, 21)

    await gm.update(rogue, {"flags.stealth-bridge.features.give": []})
    await gm.wait_for_chat("Rogue (21, which would be 11)")
    await gm.click_card("Correct the total")
    await result_becomes(world, rogue, 11)

    await gm.queue_dice(18, 15, 9, 4)
    await gm.chat("/stealth hide party group")
    for member in party:
        await result_becomes(world, member, 15)


async def test_the_sun_the_ruling_on_unseen_attackers_and_feral_senses_reach_attacks_and_searches(world, service):
    async def formula_of(page, attacker, target):
        await page.select(attacker)
        await page.target(target)
        await page.run(USE, attacker, "Bow", "use")
        return await page.js(LAST_FORMULA)

    async def has_felt_the_sun():
        return "always" in (await world.flags(kobold)).get("hints", {})

    world.setting("stealth-bridge.rulings", {"unseenAttackers": "everyone"})
    scene = world.scene(light="bright")
    wren = world.token("Wren", (2, 2), owner="ann", items=[BOW])
    old = feat("Feral Senses", system={"source": {"rules": "2014"}})
    ranger = world.token("Ranger", (2, 3), owner="ann", items=[BOW, old])
    kobold = world.token("Kobold", (6, 2), items=[BOW, feat("Sunlight Sensitivity")])
    stalker = world.token("Stalker", (6, 4), items=[BOW], statuses=["invisible"])
    gm = await pair(await world.join("gm"), service)
    await gm.wait_for_chat("Is that sunlight?")
    await flag(world, stalker, "hints")
    plain, lower, higher = [await formula_of(gm, *two) for two in ((kobold, wren), (wren, stalker), (stalker, wren))]
    assert [formula.startswith("2d20") for formula in (plain, lower, higher)] == [False, True, True]
    assert ("kl" in lower or "dis" in lower, lower != higher) == (True, True)
    assert await formula_of(gm, ranger, stalker) == plain

    await gm.click_card("Yes, it is sunlight")
    await until(has_felt_the_sun)
    assert (await world.flags(scene))["terrain"] == ["sunlight"]
    assert await formula_of(gm, kobold, wren) == lower
    await gm.queue_dice(17, 2)
    await gm.roll_skill(kobold, "prc")
    await gm.wait_for_chat("Kobold (Perception 2)")


async def test_a_skulkers_miss_and_a_gloom_stalker_stay_out_of_a_players_sight(world, service):
    world.scene(light="dark")
    wren = world.token("Wren", (2, 2), owner="ann", system=dnd5e(darkvision=60))
    skulker = world.token("Archer", (12, 2), items=[BOW, feat("Skulker")], stealth=sneaking(25))
    stalker = world.token("Stalker", (12, 4), items=[feat("Umbral Sight")], stealth=sneaking(3))
    gm = await pair(await world.join("gm"), service)
    ann = await world.join("ann")
    await flag(world, skulker, "seenBy")
    await gm.select(skulker)
    await gm.target(wren)
    await gm.queue_dice(2, 3)
    await gm.run(USE, skulker, "Bow", "use")
    await gm.wait_for_chat("Archer attacks, and stays hidden: Skulker")
    await world.settle()
    assert [(await flag(world, token, "seenBy"))["states"] for token in (skulker, stalker)] == [{}, {}]
    assert await ann.chat_texts() == []
