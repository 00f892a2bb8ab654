"""The dnd5e adapter: what it reads from a sheet, and what it does to the system's rolls."""

import pytest

from tests.browser.harness import dnd5e
from tests.browser.linking import flag, pair, perform
from tests.browser.test_drawing import SNEAK, both_versions, judge

SHEET = """async (id) => {
  const {adapter} = await import(foundry.utils.getRoute("modules/stealth-bridge/scripts/systems/index.mjs"));
  return JSON.parse(JSON.stringify(adapter().sheetOf(standin.find(id).actor)));
}"""
ROLL = """async (rolls) => {
  const {makeRolls} = await import(foundry.utils.getRoute("modules/stealth-bridge/scripts/systems/rolls.mjs"));
  await makeRolls(canvas.scene, rolls);
}"""
NOBODY_SEES = "(id) => !Object.values(standin.find(id).flags['stealth-bridge'].seenBy.states).includes('observed')"
DAGGER = {"name": "Dagger", "type": "weapon"}


def feat(name, **fields):
    return {"name": name, "type": "feat", **fields}


def special(text):
    return {"attributes": {"senses": {"special": text}}}


async def deeds_of(world, token):
    deeds = sorted((await flag(world, token, "deeds")).values(), key=lambda deed: deed["time"])
    return [{key: value for key, value in deed.items() if key != "time"} for deed in deeds]


@both_versions
async def test_a_sheet_adds_up_to_the_systems_passive_score_in_feet(world):
    system = dnd5e(wis=12, dex=14, perception=2, stealth=2, speed=9, size="sm", darkvision=18, blindsight=0)
    system["attributes"]["movement"]["units"] = system["attributes"]["senses"]["units"] = "m"
    actor = world.actor("Scout", system=system, statuses=["poisoned"], flags={"dnd5e": {"observantFeat": True}})
    scout = world.token("Scout", (2, 2), actor=actor)
    gm = await world.join("gm")
    assert await gm.js(SHEET, scout) == {
        **{"wis": 1, "proficiency": 2, "perceptionProficiency": 2, "passiveBonus": 5, "perceptionMode": "disadvantage"},
        **{"stealth": 6, "speed": 30, "size": "small", "senses": {"darkvision": 60}, "keen": []},
        **{"conditions": ["poisoned"], "hp": 10, "playerCharacter": False},
        **{"features": [], "editions": {"default": "2024"}},
    }


@pytest.mark.parametrize("generation", [14])
async def test_advantage_on_all_skills_is_advantage_and_not_a_bonus(world):
    owl = world.token("Owl", (2, 2), system={"rolls": {"ability": {"skill": {"mode": 1}}}})
    sheet = await (await world.join("gm")).js(SHEET, owl)
    assert (sheet["perceptionMode"], sheet["passiveBonus"]) == ("advantage", 0)


async def test_a_players_familiar_is_a_player_character_and_a_villain_on_a_character_sheet_goes_by_its_side(world):
    actors = world.actor("Owl", owner="ann", type="npc"), world.actor("Villain", type="character")
    owl, villain = (world.token("", (2, row), actor=actor) for row, actor in enumerate(actors))
    gm = await world.join("gm")
    assert (await gm.js(SHEET, owl))["playerCharacter"] is True
    assert "playerCharacter" not in await gm.js(SHEET, villain)


async def test_keen_senses_and_special_ones_are_read_in_any_language(world):
    cases = [
        ({"items": [feat("Keen Hearing and Smell")]}, ["hearing", "smell"], {}),
        ({"items": [feat("Острый слух и тонкий нюх")]}, ["hearing", "smell"], {}),
        ({"items": [feat("Scharfe Sicht", system={"identifier": "keen-sight"})]}, ["sight"], {}),
        ({"items": [feat("Odorat", flags={"babele": {"originalName": "Keen Smell"}})]}, ["smell"], {}),
        ({"items": [feat("Keen Senses")]}, ["sight", "hearing", "smell"], {}),
        ({"items": [feat("Keen Senses"), feat("Keen Mind")], "owner": "elf"}, [], {}),
        ({"system": special("Heat Sense 60 ft.; нюх 9 м")}, [], {"heat-sense": 60, "scent": 30}),
        ({"system": special("Devil’s Sight 60 ft, lifesense unlimited")}, [], {"devils-sight": 60, "lifesense": None}),
        ({"system": special("Blind beyond this radius; 10 ft. while deafened; passive Perception 12")}, [], {}),
    ]
    tokens = [world.token("Beast", (column, 2), **sheet) for column, (sheet, _, _) in enumerate(cases)]
    gm = await world.join("gm")
    sheets = [await gm.js(SHEET, token) for token in tokens]
    assert [(sheet["keen"], sheet["senses"]) for sheet in sheets] == [(keen, senses) for _, keen, senses in cases]


async def test_devils_sight_counts_in_any_language_until_the_gm_takes_it_away(world, service):
    invocation = {"compendiumSource": "Compendium.dnd5e.classfeatures.Item.3sN91lT1R3oxcDKd"}
    world.setting("stealth-bridge.rules", "dnd5e-2014")
    world.scene(light="dark")
    feats = feat("Devil's Sight"), feat("Teufelssicht", _stats=invocation), feat("Дьявольское зрение")
    devils = [world.token("Devil", (12, row), items=[each]) for row, each in enumerate(feats, 2)]
    rogue = world.token("Rogue", (2, 3), owner="ann", stealth={"sneak": {"id": "first", "result": 30}})
    gm = await pair(await world.join("gm"), service)
    assert list((await flag(world, rogue, "seenBy"))["states"].values()) == ["observed"] * 3
    for devil in devils:
        await gm.update(devil, {"flags.stealth-bridge.features": {"take": ["devils-sight"]}})
    await gm.wait_for(NOBODY_SEES, rogue)


async def test_asked_for_advantage_cancels_the_armours_disadvantage(world):
    mail = {"name": "Mail", "type": "equipment", "system": {"equipped": True, "properties": ["stealthDisadvantage"]}}
    knight, rogue = world.token("Knight", (2, 2), owner="ann", items=[mail]), world.token("Rogue", (3, 2), owner="ann")
    ann = await world.join("ann")
    await ann.queue_dice(4, 3, 18)
    roll = {"check": "stealth", "mode": "advantage", "secret": False, "sneak": {}}
    await ann.run(ROLL, [{**roll, "token": knight}, {**roll, "token": rogue, "atMost": 15}])
    assert [(await flag(world, token, "sneak"))["result"] for token in (knight, rogue)] == [4, 15]
    await world.settle()
    assert await ann.texts(".stealth-bridge-card") == []  # Our own roll is not offered back as a Hide.


async def test_a_stealth_roll_from_the_sheet_hides_after_one_click(world):
    rogue = world.token("Rogue", (2, 2), owner="ann", system=dnd5e(dex=14))
    ann = await world.join("ann")
    await ann.queue_dice(13)
    await ann.roll_skill(rogue, "ste")
    await ann.wait_for_chat("Was that to hide?")
    assert await world.flags(rogue) == {}
    await ann.click_card("Hide with 15")
    assert (await flag(world, rogue, "sneak"))["result"] == 15


@pytest.mark.parametrize(("floor", "total"), [({"minimumDie": 10}, 13), ({"minimumTotal": 10}, 10)])
async def test_a_vigilant_perception_roll_gets_its_floor_and_is_one_search(world, floor, total):
    flags = {"vigilance": {"focus": "doors"}, "hints": {"v": 1, "perception": floor}}
    ranger = world.token("Ranger", (2, 2), owner="ann", system=dnd5e(wis=16), stealth=flags)
    ann = await world.join("ann")
    await ann.queue_dice(6, 6)
    assert await ann.roll_skill(ranger, "prc") == total
    await flag(world, ranger, "deeds")
    assert await perform(ann, "search", [ranger])
    assert await deeds_of(world, ranger) == [
        {"kind": "search", "total": total},
        {"kind": "search", "total": total, "die": total - 3},
    ]


async def test_attacks_follow_the_hints_of_the_present_sneak(world):
    def sneaking(hinted):
        attacking = {"default": ["advantage"], "by": {watchful: []}}
        hints = {"v": 1, "sneak": hinted, "attacking": attacking, "attacked": {"default": ["disadvantage"], "by": {}}}
        return {"sneak": {"id": "now"}, "hints": hints}

    watchful, dozy = world.token("Watchful", (5, 2), items=[DAGGER]), world.token("Dozy", (5, 3))
    rogue = world.token("Rogue", (2, 2), owner="ann", items=[DAGGER], stealth=sneaking("now"))
    stale = world.token("Stale", (2, 3), owner="ann", items=[DAGGER], stealth=sneaking("earlier"))
    gm = await world.join("gm")
    for attacker, targets, mode in [
        (rogue, [dozy], 1),
        (rogue, [watchful], 0),
        (rogue, [dozy, watchful], 0),
        (rogue, [stale], 0),
        (stale, [dozy], 0),
        (watchful, [rogue], -1),
    ]:
        await gm.target(*targets)
        assert (await gm.use_item(attacker, "Dagger"))["options"]["advantageMode"] == mode, (attacker, targets)


async def test_attacks_spells_and_tools_are_noted_once_and_only_where_they_matter(world):
    items = [
        {"name": "Bless", "type": "spell", "system": {"properties": ["vocal"]}},
        {"name": "Ray", "type": "spell", "system": {"activities": {"ray": {"type": "attack"}}}},
    ]
    rogue = world.token("Rogue", (2, 2), owner="ann", items=items, stealth={"sneak": {"id": "s"}})
    cleric, guard = world.token("Cleric", (2, 3), owner="ann", items=items), world.token("Guard", (5, 2))
    ann = await world.join("ann")
    await ann.target(guard)
    await ann.queue_dice(15)
    for token, item in (cleric, "Bless"), (rogue, "Bless"), (rogue, "Ray"):
        await ann.use_item(token, item)
    await ann.run("(id) => standin.find(id).actor.rollToolCheck({tool: 'thief'}, {configure: false})", rogue)
    await ann.wait_for("(id) => Object.keys(standin.find(id).flags['stealth-bridge'].deeds).length >= 3", rogue)
    assert await deeds_of(world, rogue) == [
        {"kind": "spell", "verbal": True, "sneak": "s"},
        {"kind": "attack", "targets": [guard], "ranged": False, "missed": False, "sneak": "s"},
        {"kind": "tool", "sneak": "s"},
    ]
    assert await world.flags(cleric) == {}


@both_versions
async def test_an_unfound_npcs_rolls_do_not_name_it_in_a_players_chat(world):
    world.token("Ann", (2, 2), owner="ann")
    goblin = world.token("Goblin", (8, 2), stealth={"sneak": {}})
    gm, ann = await world.join("gm"), await world.join("ann")
    await gm.roll_skill(goblin, "ath")
    await gm.create_combat({goblin: None})
    await gm.run("() => game.combat.rollInitiative(game.combat.combatants.map(({id}) => id))")
    await world.settle()
    assert ["Goblin" in text for text in await gm.chat_texts()] == [True, True]
    assert await ann.chat_texts() == []  # Not even that dice were rolled.
    await gm.run("() => game.messages.contents[0].update({whisper: []})")
    await ann.wait_for_chat("Athletics")
    await perform(gm, "pin", [goblin], state="observed")
    await gm.roll_skill(goblin, "ath")
    await ann.wait_for_chat("Goblin", after=1)


@both_versions
async def test_stealth_and_perception_from_an_npcs_sheet_are_the_gms_even_if_it_is_not_sneaking(world):
    rogue = world.token("Rogue", (2, 2), owner="ann")
    npcs = world.token("Assassin", (8, 2)), world.token("Assassin", (8, 4), hidden=True)
    gm, ann = await world.join("gm"), await world.join("ann")
    for npc in npcs:
        for skill in "ste", "prc":
            await gm.roll_skill(npc, skill)
    await gm.roll_skill(npcs[0], "ath")
    await gm.roll_skill(rogue, "ste")
    await ann.wait_for_chat("Rogue")
    assert sum("Assassin" in text and "Check" in text for text in await gm.chat_texts()) == 5
    athletics, stealth = await ann.chat_texts()
    assert "Athletics" in athletics
    assert "Rogue" in stealth


@both_versions
async def test_an_unfound_npcs_cards_are_whispered_and_its_attack_is_not(world):
    world.token("Ann", (2, 2), owner="ann")
    goblin = world.token("Goblin", (8, 2), items=[DAGGER, {"name": "Bless", "type": "spell"}], stealth=SNEAK)
    gm, ann = await world.join("gm"), await world.join("ann")
    await gm.use_item(goblin, "Bless")
    await gm.use_item(goblin, "Dagger")
    await world.settle()
    assert len(await gm.chat_texts()) == 3
    assert ["Attack Roll" in text for text in await ann.chat_texts()] == [True]


@both_versions
async def test_a_card_keeps_back_the_name_and_picture_of_a_targeted_marker(world):
    hero = world.token("Ann", (2, 2), owner="ann", items=[DAGGER])
    goblin, guard = world.token("Goblin", (8, 2), stealth=SNEAK), world.token("Guard", (8, 4))
    gm, ann = await world.join("gm"), await world.join("ann")
    listed = """() => game.messages.contents.slice(-2).map(({system, flags}) => (system.targets ?? flags.dnd5e.targets)
      .map(({name, img}) => [name, img.split("/").at(-1)]).sort())"""
    picture = "mystery-man.svg"
    for state, expected in [
        ("hidden", [["Guard", picture], ["Someone unseen", "someone.svg"]]),
        ("observed", [["Goblin", picture], ["Guard", picture]]),
    ]:
        await judge(gm, goblin, (8, 2), {hero: state})
        await ann.target(goblin, guard)
        await ann.use_item(hero, "Dagger")
        assert await ann.js(listed) == [expected, expected]


async def test_a_sneak_that_dies_shows_once_the_gm_presses_reveal(world, service):
    world.scene(light="dark")
    world.token("Ann", (2, 2), owner="ann", vision=60, system=dnd5e(darkvision=60))
    goblin = world.token("Goblin", (8, 2), stealth={"sneak": {"id": "first", "result": 25}})
    gm, ann = await world.join("gm"), await world.join("ann")
    await pair(gm, service)
    await flag(world, goblin, "seenBy")
    await gm.js("async (id) => { await standin.find(id).actor.toggleStatusEffect('dead'); }", goblin)
    await gm.wait_for_chat("Dead, and still hiding: Goblin.")
    assert await ann.sightings(goblin) == []
    await gm.click_card("Reveal Goblin")
    await ann.wait_until_drawn(goblin)


async def test_a_search_that_finds_gives_the_gm_one_card(world, service):
    world.scene(light="dark")
    world.token("Ann", (2, 2), owner="ann")
    goblin = world.token("Goblin", (6, 2), stealth={"sneak": {"id": "first", "result": 15}})
    gm, ann = await world.join("gm"), await world.join("ann")
    await pair(gm, service)
    await flag(world, goblin, "seenBy")
    await ann.queue_dice(20)
    await ann.chat("/stealth search")
    await ann.wait_for_chat("searches, and finds: someone unseen")
    await gm.wait_for_chat("Goblin is found by Ann")
    await world.settle()
    assert not [text for text in await gm.chat_texts() if "searches, and finds" in text]
    card = "game.messages.find(({flags}) => JSON.stringify(flags).includes('card.search-finds'))"
    await gm.run(f"() => {card}.update({{whisper: []}})")  # Foundry's "Reveal to everyone"
    await gm.wait_for_chat("searches, and finds")


@pytest.mark.parametrize(("generation", "is_linked"), [(13, True), (14, False)])
async def test_a_blind_stealth_roll_hides_without_telling_its_total(world, service, is_linked):
    world.scene(light="dark")
    rogue, scout = (world.token("Rogue", (2, row), owner="ann", system=dnd5e(dex=14)) for row in (2, 4))
    ann = await world.join("ann")
    if is_linked:
        await pair(await world.join("gm"), service)
    mode = ("core.rollMode", "blindroll") if world.generation == 13 else ("core.messageMode", "blind")
    await ann.set_setting(*mode)
    # With no enemy in sight, the service asks for disadvantage, and so for a second die.
    await ann.queue_dice(*([13, 18, 11, 18] if is_linked else [13, 11]))
    await ann.roll_skill(rogue, "ste")
    await ann.wait_for_chat("Was that to hide?")
    await ann.click_card("Hide")
    from_the_sheet = await flag(world, rogue, "sneak")
    assert await perform(ann, "hide", [scout])
    sneaks = from_the_sheet, await flag(world, scout, "sneak")
    assert [(sneak["result"], sneak["blind"]) for sneak in sneaks] == [(15, True), (13, True)]
    if is_linked:
        await flag(world, rogue, "seenBy")
        await ann.select(rogue)
        await ann.chat("/stealth why")
        await ann.wait_for_chat("Light here")
    await world.settle()
    told = " ".join([*await ann.chat_texts(), *(each["text"] for each in await ann.notifications())])
    assert "15" not in told and "13" not in told
