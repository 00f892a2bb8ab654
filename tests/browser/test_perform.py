"""Actions and their rolls, from the chat box to the flags."""

import pytest

from tests.browser.linking import flag, noticed, pair, perform


async def test_a_player_who_blends_in_is_answered_and_gets_advantage_on_enemies_but_not_on_allies(world, service):
    world.scene(light="dark")
    rogue = world.token("Rogue", (2, 2), owner="ann")
    cleric, guard = world.token("Cleric", (2, 3), owner="bob"), world.token("Guard", (12, 2))
    gm, ann = await world.join("gm"), await world.join("ann")
    await pair(gm, service)
    await ann.chat("/stealth blend")
    await ann.wait_for_chat("Rogue relies on cover alone. Light here: dark.")
    await flag(world, rogue, "hints")
    await world.settle()

    async def mode(attacker, target):
        return await gm.js(
            """async (ids) => {
              const {attackModes} = await import(
                foundry.utils.getRoute("modules/stealth-bridge/scripts/systems/hints.mjs"));
              const [attacker, target] = ids.map((id) => canvas.scene.tokens.get(id));
              return attackModes(attacker, [target]);
            }""",
            [attacker, target],
        )

    pairs = [(rogue, guard), (guard, rogue), (rogue, cleric), (cleric, rogue)]
    assert [await mode(*each) for each in pairs] == [["advantage"], ["disadvantage"], [], []]


async def test_a_villain_on_a_character_sheet_hides_without_a_roll_in_the_players_chat(world, service):
    world.token("Rogue", (2, 2), owner="ann")
    villain = world.token("Villain", (12, 2), actor=world.actor("Villain", type="character"))
    gm, ann = await world.join("gm"), await world.join("ann")
    await pair(gm, service)
    assert await perform(gm, "hide", [villain])
    await gm.wait_for_chat("Now sneaking: Villain")
    await world.settle()
    assert await ann.chat_texts() == []


@pytest.mark.parametrize(
    ("rules", "action", "title"), [("dnd5e-2014", "blend", "D&D 5e (2014)"), ("homebrew", "sneak", "D&D 5e homebrew")]
)
async def test_an_action_that_the_rule_set_lacks_is_refused_without_the_service_too(world, rules, action, title):
    world.setting("stealth-bridge.rules", rules)
    rogue = world.token("Rogue", (2, 2), owner="ann")
    ann = await world.join("ann")
    assert not await perform(ann, action, [rogue])
    await noticed(ann, f"The {title} rules have no")
    assert await world.flags(rogue) == {}
