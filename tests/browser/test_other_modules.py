"""Other modules give no unfound token away. Each is modelled from its source, in tests/standin/modules."""

import pytest

from tests.browser.harness import MODULE_ID, dnd5e
from tests.browser.linking import flag
from tests.browser.test_drawing import SNEAK, both_versions, judge, set_flags

DAGGER = {"name": "Dagger", "type": "weapon"}
BLESS = {"name": "Bless", "type": "spell"}


async def table(world, **goblin_fields):
    hero = world.token("Ann", (2, 2), owner="ann", items=[DAGGER], system=dnd5e())
    picture = {"src": "icons/svg/goblin.svg"}
    goblin = world.token("Goblin", (8, 2), stealth=SNEAK, texture=picture, items=[DAGGER, BLESS], **goblin_fields)
    return await world.join("gm"), await world.join("ann"), hero, goblin


@both_versions
async def test_other_trackers_list_only_those_whom_the_sidebar_names(world, tmp_path):
    world.run_beside(tmp_path, "monks-combat-details", "combat-tracker-dock", "pf2e-hud")
    guard = world.token("Guard", (8, 6))
    gm, ann, hero, goblin = await table(world)

    async def expect(sidebar, others):
        await world.settle()
        assert await ann.tracker_rows() == sidebar
        assert await ann.texts(".combatant-portrait") == others
        assert await ann.texts("#pf2e-hud-tracker .combatant") == others
        assert ("goblin" in await ann.raw.inner_html("#combat-dock")) == ("Goblin" in others)

    await gm.create_combat({guard: 20, goblin: 15, hero: 10}, start=False)
    everyone, the_rest = ["Guard", "Goblin", "Ann"], ["Guard", "Ann"]
    await expect(the_rest, the_rest)
    assert await gm.texts(".combatant-portrait") == everyone
    for state, rows, sidebar, others in [
        ("observed", "anonymous", everyone, everyone),
        ("hidden", "anonymous", ["Guard", "Someone unseen", "Ann"], the_rest),
        ("undetected", "named", everyone, everyone),
        ("unnoticed", "named", the_rest, the_rest),
        ("undetected", "anonymous", ["Guard", "Someone unseen", "Ann"], the_rest),
    ]:
        await judge(gm, goblin, (8, 2), {hero: state}, rows=rows)
        await expect(sidebar, others)

    # What the other modules keep back stays back, a row of ours too.
    await ann.run("() => carouselKeepsBack.add('Guard') && ui.combat.render()")
    await expect(["Someone unseen", "Ann"], ["Ann"])
    await gm.set_setting("monks-combat-details.hide-enemies", True)
    await world.settle()
    await ann.run("() => ui.combat.render()")
    await expect(["Ann"], ["Ann"])


async def effects(page, frames=None):
    """The names of the effects that are drawn now, or in any of these frames."""
    names = {name for frame in frames or [await page.look()] for each in frame["extras"] for name in each["names"]}
    return names & {"Aura", "Bless", "Dagger"}


@pytest.mark.parametrize("token_vision", [True, False])
async def test_effects_labels_and_art_come_and_go_with_their_token(world, tmp_path, token_vision):
    world.run_beside(tmp_path, "autoanimations", "healthEstimate", "image-hover", "sequencer")
    world.scene(tokenVision=token_vision)
    gm, ann, hero, goblin = await table(world)

    async def shown():
        await ann.hover((5, 5))
        await ann.hover((8, 2))
        has_label = any("estimate" in each["names"] for each in await ann.extras(at=(8, 2)))
        return await effects(ann), has_label, "Goblin" in await ann.texts("#image-hover-hud")

    await gm.use_item(goblin, "Bless")
    await gm.target(hero)
    await gm.use_item(goblin, "Dagger")
    assert await effects(ann, await ann.frames()) == set()
    await judge(gm, goblin, (8, 2), {hero: "observed"})
    await gm.run("(id) => playEffect('Aura', {attachTo: standin.find(id)})", goblin)
    everything = ({"Aura", "Bless", "Dagger"}, True, True)
    assert await shown() == everything

    await judge(gm, goblin, (8, 2), {hero: "hidden"})
    assert await shown() == (set(), False, False)
    assert await effects(gm) == everything[0]
    await ann.run("() => canvas.perception.update({refreshVision: true})")  # Sequencer hides the aura itself.
    await ann.settle()
    await set_flags(gm, goblin, sneak=None)
    assert await shown() == everything


async def test_an_effect_aimed_at_a_token_shows_only_while_its_place_is_known(world, tmp_path):
    world.run_beside(tmp_path, "autoanimations", "sequencer")
    gm, ann, hero, goblin = await table(world)
    await gm.target(goblin)
    await gm.use_item(hero, "Dagger")
    for state, expected in [("undetected", set()), ("hidden", {"Dagger"})]:
        await judge(gm, goblin, (8, 2), {hero: state})
        assert await effects(ann) == expected

    await ann.run("() => Hooks.on('sightRefresh', () => { globalThis.wasRefreshed = true; })")
    await judge(gm, goblin, (8, 3), {hero: "hidden"})
    assert not await ann.js("globalThis.wasRefreshed")  # Vision is dear, and no effect has changed.


async def thrown(page):
    await page.world.settle()
    return await page.js("diceThrown.splice(0)")


@pytest.mark.parametrize("others", [["dice-so-nice"], ["dice-so-nice", "midi-qol"]], ids="+".join)
async def test_no_dice_fall_on_a_players_screen_for_a_secret_roll(world, tmp_path, others):
    world.run_beside(tmp_path, *others)
    world.setting("dice-so-nice.showGhostDice", "1")
    guard = world.token("Guard", (8, 6))
    gm, ann, hero, goblin = await table(world)
    secret_check = """async (token) => {
      const {makeRolls} = await import("./modules/stealth-bridge/scripts/systems/rolls.mjs");
      await makeRolls(canvas.scene, [{token, check: "deception", secret: true}]);
    }"""
    for hides_faces in True, False:
        await gm.set_setting("dice-so-nice.hide3dDiceOnSecretRolls", hides_faces)
        await gm.queue_dice(11, 12, 13)
        for token, skill in (goblin, "ath"), (guard, "prc"), (guard, "ath"):
            await gm.roll_skill(token, skill)
        assert (await thrown(gm), await thrown(ann)) == ([11, 12, 13], [13])
    for page, token in (gm, guard), (ann, hero):
        await page.run(secret_check, token)
        assert await thrown(ann) == []


async def test_midi_shows_an_attack_from_hiding_unless_the_attacker_stays_unseen(world, tmp_path):
    world.run_beside(tmp_path, "dice-so-nice", "midi-qol")
    imp = world.token("Imp", (8, 6), stealth=SNEAK, items=[DAGGER], statuses=["invisible"])
    gm, ann, hero, goblin = await table(world)

    async def attack(page, token, target):
        script = """(id, target) => midiAttack(
          standin.find(id).actor.items.getName("Dagger").system.activities.contents[0], [standin.find(target)])"""
        await page.run(script, token, target)
        await world.settle()
        await world.settle()

    await attack(gm, imp, hero)
    assert (await ann.chat_texts(), await thrown(ann)) == ([], [])
    await gm.set_setting("core.rollMode", "gmroll")
    await attack(gm, goblin, hero)
    assert (await ann.chat_texts(), await thrown(ann)) == ([], [])
    await gm.set_setting("core.rollMode", "publicroll")
    await gm.queue_dice(15)
    await attack(gm, goblin, hero)
    assert "Attack 17" in await ann.wait_for_chat("Goblin")
    assert await thrown(ann) == [17]

    # A template can catch a token that was never targeted.
    card = ann.raw.locator(".chat-message").last
    listed = "game.messages.contents.at(-1).flags.dnd5e.targets.map(({name}) => name)"
    for state, rows, name in [
        ("unnoticed", [], "Someone unseen"),
        ("hidden", ["Someone unseen"] * 2, "Someone unseen"),
        ("observed", ["Goblin"] * 2, "Goblin"),
    ]:
        await judge(gm, goblin, (8, 2), {hero: state})
        await attack(ann, hero, goblin)
        assert [text.strip() for text in await card.locator(".midi-qol-target-name").all_inner_texts()] == rows
        assert ("goblin" in (await card.inner_html()).replace(goblin, "").lower()) == (state == "observed")
        assert await ann.js(listed) == [name]
        assert "Goblin" in (await gm.chat_texts())[-1]


async def test_midis_late_bonuses_blind_skills_and_advantage_count(world, tmp_path):
    world.run_beside(tmp_path, "midi-qol")
    rogue = world.token("Rogue", (2, 2), owner="ann", system=dnd5e(dex=14))
    cases = [
        ({"advantage": {"skill": {"prc": "1"}}}, [], "advantage"),
        ({"advantage": {"all": True}}, ["poisoned"], None),
        ({"disadvantage": {"ability": {"check": {"wis": 1}}}}, [], "disadvantage"),
        ({"advantage": {"skill": {"ste": True, "prc": "0", "all": "attributes.hp.value > 99"}}}, [], None),
    ]
    actors = [world.actor("Owl", statuses=statuses, flags={"midi-qol": flags}) for flags, statuses, _ in cases]
    owls = [world.token("Owl", (column, 6), actor=actor) for column, actor in enumerate(actors)]
    ann = await world.join("ann")
    sheet = """async (id) => {
      const {adapter} = await import("./modules/stealth-bridge/scripts/systems/index.mjs");
      const {perceptionMode, passiveBonus} = adapter().sheetOf(standin.find(id).actor);
      return [perceptionMode, passiveBonus];
    }"""
    assert [await ann.js(sheet, owl) for owl in owls] == [[mode, 0] for _, _, mode in cases]

    inspired = """(id, skill) => {
      midiBonus = 4;
      standin.find(id).actor.rollSkill({skill}, {configure: false});
    }"""
    await ann.queue_dice(13, 6, 9, 9)
    for skill in "ste", "prc":
        await ann.run(inspired, rogue, skill)
        await ann.answer_dialog("yes")
        await world.settle()
    await ann.wait_for_chat("Hide with 19")
    assert [deed["total"] for deed in (await flag(world, rogue, "deeds")).values()] == [10]

    unposted = "(id) => standin.find(id).actor.rollSkill({skill: 'ste'}, {configure: false}, {create: false})"
    await ann.run(unposted, rogue)
    await ann.wait_for("document.querySelectorAll('.stealth-bridge-card').length === 2")
    await (await world.join("gm")).set_setting("midi-qol.ConfigSettings", {"rollSkillsBlind": ["ste"]})
    await world.settle()
    await ann.roll_skill(rogue, "ste")
    await ann.wait_for("document.querySelectorAll('.stealth-bridge-card').length === 3")
    assert (await ann.texts(".stealth-bridge-card"))[1:] == ["Rogue rolled Stealth. Was that to hide? Hide"] * 2


async def test_a_tokenbar_request_lists_no_unfound_token_and_its_answer_tells_no_total(world, tmp_path):
    world.run_beside(tmp_path, "monks-tokenbar")
    gm, ann, hero, goblin = await table(world)
    for state, rows in [("hidden", "Ann"), ("observed", "Ann Goblin")]:
        await judge(gm, goblin, (8, 2), {hero: state})
        await gm.run("(ids) => requestRoll(ids.map((id) => standin.find(id)))", [hero, goblin])
        await world.settle()
        assert [(await page.texts(".monks-tokenbar"))[-1] for page in (gm, ann)] == ["Ann Goblin", rows]
    await ann.run("(id) => answerRequest(standin.find(id), 'ste')", hero)
    await ann.wait_for_chat("Ann rolled Stealth. Was that to hide?")


async def test_patrols_guards_walk_past_whom_they_have_not_found(world, tmp_path):
    world.run_beside(tmp_path, "patrol")
    rogue, guard = world.token("Rogue", (2, 2), owner="ann", stealth=SNEAK), world.token("Guard", (8, 2))
    gm = await world.join("gm")

    async def steps():
        return await gm.js("(id) => [1, 2].map(() => patrolStep(standin.find(id)))", guard)

    for delay, on_finding in (3000, ["alerted", "spots"]), (0, ["spots", "spots"]):
        await gm.set_setting("patrol.patrolAlertDelay", delay)
        for state, expected in ("undetected", ["walks", "walks"]), ("hidden", on_finding):
            await judge(gm, rogue, (2, 2), {guard: state})
            assert await steps() == expected
    await set_flags(gm, rogue, sneak=None)
    assert await steps() == ["spots", "spots"]
    await set_flags(gm, guard, **SNEAK)  # Spotting would pan every screen to it.
    assert await steps() == ["walks", "walks"]


BREAK = """(place) => {
  const {Token} = foundry.canvas.placeables;
  const [owner, key] = {
    "the getter below ours": [Token.prototype, "isVisible"],
    "the getter above ours": [canvas.tokens.placeables[1], "isVisible"],
    "an earlier part of the redraw": [Token.prototype, "_refreshState"],
    "the token's owner": [canvas.tokens.placeables[1].document, "isOwner"],
  }[place];
  const before = Object.getOwnPropertyDescriptor(owner, key);
  const usual = before ?? {get: () => key === "isVisible"};
  const fail = (token) => {
    if ((token.document ?? token).flags["stealth-bridge"]?.sneak) throw new Error("Another module failed");
  };
  Object.defineProperty(owner, key, usual.get
    ? {configurable: true, get() { return fail(this) ?? usual.get.call(this); }}
    : {configurable: true, value() { return fail(this) ?? usual.value.call(this); }});
  globalThis.mend = () => before ? Object.defineProperty(owner, key, before) : delete owner[key];
}"""


async def test_an_error_in_another_module_never_draws_an_unfound_token(world):
    world.expect_error("Another module failed|met an error while drawing")
    gm, ann, hero, goblin = await table(world)
    await gm.create_combat({goblin: 20, hero: 10})
    await ann.run("""() => {
      for (const hook of ["updateToken", "refreshToken", "sightRefresh", "renderCombatTracker"]) {
        Hooks.on(hook, () => { throw new Error("Another module failed"); });
        Hooks.events[hook].unshift(Hooks.events[hook].pop());
      }
    }""")
    for place in "the getter below ours", "the getter above ours", "an earlier part of the redraw", "the token's owner":
        await set_flags(gm, goblin, sneak=None)
        assert {"mesh", "turnMarker"} <= await ann.parts(goblin)
        await ann.run(BREAK, place)
        await set_flags(gm, goblin, **SNEAK)
        assert (await ann.parts(goblin), await ann.tracker_rows()) == (set(), ["Ann"]), place
        await ann.run("() => mend()")


async def test_the_gm_is_told_once_of_what_can_still_give_a_secret_away(world, tmp_path):
    world.run_beside(tmp_path, "autoanimations", "dice-so-nice", "midi-qol", "monks-tokenbar", "sequencer")
    world.user("ann")
    gm, ann = await world.join("gm"), await world.join("ann")

    async def cautions(page):
        await world.settle()
        await world.settle()
        return [text.split(" can give", 1)[0] for text in await page.texts(".stealth-bridge-card p") if "away" in text]

    assert await cautions(gm) == ["autoanimations"]
    await gm.set_setting("monks-tokenbar.minimum-ownership", "LIMITED")  # Harmless while players have no bar.
    await gm.set_setting("midi-qol.ConfigSettings", {"playerDamageCard": "playerresults"})
    assert await cautions(gm) == ["autoanimations"]
    await gm.set_setting("dice-so-nice.hide3dDiceOnSecretRolls", False)
    await gm.set_setting("midi-qol.ConfigSettings", {"playerDamageCard": "npcplayerresults"})
    await gm.set_setting("monks-tokenbar.allow-player", True)
    all_four = ["autoanimations", "dice-so-nice", "midi-qol", "monks-tokenbar"]
    assert await cautions(gm) == all_four
    await gm.wait_for_chat("Hide 3D dice on secret rolls")
    await gm.reload()
    assert await cautions(gm) == all_four

    await gm.set_setting("dice-so-nice.hide3dDiceOnSecretRolls", True)
    for page in gm, ann:
        await page.chat("/stealth status")
    assert (await cautions(gm))[4:] == ["autoanimations", "midi-qol", "monks-tokenbar"]
    assert await cautions(ann) == []


async def test_without_those_modules_nothing_listens_for_them_and_nothing_is_stored(world):
    gm = await world.join("gm")
    hooks = await gm.js("Object.keys(Hooks.events).join()")
    assert "dnd5e.rollSkill" in hooks
    assert not [name for name in ("Sequencer", "diceSoNice", "Patrol", f"{MODULE_ID}.redrawn") if name in hooks]
    assert (await world.writes("Setting"), await gm.chat_texts()) == ([], [])
