"""What dnd5e's activities and statuses amount to, and what players are shown of them."""

from tests.browser.harness import until
from tests.browser.linking import flag, pair
from tests.browser.test_dnd5e import feat
from tests.browser.test_drawing import SNEAK, both_versions, judge, markers

USE = """async (id, name, key, attackMode) => {
  const activity = standin.find(id).actor.items.getName(name).system.activities.get(key);
  await activity.use();
  if (activity.type === "attack") await activity.rollAttack({attackMode}, {configure: false});
  if (["save", "damage"].includes(activity.type)) await activity.rollDamage();
}"""
LINK = "() => standin.rollAttackLink('5')"
LINGERING = {"consumption": {"spellSlot": False}, "activation": {"type": ""}}


def using(name, type, properties=(), **activities):
    return {"name": name, "type": type, "system": {"properties": properties, "activities": activities}}


ITEMS = [
    using("Bow", "weapon", use={"type": "attack", "attack": {"type": {"value": "ranged"}}}),
    using("Dagger", "weapon", use={"type": "attack"}),
    using("Breath", "feat", use={"type": "save"}),
    using("Second Wind", "feat", use={"type": "heal"}),
    using("Subtle Spell", "feat", use={"type": "utility"}),
    using("Bolt", "spell", ["vocal"], use={"type": "attack", "attack": {"type": {"value": "ranged"}}}),
    using("Free Word", "spell", ["vocal"], use={"type": "utility", "consumption": {"spellSlot": False}}),
    using(
        "Mark", "spell", ["vocal"], use={"type": "utility"}, move={"type": "utility", **LINGERING},
        aura={"type": "save", **LINGERING}, lash={"type": "damage", **LINGERING, "activation": {"type": "bonus"}},
    ),
]  # fmt: skip


async def test_each_activity_becomes_the_deeds_that_the_rules_tell_apart(world):
    def attack(ranged, missed):
        return {"kind": "attack", "targets": [guard], "ranged": ranged, "missed": missed}

    rogue = world.token("Rogue", (2, 2), owner="ann", items=ITEMS, stealth=SNEAK)
    guard = world.token("Guard", (5, 2), system={"attributes": {"ac": {"value": 14}}})
    harm, speech, silence = (
        {"kind": "attack", "targets": [guard]},
        *({"kind": "spell", "verbal": v} for v in (True, False)),
    )
    ann = await world.join("ann")
    await ann.select(rogue)
    await ann.target(guard)
    seen = set()

    async def news(count):
        async def has_come():
            return len((await world.flags(rogue)).get("deeds", {})) >= len(seen) + count

        await until(has_come)
        deeds = {id: deed for id, deed in (await flag(world, rogue, "deeds")).items() if id not in seen}
        seen.update(deeds)
        plain = [{key: deed[key] for key in deed.keys() - {"time", "sneak"}} for deed in deeds.values()]
        return sorted(plain, key=lambda deed: deed["kind"])

    for used, dice, deeds in [  # It attacks at +2.
        (("Bow", "use"), [11], [attack(True, True)]),
        (("Bow", "use"), [12], [attack(True, False)]),
        (("Dagger", "use"), [3], [attack(False, True)]),
        (("Dagger", "use", "thrown"), [20], [attack(True, False)]),
        (("Bolt", "use"), [3], [attack(False, True), speech]),
        (("Second Wind", "use"), [], []),
        (("Breath", "use"), [], [harm]),
        (("Mark", "use"), [], [speech]),
        (("Mark", "move"), [], [silence]),
        (("Mark", "aura"), [], [silence]),
        (("Mark", "lash"), [], [harm, silence]),
        (("Subtle Spell", "use"), [], []),
        (("Mark", "use"), [], [silence]),
        (("Free Word", "use"), [], [speech]),
    ]:
        await ann.queue_dice(*dice)
        await ann.run(USE, rogue, *used)
        assert await news(len(deeds)) == deeds, used
    await ann.queue_dice(9)
    await ann.run(LINK)
    assert await news(1) == [attack(False, False)]


@both_versions
async def test_an_unfound_npcs_card_and_damage_are_shown_together_or_not_at_all(world):
    world.token("Ann", (2, 2), owner="ann")
    dragon = world.token("Dragon", (8, 2), items=ITEMS, stealth=SNEAK)
    gm, ann = await world.join("gm"), await world.join("ann")
    for used in ("Mark", "aura"), ("Second Wind", "use"), ("Breath", "use"):
        await gm.run(USE, dragon, *used)
    await world.settle()
    assert len(await gm.chat_texts()) == 5
    card, damage = await ann.chat_texts()
    assert ("Breath" in card, "Breath - Damage" in damage) == (True, True)


async def test_the_hiding_status_offers_a_hide_to_whoever_applied_it(world):
    dormant = {"name": "Hide", "statuses": ["hiding"], "disabled": True}
    rogue = world.token("Rogue", (2, 2), owner="ann", items=[feat("Shadow Stealth", effects=[dormant])])
    gm, ann = await world.join("gm"), await world.join("ann")
    await ann.run(
        "(id) => standin.find(id).actor.items.contents[0].effects.contents[0].update({disabled: false})", rogue
    )
    await ann.wait_for_chat("Rogue has the Hiding status")
    await ann.set_status(rogue, "hiding")
    await ann.wait_for_chat("Rogue has the Hiding status", after=1)
    assert await gm.chat_texts() == []
    await ann.queue_dice(17)
    await ann.click_card("Roll and hide")
    assert (await flag(world, rogue, "sneak"))["result"] == 17


async def test_a_token_with_its_vision_off_shows_its_player_nothing(world):
    world.scene(size=(30, 12))
    world.wall((10, 0), (10, 12))
    wren = world.token("Wren", (2, 2), owner="wren")
    blade = world.token("Blade", (20, 2), owner="wren", sight={"enabled": False})
    skulk = world.token("Skulk", (24, 2), stealth=SNEAK)
    gm, player = await world.join("gm"), await world.join("wren")
    await judge(gm, skulk, (24, 2), {blade: "observed"})
    for selected in [], [blade]:
        await player.select(*selected)
        await world.settle()
        assert await markers(player) == []
    await judge(gm, skulk, (24, 2), {wren: "hidden"})
    await world.settle()
    assert len(await markers(player)) == 1


async def test_a_total_from_real_dice_is_typed_and_is_never_taken_for_cover(world, service):
    world.scene(light="dark")
    rogue = world.token("Rogue", (2, 2), owner="ann")
    goblin = world.token("Goblin", (6, 2), stealth={"sneak": {"id": "first", "result": 15}})
    world.token("Guard", (2, 5))  # heard, so that the Hide has no disadvantage
    await pair(await world.join("gm"), service)
    ann = await world.join("ann")
    await flag(world, goblin, "seenBy")
    await ann.chat("/stealth search rolled 16")
    await ann.wait_for_chat("searches, and finds: someone unseen")
    await ann.chat("/stealth hide rolled 12")
    sneak = await flag(world, rogue, "sneak")
    assert (sneak["result"], sneak.get("cover"), await ann.js("game.messages.some(({isRoll}) => isRoll)")) == (
        12,
        None,
        False,
    )
