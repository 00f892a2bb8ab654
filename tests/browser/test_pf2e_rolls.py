"""What the pf2e adapter does to the system's rolls, and reads from them."""

from tests.browser.linking import flag, pair
from tests.browser.test_pf2e import USE, becomes, creature, effect

ATTACK = """async (id, skipDialog) => {
  await standin.find(id).actor.system.actions[0].roll({skipDialog});
  return game.messages.filter((message) => message.flags.pf2e?.context).at(-1).flags.pf2e.context.dc.value;
}"""
DAMAGE = "async (id) => (await standin.find(id).actor.system.actions[0].damage()).formula"
DIVERT = """(id) => game.pf2e.actions.get("create-a-diversion")
  .use({actors: [standin.find(id).actor], variant: "gesture"})"""
SNEAK_ATTACK = {"name": "Sneak Attack", "type": "feat", "system": {"slug": "sneak-attack"}}


async def test_a_target_is_off_guard_to_the_attack_and_its_damage_and_nothing_tells_it_sooner(make_world):
    world = make_world(system="pf2e")
    dozy, wary = (world.token("Guard", (5, row), system=creature(0, 0)) for row in (2, 3))
    hints = {"v": 1, "sneak": "s", "attacking": {"default": ["off-guard"], "by": {wary: []}}}
    opportunist = effect(
        "opportunist", {}, {"selector": "strike", "value": 1, "predicate": ["target:condition:off-guard"]}
    )
    sheet = {"system": creature(0, 0), "items": [SNEAK_ATTACK, opportunist]}
    rogue = world.token("Rogue", (2, 2), owner="ann", **sheet, stealth={"sneak": {"id": "s"}, "hints": hints})
    gm, ann = await world.join("gm"), await world.join("ann")

    async def strike(target):
        await ann.target(target)
        await ann.run(f"(id) => {{ globalThis.struck = ({ATTACK})(id, false); }}", rogue)
        dialog = await ann.raw.locator("dialog").inner_text()
        await ann.answer_dialog("yes")
        return dialog, await ann.js("() => struck")

    (before_dozy, dozy_ac), (before_wary, wary_ac) = await strike(dozy), await strike(wary)
    assert (dozy_ac, wary_ac) == (13, 15)
    assert before_dozy == before_wary

    await ann.update(rogue, {"flags.stealth-bridge.sneak": None})  # as the attack ends it
    await world.settle()
    assert await ann.js(DAMAGE, rogue) == "1d8"
    for page in ann, gm:
        await page.target(dozy)
        assert await page.js(DAMAGE, rogue) == "1d8 + 1d6"
    await gm.set_setting("stealth-bridge.enabled", False)
    assert await gm.js(DAMAGE, rogue) == "1d8"
    await gm.set_setting("stealth-bridge.enabled", True)
    await world.settle()
    assert (await ann.js(ATTACK, rogue, True), await ann.js(DAMAGE, rogue)) == (15, "1d8")
    assert {write["type"] for write in await world.writes()} <= {"ChatMessage", "Token", "Setting"}


async def test_cover_is_taken_out_of_a_total_whatever_its_effect_is_called(make_world):
    world = make_world(system="pf2e")
    cover = effect("effect-cover", {}, {"selector": "stealth", "value": 4}) | {"name": "Эффект: Укрытие"}
    rogue = world.token("Rogue", (2, 2), owner="ann", system=creature(0, 5), items=[cover])
    ann = await world.join("ann")
    await ann.queue_dice(10)
    await ann.run(USE, rogue, "hide")
    assert [deed["total"] for deed in (await flag(world, rogue, "deeds")).values()] == [15]


async def test_a_familiar_gets_a_verdict_at_initiative_and_a_diversion_hides_its_master(make_world, service):
    world = make_world(system="pf2e")
    witch_sheet = creature(0, 0)
    witch_sheet["skills"]["deception"] = {"base": 6}
    witch = world.token("Witch", (2, 2), owner="ann", system=witch_sheet)
    cat_sheet = creature(0, 3, traits={"value": ["minion"]})
    cat = world.token("Cat", (2, 3), owner="ann", system=cat_sheet, stealth={"sneak": {"id": "s"}})
    goblin = world.token("Goblin", (6, 2), system=creature(2, 0))
    gm, ann = await pair(await world.join("gm"), service), await world.join("ann")
    await gm.wait_for_chat("Cat")
    await gm.queue_dice(10, 10, 10)
    await gm.click_card("Roll initiative")
    assert (await flag(world, cat, "initiative"))["total"] == 13
    await becomes(world, cat, "seenBy", {goblin: "undetected"})  # DC 12 is met, and the goblin acts before the witch
    assert await gm.js("game.combat.turns.map(({name}) => name)") == ["Goblin", "Witch"]

    await gm.run("() => game.combat.startCombat()")
    await gm.next_turn()
    await ann.target(goblin)
    await ann.queue_dice(6)
    await ann.run(DIVERT, witch)
    await becomes(world, witch, "seenBy", {goblin: "hidden"})
