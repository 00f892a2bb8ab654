"""What each screen draws of a sneaking token. The verdicts are written here, with no service."""

import pytest

from tests.browser.harness import MODULE_ID

SNEAK = {"sneak": {"id": "first"}}
both_versions = pytest.mark.parametrize("generation", [13, 14])


def place(square):
    return {"x": square[0] * 100, "y": square[1] * 100, "elevation": 0}


def verdict(token, at, states, **more):
    names = {"v": 1, "sneak": "first", "token": token, "scene": token.scene}
    return {**names, "at": place(at), "states": states, "rows": "named", **more}


async def set_flags(gm, token, *, wait=True, **flags):
    script = """async (id, flags) => {
      const {replaceFlags} = await import("./modules/stealth-bridge/scripts/core/flags.mjs");
      await standin.find(id).update(replaceFlags(flags));
    }"""
    await gm.run(script, token, flags)
    if wait:
        await gm.world.settle()


async def judge(gm, token, at, states, *, wait=True, **more):
    await set_flags(gm, token, wait=wait, seenBy=verdict(token, at, states, **more))


def squares_of(kind, frame):
    found = [each for each in frame["extras"] if f"{MODULE_ID}.{kind}" in each["names"] and each["aboveFog"]]
    return sorted({(each["x"] // 100, each["y"] // 100) for each in found})


async def markers(page, kind="marker"):
    return squares_of(kind, await page.look())


async def badges(page, token):
    return [each["text"] or each["names"][0] for each in await page.extras(token=token)]


async def never_shown(page, token):
    return not await page.sightings(token) and not any(squares_of("marker", each) for each in await page.frames())


@pytest.mark.parametrize(("generation", "token_vision"), [(13, True), (14, True), (14, False)])
async def test_each_state_is_drawn_at_once_and_only_for_the_observer_who_has_it(world, token_vision):
    world.scene(tokenVision=token_vision)
    hero = world.token("Ann", (2, 2), owner="ann")
    world.token("Bob", (2, 4), owner="bob")
    goblin = world.token("Goblin", (8, 2), stealth=SNEAK)
    gm, ann, bob = [await world.join(name) for name in ("gm", "ann", "bob")]
    assert await never_shown(ann, goblin)

    for state, expected in [
        ("observed", (True, [], [])),
        ("hidden", (False, [(8, 2)], [])),
        ("undetected", (False, [], [(6, 6)])),
        ("unnoticed", (False, [], [])),
    ]:
        await judge(gm, goblin, (8, 2), {hero: state}, lastKnown={hero: place((6, 6))})
        assert (await ann.draws(goblin), await markers(ann), await markers(ann, "lastKnown")) == expected, state
        assert await gm.draws(goblin)
    assert await never_shown(bob, goblin)

    await set_flags(gm, goblin, sneak=None)
    assert await bob.draws(goblin)
    assert (await world.stored(goblin))["hidden"] is False


async def test_a_verdict_on_anything_else_or_made_of_nonsense_reveals_nothing(world):
    hero = world.token("Ann", (2, 2), owner="ann")
    goblin = world.token("Goblin", (8, 2), stealth=SNEAK)
    gm, ann = await world.join("gm"), await world.join("ann")
    good = verdict(goblin, (8, 2), {hero: "observed"})
    spoilers = [{"v": 2}, {"sneak": "older"}, {"token": hero}, {"scene": "elsewhere"}, {"at": {"x": "8"}}]
    spoilers += [{"states": None}, {"states": ["observed"]}, {"states": {hero: "constructor"}}]
    for seen_by in [*({**good, **spoiler} for spoiler in spoilers), "observed", 7, [good]]:
        await set_flags(gm, goblin, seenBy=seen_by, pins=seen_by)
    await set_flags(gm, goblin, sneak="yes", seenBy=good)
    assert await never_shown(ann, goblin)
    await set_flags(gm, goblin, **SNEAK, seenBy={**good, "foundAt": 3, "lastKnown": "x"})
    assert await ann.draws(goblin)


async def test_a_pin_needs_no_verdict_and_outranks_one(world):
    hero = world.token("Ann", (2, 2), owner="ann")
    goblin = world.token("Goblin", (8, 2), stealth=SNEAK)
    gm, ann = await world.join("gm"), await world.join("ann")
    await set_flags(gm, goblin, pins={hero: "hidden"})
    assert await markers(ann) == [(8, 2)]
    await gm.move(goblin, [(9, 2)])
    assert await markers(ann) == [(9, 2)]
    await set_flags(gm, goblin, pins={hero: "unnoticed"})
    await judge(gm, goblin, (9, 2), {hero: "observed"})
    assert not await ann.sightings(goblin) and not await markers(ann)
    await set_flags(gm, goblin, pins=None)
    assert await ann.draws(goblin)


async def test_the_view_follows_selection_ownership_disposition_and_the_switch(world):
    world.scene(tokenVision=False)
    hero = world.token("Ann", (2, 2), owner="ann")
    owl = world.token("Owl", (2, 4), owner="ann")
    goblin = world.token("Goblin", (8, 2), stealth=SNEAK)
    gm, ann = await world.join("gm"), await world.join("ann")
    await judge(gm, goblin, (8, 2), {owl: "observed"})
    for page in (ann, gm):
        for selected, drawn in [([hero], False), ([hero, owl], True), ([hero], False), ([], True)]:
            await page.select(*selected)
            assert await page.draws(goblin) == drawn, (page.name, selected)

    for change, drawn in [
        (lambda: gm.update(owl, {"hidden": True}), False),
        (lambda: gm.update(owl, {"hidden": False}), True),
        (lambda: gm.update(owl.actor, {f"ownership.{ann.user}": 0}), False),
        (lambda: gm.update(hero, {"disposition": -2}), True),
        (lambda: gm.update(hero, {"disposition": 0}), False),
        (lambda: gm.set_setting(f"{MODULE_ID}.enabled", False), True),
        (lambda: gm.set_setting(f"{MODULE_ID}.enabled", True), False),
        (lambda: gm.update(owl.actor, {f"ownership.{ann.user}": 2}), True),
        (lambda: gm.delete(owl), False),
    ]:
        await change()
        await world.settle()
        assert await ann.draws(goblin) == drawn


async def test_a_player_with_no_token_sees_the_party_but_no_enemy_that_is_created_sneaking(world):
    scene = world.scene(tokenVision=False)
    rogue = world.token("Rogue", (2, 2), owner="ann", stealth=SNEAK)
    world.user("guest")
    gm, guest = await world.join("gm"), await world.join("guest")
    create = "async (id, data) => (await standin.find(id).createEmbeddedDocuments('Token', [data]))[0].id"
    goblin = await gm.js(create, scene, {"name": "Goblin", "x": 800, "y": 200, "flags": {MODULE_ID: SNEAK}})
    await world.settle()
    assert await gm.draws(goblin) and await guest.draws(rogue)
    assert await never_shown(guest, goblin)


async def test_a_marker_stands_in_where_foundry_draws_nothing_but_not_for_allies_or_the_gms_hidden(world):
    door = world.door((5, 0), (5, 12))
    hero = world.token("Ann", (2, 2), owner="ann")
    world.token("Rogue", (8, 6), owner="bob", stealth=SNEAK)
    goblin = world.token("Goblin", (8, 2), stealth=SNEAK)
    gm, ann = await world.join("gm"), await world.join("ann")
    await judge(gm, goblin, (8, 2), {hero: "observed"})
    await gm.move(goblin, [(10, 2)])
    assert await markers(ann) == [(8, 2)], "it stands where the token was judged"
    assert not await ann.sightings(goblin)
    await gm.set_door(door, "open")
    await world.settle()
    assert await ann.draws(goblin) and not await markers(ann)
    await gm.update(goblin, {"hidden": True})
    await world.settle()
    assert not await ann.draws(goblin) and not await markers(ann)


@pytest.mark.parametrize("generation", [14])
async def test_a_level_out_of_view_has_no_marker(world):
    world.scene(levels=[{"_id": "defaultLevel0000"}, {"_id": "cellar0000000000"}])
    hero = world.token("Ann", (2, 2), owner="ann")
    goblin = world.token("Goblin", (8, 2), stealth=SNEAK)
    gm, ann = await world.join("gm"), await world.join("ann")
    for level, expected in [("cellar0000000000", []), ("defaultLevel0000", [(8, 2)])]:
        seen_by = verdict(goblin, (8, 2), {hero: "hidden"})
        await set_flags(gm, goblin, seenBy={**seen_by, "at": {**seen_by["at"], "level": level}})
        assert await markers(ann) == expected


async def test_a_marker_survives_a_change_of_scene_and_goes_with_its_token(world):
    hero = world.token("Ann", (2, 2), owner="ann")
    goblin = world.token("Goblin", (8, 2), stealth=SNEAK)
    inn = world.scene("Inn")
    gm, ann = await world.join("gm"), await world.join("ann")
    await judge(gm, goblin, (8, 2), {hero: "hidden"}, foundAt={hero: place((7, 2))})
    await ann.view(inn)
    assert not await markers(ann)
    await ann.view(goblin.scene)
    assert await markers(ann) == [(8, 2)]
    await gm.delete(goblin)
    await world.settle()
    assert not await markers(ann)


async def test_icons_go_only_to_those_who_may_know(world):
    hero = world.token("<b>Ann</b>", (2, 2), owner="ann", stealth={"vigilance": {"focus": "doors"}})
    rogue = world.token("Rogue", (2, 4), owner="bob", stealth=SNEAK)
    goblin = world.token("Goblin", (8, 2), stealth={**SNEAK, "alertness": "high"})
    cook = world.token("Cook", (8, 4), stealth={"alertness": "high", "busy": True})
    gm, ann = await world.join("gm"), await world.join("ann")
    await judge(gm, goblin, (8, 2), {hero: "observed", rogue: "undetected"})
    await judge(gm, rogue, (2, 4), {cook: "hidden"})
    tokens = (hero, rogue, goblin, cook)
    assert [await badges(ann, token) for token in tokens] == [["vigilant"], ["sneaking"], [], []]
    assert [await badges(gm, token) for token in tokens] == [
        ["vigilant"],
        ["sneaking", "Found by:\nCook"],
        ["sneaking", "high", "Found by:\n<b>Ann</b>"],
        ["busy"],
    ]
    await gm.run("(id) => canvas.tokens.get(id).draw()", cook)
    await gm.settle()
    assert await badges(gm, cook) == ["busy"]
    await gm.set_setting(f"{MODULE_ID}.enabled", False)
    await gm.settle()
    assert not await gm.extras()


async def test_an_error_is_reported_once_hides_the_sneak_and_leaves_the_map(world):
    hero = world.token("Ann", (2, 2), owner="ann")
    guard = world.token("Guard", (8, 6))
    goblin = world.token("Goblin", (8, 2), stealth=SNEAK)
    gm, ann = await world.join("gm"), await world.join("ann")
    await judge(gm, goblin, (8, 2), {hero: "observed"})
    world.expect_error("broken flag|while drawing")
    script = """(id) => Object.defineProperty(standin.find(id).flags["stealth-bridge"], "pins", {
      get() { throw new Error("broken flag"); },
    })"""
    await ann.run(script, goblin)
    await ann.move(hero, [(3, 3)])
    assert [await ann.draws(token) for token in (hero, guard, goblin)] == [True, True, False]
    assert [each["type"] for each in await ann.notifications()] == ["error"]
