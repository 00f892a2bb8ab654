"""Pathfinder at the table: the pf2e adapter, the shipped module and the real service together."""

import pytest

from tests.browser.harness import until
from tests.browser.linking import flag, noticed, pair, sent

AVOID_NOTICE = {"_id": "avoidNotice00000", "name": "Avoid Notice", "type": "action", "system": {"slug": "avoid-notice"}}
STRIKE = "(id) => standin.find(id).actor.system.actions[0].roll()"
CAST = "origin:action:slug:cast-a-spell"
DRAW = "(id) => standin.find(id).actor.system.actions[0].auxiliaryActions[0].execute()"
USE = "(id, action) => game.pf2e.actions.get(action).use({actors: [standin.find(id).actor]})"
POST = "(id, pf2e) => ChatMessage.create({speaker: ChatMessage.getSpeaker({token: standin.find(id)}), flags: {pf2e}})"
REROLL = "() => game.pf2e.Check.rerollFromMessage(game.messages.filter((each) => each.isRoll && each.isAuthor).at(-1))"


def creature(perception, stealth, *senses, **more):
    skills = {"stealth": {"base": stealth}, "athletics": {"base": 0}}
    return {"perception": {"mod": perception, "senses": senses}, "skills": skills, **more}


def effect(slug, choices, *rules):
    rules = [{"key": "FlatModifier", "type": "circumstance", **rule} for rule in rules]
    flags = {"pf2e": {"rulesSelections": choices}}
    return {"name": slug, "type": "effect", "system": {"slug": slug, "rules": rules}, "flags": flags}


def spell(*options):
    return {"origin": {"type": "spell", "rollOptions": options}, "casting": {"id": "entry"}}


GREATER_COVER = effect(
    "effect-cover",
    {"cover": {"level": "greater", "bonus": 4}},
    {"selector": "initiative", "value": 4, "predicate": ["action:avoid-notice"]},
)
FOLLOWING = effect(
    "effect-follow-the-expert",
    {"followTheExpertSkill": "stealth"},
    {"selector": "stealth", "value": 2, "slug": "follow-the-expert-circumstance"},
)


@pytest.fixture
def world(make_world, generation):
    return make_world(generation=generation, system="pf2e")


async def becomes(world, token, key, expected):
    async def has_it():
        stored = (await world.flags(token)).get(key)
        return (stored["states"] if stored and key == "seenBy" else stored) == expected

    try:
        await until(has_it, f"{key} on {token} to be {expected}")
    except AssertionError as error:
        raise AssertionError(f"{error}, in {await world.flags(token)}") from None


async def shows_rows(page, rows):
    async def shown():
        return await page.tracker_rows() == rows

    await until(shown, f"the rows {rows} in {page.name}'s tracker")


@pytest.mark.parametrize("generation", [14])
async def test_an_ambush_with_both_sides_sneaking_runs_from_exploration_to_the_first_strike(world, service):
    world.scene(light="dim")
    world.wall((5, 0), (5, 6))
    ann = world.token("Ann", (2, 2), owner="ann", system=creature(5, 7), items=[AVOID_NOTICE])
    goblin = world.token("Goblin", (8, 2), system=creature(2, 5))
    gm, player = await pair(await world.join("gm"), service), await world.join("ann")

    await gm.select(goblin)
    await gm.chat("/stealth hide")
    await gm.wait_for_chat("Goblin is Avoiding Notice")
    await player.update(ann.actor, {"system.exploration": [AVOID_NOTICE["_id"]]})
    await player.wait_for_chat("will roll Stealth for initiative")
    await player.move(ann, [(2, 7), (7, 7)])
    await gm.wait_for_chat("Both sides are sneaking")
    heard_so_far = await player.chat_texts()

    # Ann's 13 + 7 beats DC 12 and the goblin's 11 + 5, which beats her DC 15.
    order = await gm.js("game.messages.contents.at(-1).flags['stealth-bridge'].card.buttons[0].tokens")
    await gm.queue_dice(*({ann: 13, goblin: 11}[token] for token in order))
    await gm.click_card("Roll in secret")
    await gm.wait_for_chat("The groups can pass without meeting")
    await world.settle()
    assert (await player.chat_texts(), await player.tracker_rows()) == (heard_so_far, [])

    await gm.click_card("Start the encounter")
    await player.wait_for_chat("Ann senses that someone is near")
    await shows_rows(player, ["Ann", "Someone unseen"])
    assert await gm.js("game.combat.turns.map((each) => each.initiative)") == [20, 16]
    assert await gm.js("game.combat.turns.map((each) => each.flags.pf2e.initiativeStatistic)") == ["stealth"] * 2

    await player.queue_dice(12)
    await player.run(USE, ann, "seek")
    await player.wait_for_chat("Ann searches, and finds: someone unseen")
    await becomes(world, goblin, "seenBy", {ann: "hidden"})
    assert await player.sightings(goblin) == []
    assert "Goblin" not in " ".join(await player.chat_texts())

    await player.move(ann, [(8, 5)])
    await player.wait_for_chat("Ann has moved 10 ft")
    await player.queue_dice(10)
    await player.click_card("Ann Sneaks")
    await gm.wait_for_chat("Ann (Sneak, Stealth 17): unnoticed by everyone")

    await player.click((8, 2))
    await player.run("(id) => { standin.find(id).actor.system.actions[0].roll({skipDialog: false}); }", ann)
    assert "Off-guard" not in await player.wait_for_chat("needs a DC 11 flat check")
    await player.queue_dice(11)
    await player.click_card("Roll the flat check")
    await player.wait_for_chat("Ann passes the flat check")
    assert (await world.flags(ann))["sneak"]
    await player.answer_dialog("yes")
    await player.wait_for_chat("as its roll and damage already count: someone unseen")
    await becomes(world, ann, "sneak", None)
    told = " ".join(await player.chat_texts())
    assert (told.count("needs a DC 11"), "Goblin" in told) == (1, False)
    assert "Target: Goblin" in " ".join(await gm.chat_texts())

    # With the system's dialog switched off, the offer can only follow the roll.
    seen = len(await player.chat_texts())
    await player.run(STRIKE, ann)
    await player.wait_for_chat("needs a DC 11 flat check", after=seen)
    assert await player.sightings(goblin) == []


async def test_the_tracker_rolls_stealth_counts_cover_once_and_keeps_an_unnoticed_npc_out_of_sight(world, service):
    ann = world.token("Ann", (2, 2), owner="ann", system=creature(5, 7), items=[GREATER_COVER])
    guard = world.token("Guard", (6, 2), system=creature(8, 0))
    lurker = world.token("Lurker", (6, 5), system=creature(0, 9), stealth={"sneak": {"id": "a", "cover": 12}})
    gm, player = await pair(await world.join("gm"), service), await world.join("ann")
    await player.run("(id, item) => standin.find(id).actor.createEmbeddedDocuments('Item', [item])", ann, FOLLOWING)
    await flag(world, ann, "sneak")
    await gm.create_combat({ann: None, guard: None, lurker: None}, start=False)

    await player.queue_dice(3)
    await player.run("(id) => game.combat.rollInitiative([standin.find(id).combatant.id])", ann)
    await becomes(world, ann, "initiative", {"statistic": "stealth", "total": 12, "die": 3, "circumstance": 2})
    await gm.run("(id) => standin.find(id).combatant.update({initiative: 4})", guard)
    await becomes(world, guard, "initiative", {"statistic": "perception", "total": 4})
    assert (await flag(world, ann, "seenBy"))["states"] == {}
    await gm.queue_dice(19)
    await gm.run("() => game.combat.rollAll()")
    await becomes(world, ann, "seenBy", {guard: "hidden", lurker: "undetected"})

    await player.queue_dice(7)
    await player.run(REROLL)
    await becomes(world, ann, "initiative", {"statistic": "stealth", "total": 16, "die": 7, "circumstance": 2})
    # The guard stands in plain view, so no group can pass, and the lurker's win counts at once.
    await becomes(world, ann, "seenBy", {lurker: "undetected"})
    await gm.wait_for("game.combat.turns.map((each) => each.initiative).join() === '30,18,4'")
    await gm.run("() => game.combat.startCombat()")
    await gm.run("(id) => standin.find(id).combatant.update({initiative: 1})", ann)
    await shows_rows(player, ["Guard", "Ann"])
    assert (await flag(world, ann, "initiative"))["total"] == 16
    assert not [text for text in await player.chat_texts() if "Lurker" in text or "privately" in text]
    assert await player.sightings(lurker) == []

    await player.run(USE, ann, "trip")
    await becomes(world, ann, "sneak", None)
    await gm.run("() => game.combat.delete()")
    await becomes(world, lurker, "initiative", None)
    assert (await flag(world, ann, "sneak"))["fromSheet"]


async def test_the_gm_is_told_how_to_correct_a_late_joiners_number_and_it_works(world, service):
    world.scene(light="dim")
    ann = world.token("Ann", (2, 2), owner="ann", system=creature(5, 7))
    late = world.token("Late", (6, 2), system=creature(2, 5), stealth={"sneak": {"id": "a"}})
    gm = await pair(await world.join("gm"), service)
    await gm.create_combat({ann: 10, late: None})
    type_in = "(id, initiative) => standin.find(id).combatant.update({initiative})"
    await gm.run(type_in, late, 14)
    await becomes(world, late, "seenBy", {ann: "hidden"})
    await gm.run(type_in, late, 24)
    await noticed(gm, "its Stealth stays 14. To correct that, clear its initiative")
    await gm.run(type_in, late, None)
    await becomes(world, late, "initiative", None)
    await gm.run(type_in, late, 24)
    await becomes(world, late, "initiative", {"statistic": "stealth", "total": 24})
    await becomes(world, late, "seenBy", {})


async def test_a_party_avoids_notice_at_once_and_a_player_may_give_itself_away(world, service):
    senses = {"type": "darkvision"}, {"type": "scent", "acuity": "imprecise", "range": 30}
    dazzled = {"name": "Dazzled", "type": "condition", "system": {"slug": "dazzled"}}
    ann = world.token("Ann", (2, 2), owner="ann", system=creature(5, 7))
    bob = world.token("Bob", (2, 3), owner="bob", system=creature(5, 7))
    system = creature(7, 7, *senses, details={"alliance": "opposition"})
    wolf = world.token("Wolf", (6, 2), system=system, items=[dazzled], vision=15, disposition=0)
    gm, player = await pair(await world.join("gm"), service), await world.join("ann")

    await gm.chat("/stealth hide party")
    await gm.wait_for_chat("within the senses of Wolf")
    (reported,) = [token for part in await sent(gm, "part") for token in part.get("tokens", ()) if token["_id"] == wolf]
    assert (reported["disposition"], reported["sight"]["range"]) == (-1, 0)
    assert {key: reported["sheet"][key] for key in ("perceptionDc", "stealth", "senses", "acuity", "conditions")} == {
        **{"perceptionDc": 17, "stealth": 7, "senses": {"darkvision": None, "scent": 30}},
        **{"acuity": {"darkvision": "precise", "scent": "imprecise"}, "conditions": ["dazzled"]},
    }
    await player.wait_for_chat("that gives you away")
    await player.click_card("Roll Perception")
    await noticed(player, "be detected at once")
    await world.settle()
    await gm.queue_dice(15, 15, 1)
    await gm.click_card("Roll initiative")
    await gm.wait_for_chat("Ann (no Stealth)")
    await becomes(world, ann, "seenBy", {wolf: "observed"})
    await becomes(world, bob, "seenBy", {})

    await player.chat("/stealth help")
    offered = await player.wait_for_chat("/stealth seek")
    assert "Avoid Notice" in offered
    assert not [command for command in ("blend", "breath", "vigilant", "still") if command in offered]
    hud = await gm.open_hud(wolf)
    assert await hud.locator("[data-stealth-button]").count() == 3  # the mask, Busy and the patrol
    address = "game.settings.settings.get('stealth-bridge.serviceUrl').config"
    assert (await gm.js(address), await player.js(address)) == (True, False)

    await gm.run("() => game.combat.startCombat()")
    await gm.run(POST, bob, {"origin": {"type": "feat", "rollOptions": []}})
    await gm.wait_for_chat("Bob has put an ability in the chat")
    await gm.run(POST, bob, spell(CAST))
    await becomes(world, bob, "sneak", None)


async def test_groups_rolled_in_the_tracker_can_still_pass_and_a_placed_lurker_is_never_drawn(world, service):
    ann = world.token("Ann", (2, 2), owner="ann", system=creature(5, 7), stealth={"sneak": {"id": "a"}})
    actor = world.actor("Lurker", system=creature(0, 9, initiative={"statistic": "stealth"}))
    gm, player = await pair(await world.join("gm"), service), await world.join("ann")
    place = "async (data) => (await canvas.scene.createEmbeddedDocuments('Token', [data]))[0].id"
    lurker = await gm.js(place, {"name": "Lurker", "actorId": actor, "x": 600, "y": 200, "disposition": -1})
    await gm.create_combat({ann: 25, lurker: 20}, start=False)
    await gm.wait_for_chat("The groups can pass without meeting")
    await shows_rows(player, ["Ann"])
    await gm.click_card("Let them pass")
    await gm.wait_for("game.combats.size === 0")
    await becomes(world, ann, "initiative", None)
    (told,) = await player.chat_texts()
    assert "Ann is Avoiding Notice" in told
    assert await player.sightings(lurker) == []


async def test_other_systems_pass_on_statuses_and_never_name_the_unfound(make_world, service):
    generic, dnd5e = make_world(system="generic"), make_world()
    ghost = generic.token("Ghost", (2, 2), statuses=["blind", "invisible"])
    script = """async (id) => {
      const route = foundry.utils.getRoute("modules/stealth-bridge/scripts/link/report/documents.mjs");
      return (await import(route)).describeSheet(standin.find(id));
    }"""
    assert await (await generic.join("gm")).js(script, ghost) == {"conditions": ["blinded", "invisible"]}

    spell = {"name": "Hex", "type": "spell"}
    hag = dnd5e.token("Hag", (2, 2), items=[spell], stealth={"sneak": {"id": "a", "cover": 16}})
    ann = dnd5e.token("Ann", (4, 2), owner="ann")
    imp = dnd5e.token("Imp", (5, 2), statuses=["invisible"], stealth={"sneak": {"id": "b", "result": 1}})
    gm, player = await pair(await dnd5e.join("gm"), service), await dnd5e.join("ann")
    await becomes(dnd5e, imp, "seenBy", {ann: "hidden"})
    await dnd5e.settle()
    await player.select(ann)
    await player.chat("/stealth hide from")
    await player.wait_for("document.querySelector('dialog label')?.innerText.trim() === 'someone unseen'")
    await gm.use_item(hag, "Hex")
    assert await gm.js("game.messages.find((each) => each.type === 'usage').whisper") == [gm.user]


async def test_sides_on_screen_follow_the_alliance_and_not_the_stored_disposition(world):
    world.token("Ann", (2, 2), owner="ann", disposition=-1, system=creature(5, 5, details={"alliance": "party"}))
    goblin = world.token("Goblin", (6, 2), system=creature(2, 5), stealth={"sneak": {"id": "first"}})
    friend = creature(2, 5, details={"alliance": "party"})
    convert = world.token("Convert", (6, 4), system=friend, stealth={"sneak": {"id": "first"}})
    ann = await world.join("ann")
    await ann.wait_until_drawn(convert)
    assert await ann.sightings(goblin) == []


async def test_an_invisible_npc_sneaks_unasked_and_is_never_named_and_the_end_of_the_fight_is_quiet(world, service):
    invisible = {"name": "Invisible", "type": "condition", "system": {"slug": "invisible"}}
    ann = world.token("Ann", (2, 2), owner="ann", system=creature(5, 7), items=[AVOID_NOTICE])
    wraith = world.token("Wraith", (6, 2), system=creature(2, 7), items=[invisible])
    mage = world.token("Mage", (6, 4), system=creature(2, 7))
    gm, player = await pair(await world.join("gm"), service), await world.join("ann")
    await gm.run("(id, item) => standin.find(id).actor.createEmbeddedDocuments('Item', [item])", mage, invisible)
    await flag(world, mage, "sneak")
    await gm.run("(id) => standin.find(id).actor.itemTypes.condition[0].delete()", mage)
    await becomes(world, mage, "sneak", None)
    await player.update(ann.actor, {"system.exploration": [AVOID_NOTICE["_id"]]})
    await flag(world, ann, "sneak")

    await gm.create_combat({ann: 5, wraith: None, mage: 1}, start=False)
    await flag(world, wraith, "sneak")
    await gm.queue_dice(15)
    await gm.run("() => game.combat.rollAll()")
    await gm.wait_for_chat("Wraith (Stealth 22)")
    await gm.run("() => game.combat.startCombat()")
    await shows_rows(player, ["Ann", "Mage"])
    await gm.run(STRIKE, wraith)
    await shows_rows(player, ["Someone unseen", "Ann", "Mage"])
    await player.run(STRIKE, ann)
    await becomes(world, ann, "sneak", None)
    await world.settle()
    assert "Wraith" not in " ".join(await player.chat_texts())

    told = len(await gm.chat_texts())
    await gm.run("() => game.combat.delete()")
    await flag(world, ann, "sneak")
    await world.settle()
    assert "who knows of each sneak" not in " ".join((await gm.chat_texts())[told:])
    await becomes(world, wraith, "initiative", None)


async def test_each_kind_of_card_counts_as_the_deed_that_it_shows(world):
    rage = {"_id": "rage000000000000", "name": "Rage", "type": "action", "system": {"slug": "rage"}}
    ann = world.token("Ann", (2, 2), owner="ann", system=creature(5, 7), items=[rage], stealth={"sneak": {"id": "a"}})
    player = await world.join("ann")
    say = "(id, data) => ChatMessage.create({speaker: ChatMessage.getSpeaker({token: standin.find(id)}), ...data})"
    potion = """async (id) => (await new Roll("1d8").evaluate()).toMessage({
      speaker: ChatMessage.getSpeaker({token: standin.find(id)}), flags: {pf2e: {origin: {type: "consumable"}}},
    })"""
    known = set()
    for script, argument, kinds in [
        (USE, "interact", ["act"]),
        (USE, "stride", ["act"]),
        (USE, "step", []),
        (USE, "take-cover", []),
        (USE, "point-out", ["point"]),
        (DRAW, None, ["act"]),
        (say, {"flavor": '<h4 class="action"><strong>Something new</strong></h4>'}, ["item"]),
        (say, {"content": "Interact", "style": 2}, []),
        (potion, None, ["item"]),
        (POST, {"context": {"type": "self-effect", "item": rage["_id"]}}, ["item"]),
        (POST, {"context": {"type": "damage-taken"}, "origin": {"type": "weapon"}}, []),
        (POST, {"context": {"type": "area-fire"}}, ["act"]),
        (POST, {"origin": {"type": "condition"}}, []),
        (POST, {"origin": {"type": "action", "rollOptions": ["origin:item:point-out"]}}, ["point"]),
        (POST, spell(), ["item"]),
        (POST, spell(CAST), ["spell"]),
        (POST, spell(CAST, "origin:item:trait:subtle"), ["item"]),
        (POST, spell(CAST, "origin:item:trait:attack"), []),
    ]:
        await player.run(script, ann, argument)
        await world.settle()
        deeds = (await world.flags(ann)).get("deeds", {})
        assert [deed["kind"] for id, deed in deeds.items() if id not in known] == kinds, argument or script
        known |= deeds.keys()


@pytest.mark.parametrize("generation", [13, 14])
async def test_an_unfound_npc_shows_no_aura_and_no_card_and_a_blind_initiative_stays_blind(world):
    aura = {"name": "Stench", "type": "action", "system": {"rules": [{"key": "Aura", "slug": "stench"}]}}
    ann = world.token("Ann", (2, 2), owner="ann", system=creature(5, 7), stealth={"sneak": {"id": "a"}})
    ghast = world.token("Ghast", (6, 2), system=creature(2, 7), items=[aura], stealth={"sneak": {"id": "b"}})
    gm, player = await world.join("gm"), await world.join("ann")
    damage = """async (id) => (await new Roll("1d6").evaluate()).toMessage({
      speaker: ChatMessage.getSpeaker({token: standin.find(id)}), flags: {pf2e: {context: {type: "damage-roll"}}},
    })"""
    for script in (DRAW, damage):
        await gm.run(script, ghast)
    await world.settle()
    assert "Ghast" not in " ".join(await player.chat_texts())

    picture = f"canvas.tokens.get('{ghast}').auras.get('stench').textureContainer"
    assert not await player.js(f"{picture}?.visible")
    await gm.update(ghast, {"flags.stealth-bridge.pins": {ann: "observed"}})
    await player.wait_for(f"{picture}?.visible")
    await gm.update(ghast, {"flags.stealth-bridge.pins": {ann: "hidden"}})
    await player.wait_for(f"!{picture}.visible")

    await gm.create_combat({ann: None}, start=False)
    blind = {"rollMode": "blindroll"} if world.generation == 13 else {"messageMode": "blind"}
    for options in blind, {"messageOptions": blind}:
        await gm.run("(options) => game.combat.rollInitiative([game.combat.turns[0].id], options)", options)
    assert await gm.js("game.messages.contents.slice(-2).map(({blind}) => blind)") == [True, True]


async def test_a_card_starts_the_encounter_while_the_gm_looks_at_another_scene(world, service):
    ann = world.token("Ann", (2, 2), owner="ann", system=creature(5, 7))
    world.token("Lurker", (6, 2), system=creature(0, 9), stealth={"sneak": {"id": "a"}})
    gm = await pair(await world.join("gm"), service)
    await world.join("ann")
    await gm.wait_for_chat("within the senses of Ann")
    await gm.run("async () => (await CONFIG.Scene.documentClass.create({name: 'Elsewhere'})).view()")
    await gm.click_card("Roll initiative")
    await flag(world, ann, "initiative")
    assert await gm.js("game.combat.combatants.size") == 2


async def test_a_dnd5e_attack_names_a_sneak_to_the_players_unless_it_is_invisible(make_world):
    world, sneaking = make_world(), {"sneak": {"id": "a", "result": 30}}
    claw = {"name": "Claw", "type": "weapon"}
    imp = world.token("Imp", (5, 2), items=[claw], statuses=["invisible"], stealth=sneaking)
    thug = world.token("Thug", (5, 4), items=[claw], stealth=sneaking)
    world.token("Ann", (4, 2), owner="ann")
    gm = await world.join("gm")
    attack = """async (id) => {
      const [activity] = standin.find(id).actor.items.getName("Claw").system.activities;
      await activity.rollAttack({}, {configure: false});
    }"""
    for token in (imp, thug):
        await gm.run(attack, token)
    assert await gm.js("game.messages.filter((each) => each.isRoll).map((each) => each.whisper)") == [[gm.user], []]
