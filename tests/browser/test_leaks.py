"""Nothing around an unfound token gives it away."""

import pytest

from tests.browser.test_drawing import SNEAK, both_versions, judge, markers, set_flags


async def table(world, **goblin_fields):
    hero = world.token("Ann", (2, 2), owner="ann")
    goblin = world.token("Goblin", (8, 2), stealth=SNEAK, **goblin_fields)
    return await world.join("gm"), await world.join("ann"), hero, goblin


async def speak(page, token):
    script = """(id) => {
      const token = canvas.tokens.get(id);
      canvas.interface.createScrollingText(token.center, "+Poisoned");
      return canvas.hud.bubbles.say(token, "Psst");
    }"""
    await page.run(script, token)
    await page.settle()


@both_versions
async def test_no_part_shows_until_it_is_found_and_then_all_do(world):
    gm, ann, hero, goblin = await table(world, elevation=5, statuses=["poisoned"])
    await gm.create_combat({goblin: 20, hero: 10})
    await gm.target(goblin)
    await speak(ann, goblin)
    assert not await ann.sightings(goblin)
    assert not any(frame["floating"] for frame in await ann.frames())

    await judge(gm, goblin, (8, 2), {hero: "observed"})
    await speak(ann, goblin)
    assert await ann.parts(goblin) >= {"mesh", "nameplate", "effects", "tooltip", "turnMarker", "targetPips", "bubble"}
    assert (await ann.look())["floating"]


@both_versions
async def test_what_the_gm_types_with_an_unfound_token_selected_does_not_name_it(world):
    gm, ann, hero, goblin = await table(world)
    await gm.select(goblin)
    await gm.chat("/emote sniggers")
    await gm.chat("Your turn")
    await ann.wait_for_chat("Your turn")
    assert await ann.chat_texts() == ["gm Your turn"]
    await judge(gm, goblin, (8, 2), {hero: "observed"})
    await gm.chat("Mercy")
    assert await ann.wait_for_chat("Mercy") == "Goblin Mercy"


@pytest.mark.parametrize("generation", [14])
async def test_an_attached_region_shows_only_with_its_token(world):
    hero = world.token("Ann", (2, 2), owner="ann")
    goblin = world.token("Goblin", (8, 2), stealth=SNEAK)
    world.region((7, 1), (3, 3), name="Aura", visibility=2, attachment={"token": goblin})
    world.region((1, 1), (3, 3), name="Mud", visibility=2)
    gm, ann = await world.join("gm"), await world.join("ann")
    shown = "canvas.scene.regions.filter(({object}) => object.visible).map(({name}) => name)"
    await world.settle()
    assert await ann.js(shown) == ["Mud"]
    for state, expected in [("observed", ["Aura", "Mud"]), ("hidden", ["Mud"])]:
        await judge(gm, goblin, (8, 2), {hero: state})
        assert await ann.js(shown) == expected


async def test_a_sneaks_ruler_shows_only_to_its_own_side(world):
    world.token("Ann", (2, 2), owner="ann")
    spy = world.token("Spy", (2, 6), owner="bob", disposition=-1)
    rogue = world.token("Rogue", (8, 2), owner="eve", stealth=SNEAK)
    gm, ann, bob = [await world.join(name) for name in ("gm", "ann", "bob")]
    await gm.drag(rogue, [(9, 5)])
    assert "ruler" in await ann.parts(rogue)
    assert not await bob.sightings(rogue)
    await judge(gm, rogue, (8, 2), {spy: "observed"})
    assert "mesh" in await bob.parts(rogue) and "ruler" not in await bob.parts(rogue)


async def test_a_marker_is_targeted_by_click_or_key_and_keeps_the_name_back(world):
    guard = world.token("Guard", (8, 6))
    gm, ann, hero, goblin = await table(world)
    await judge(gm, goblin, (8, 2), {hero: "hidden"})
    await ann.select(hero)
    await ann.click((8, 2))
    assert await ann.js("[...game.user.targets].map((token) => [token.id, token.name])") == [[goblin, "Someone unseen"]]
    assert any("targeted" in each["names"] for each in await ann.extras(at=(8, 2)))
    assert await ann.js("canvas.tokens.hover") is None

    await ann.target(guard)
    await ann.hover((8, 2))
    await ann.raw.keyboard.press("Shift+KeyT")
    assert set(await ann.targets()) == {guard, goblin}
    await ann.raw.keyboard.press("Shift+KeyT")
    await ann.hover((5, 5))
    await ann.raw.keyboard.press("KeyT")
    assert await ann.targets() == [guard]
    assert not await ann.sightings(goblin)


async def test_a_target_is_released_when_it_is_lost_and_can_be_hovered_and_taken_again_when_found(world):
    guard = world.token("Guard", (8, 6))
    gm, ann, hero, goblin = await table(world)
    await ann.target(goblin)
    assert await ann.targets() == []
    await judge(gm, goblin, (8, 2), {hero: "observed"})
    await ann.hover((8, 2))
    assert await ann.js("canvas.tokens.hover?.name") == "Goblin"
    await ann.target(goblin, guard)
    await judge(gm, goblin, (8, 2), {hero: "hidden"})
    assert set(await ann.targets()) == {goblin, guard}
    await judge(gm, goblin, (8, 2), {hero: "undetected"})
    assert await ann.targets() == [guard] and not await markers(ann)


async def test_the_gms_target_marks_do_not_show_on_an_unfound_tokens_turn(world):
    gm, ann, hero, goblin = await table(world)
    await gm.create_combat({goblin: 20, hero: 10})
    await gm.target(hero)
    await world.settle()
    assert not any("targetPips" in each["parts"] for each in await ann.sightings(hero))
    await set_flags(gm, goblin, sneak=None)
    assert "targetPips" in await ann.parts(hero)


async def expect_rows(page, rows):
    await page.settle()
    assert await page.tracker_rows() == rows
    assert await page.texts("#combat-popout [data-combatant-id] .name") == rows


@both_versions
async def test_both_trackers_show_a_row_by_state_also_for_a_scene_off_screen(world):
    hero = world.token("Ann", (2, 2), owner="ann")
    goblin = world.token("Goblin", (8, 2), stealth=SNEAK, texture={"src": "icons/svg/goblin.svg"})
    inn = world.scene("Inn")
    gm, ann = await world.join("gm"), await world.join("ann")
    await gm.create_combat({goblin: 20, hero: 10})
    await gm.select(hero)
    await ann.run("() => ui.combat.renderPopout()")
    await expect_rows(ann, ["Ann"])
    assert await gm.tracker_rows() == ["Goblin", "Ann"]

    await ann.view(inn)
    await ann.run("""() => {
      Object.defineProperty(CONFIG.ui.combat.prototype, "viewed", {get: () => game.combats.contents[0]});
      return Promise.all([ui.combat.render(), ui.combat.popout.render()]);
    }""")
    for state, rows, expected in [
        ("undetected", "named", ["Goblin", "Ann"]),
        ("unnoticed", "named", ["Ann"]),
        ("observed", "anonymous", ["Goblin", "Ann"]),
        ("hidden", "anonymous", ["Someone unseen", "Ann"]),
    ]:
        await judge(gm, goblin, (8, 2), {hero: state}, rows=rows)
        await expect_rows(ann, expected)
    await judge(gm, goblin, (8, 2), {hero: "hidden"}, rows="named")
    await expect_rows(ann, ["Goblin", "Ann"])
    await judge(gm, goblin, (8, 2), {hero: "hidden"}, rows="named", unseenBy=[hero])
    await expect_rows(ann, ["Someone unseen", "Ann"])
    assert "goblin" not in (await ann.raw.inner_html("#combat")).lower()


async def test_the_tracker_does_not_point_at_a_token_that_is_not_observed(world):
    gm, ann, hero, goblin = await table(world)
    await gm.create_combat({goblin: 20, hero: 10})
    script = """async () => {
      const combatant = game.combat.turns[0];
      const hover = ui.combat._isTokenVisible(combatant.token.object);
      return [hover, await ui.combat._onPanToCombatant(combatant), await ui.combat._onPingCombatant(combatant)];
    }"""
    for state, points in [("undetected", False), ("observed", True)]:
        await judge(gm, goblin, (8, 2), {hero: state})
        assert [bool(each) for each in await ann.js(script)] == [points] * 3


async def test_a_group_heading_does_not_name_an_anonymous_row(world):
    gm, ann, hero, goblin = await table(world)
    await gm.create_combat({goblin: 20, hero: 10})
    group_like_dnd5e = """() => {
      const list = ui.combat.element.querySelector("ol");
      list.innerHTML = `<li class="combatant-group"><b>Goblins</b><ol>${list.innerHTML}</ol></li>`;
      Hooks.callAll("renderCombatTracker", ui.combat, ui.combat.element);
      return [list.textContent.includes("Goblins"), list.querySelectorAll("[data-combatant-id]").length];
    }"""
    for state, expected in [("hidden", [False, 2]), ("observed", [True, 2])]:
        await judge(gm, goblin, (8, 2), {hero: state}, rows="anonymous")
        assert await ann.js(group_like_dnd5e) == expected
