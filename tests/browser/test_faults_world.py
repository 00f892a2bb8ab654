"""Foundry rejects or delays writes, and people delete, copy and scribble on what is being judged."""

import pytest

from tests.browser.faults import COPY, Yard, sneak
from tests.browser.harness import MODULE_ID, until
from tests.browser.linking import flag, perform, reach

both_versions = pytest.mark.parametrize("generation", [13, 14])


@pytest.fixture
def yard(world, service):
    return Yard(world, service)


async def test_rejected_verdicts_are_told_once_and_tried_again(yard, world):
    world.expect_error("rejected the write")
    gm, _ = await yard.open()
    await world.reject_writes(2, type="Token", user="gm")
    await yard.search(20)
    await yard.goblin_is_found_once(gm)
    assert await yard.cards("link.write-rejected") == 1


async def test_a_token_whose_set_back_is_rejected_is_judged_where_it_really_stands(yard, world):
    gm, ann = await yard.open()
    await gm.run("() => Hooks.on('preUpdateToken', (_, __, options) => !options['stealth-bridge']?.placed)")
    await yard.set_flags(ann, yard.hero, **sneak("ann", 30))
    await ann.move(yard.hero, [(8, 2)])
    await yard.card_arrives("card.ran-into")
    await yard.comes_to_rest(gm)
    assert (await world.flags(yard.hero))["seenBy"]["at"]["x"] == (await world.stored(yard.hero))["x"] == 800


async def test_a_token_or_scene_deleted_while_its_verdicts_are_on_their_way_holds_nothing_up(yard, world):
    world.expect_error("does not exist")
    world.user("deputy", role=4)
    rat = world.token("Rat", (4, 4), stealth=sneak("rat", 15))
    cellar = world.scene("Cellar")
    bat = world.token("Bat", (2, 2))
    gm, _ = await yard.open()
    deputy = await world.join("deputy")

    await world.hold_writes(type="Token", user="gm")
    await deputy.view(cellar)
    await yard.set_flags(deputy, bat, **sneak("bat", 10))
    await world.wait_until_held()
    await deputy.view(yard.scene)
    await deputy.delete(cellar)
    await world.release_writes()

    await world.hold_writes(type="Token", user="gm")
    await yard.search(20)
    await world.wait_until_held()
    await deputy.delete(rat)
    await world.release_writes()
    await yard.ann.wait_until_drawn(yard.goblin)
    await yard.card_arrives("card.search-finds")
    await yard.comes_to_rest(gm)
    assert [await yard.cards("card.search-finds"), await yard.cards("link.write-rejected")] == [1, 0]


@pytest.mark.parametrize(("generation", "writer_leaves"), [(13, True), (14, False)])
async def test_a_late_write_neither_wipes_nor_shows_the_next_hide(yard, world, writer_leaves):
    world.user("deputy", role=4)
    gm, _ = await yard.open()
    deputy = await world.join("deputy")
    await world.hold_writes(type="Token", user="gm")
    await yard.do(deputy, yard.ghost, kind="attack", sneak="ghost")
    await world.wait_until_held()
    await yard.set_flags(deputy, yard.ghost, **sneak("again", 41))
    if writer_leaves:
        await gm.close()
    # The deputy's page puts the Hide back only after some frames have been drawn.
    await deputy.run("""() => {
      const emit = game.socket.emit.bind(game.socket);
      const allowed = new Promise((resolve) => globalThis.allowWrites = resolve);
      game.socket.emit = (name, ...rest) => name === "modifyDocument" ? allowed.then(() => emit(name, ...rest))
        : emit(name, ...rest);
    }""")
    await world.release_writes()
    await deputy.wait_for("(id) => !Object.keys(standin.find(id).flags['stealth-bridge'].deeds).length", yard.ghost)
    await world.settle()
    await deputy.run("() => allowWrites()")
    await yard.comes_to_rest(await world.join("gm") if writer_leaves else gm)
    assert await flag(world, yard.ghost, "sneak") == {"id": "again", "result": 41}
    await yard.never_showed(yard.ghost)


@both_versions
async def test_a_copy_inherits_neither_a_finding_nor_a_deed(yard, world, service):
    cellar = world.scene("Cellar", light="dim")
    world.token("Ann", (2, 2), actor=yard.hero.actor, disposition=1, _id=yard.hero)
    gm, ann = await yard.open()
    await yard.search(20)
    await yard.goblin_is_found_once(gm)
    await service.kill()
    await reach(gm, "down")
    await yard.do(gm, yard.goblin, kind="attack", sneak="goblin")
    copy = await gm.js(COPY, yard.goblin, yard.scene, {"y": 300}, {})
    await gm.js(COPY, yard.goblin, cellar, {}, {"keepId": True})
    await service.start()
    await yard.comes_to_rest(gm)
    assert ["sneak" in await world.flags(token) for token in (yard.goblin, copy)] == [False, True]

    await ann.view(cellar)
    await yard.comes_to_rest(gm, cellar)
    await yard.never_showed(copy)
    frames = [frame for frame in await ann.frames() if frame["scene"] == cellar]
    assert frames and not [frame for frame in frames if yard.goblin in frame["tokens"]]


@both_versions
async def test_nonsense_flags_show_nothing_to_anyone_and_stop_nothing(yard, world):
    deeds = {"a.b": {"kind": "tool"}, "": 7}
    rat = world.token("Rat", (7, 7), stealth={"sneak": {"id": 5, "result": 40}, "deeds": deeds})
    world.user("visitor")
    gm, _ = await yard.open()
    visitor = await world.join("visitor")
    assert (await world.flags(rat))["deeds"] == {}
    assert not await perform(visitor, "search", [])
    for nonsense in ("text", -1, [None], {"v": 1, "of": yard.ghost, "hiding": 3, "states": []}):
        keys = ("seenBy", "memory", "hints", "pins", "deeds", "stats", "alertness", "vigilance")
        await yard.set_flags(gm, yard.ghost, **dict.fromkeys(keys, nonsense))
        await gm.update(yard.scene, {f"flags.{MODULE_ID}.memory": nonsense})
        await yard.comes_to_rest(gm)
    await yard.search(20)
    await yard.goblin_is_found_once(gm)
    assert [await visitor.sightings(token) for token in (yard.goblin, yard.ghost, rat)] == [[], [], []]

    # A sneak whose id is a number can be found like any other.
    await yard.set_flags(gm, rat, sneak={"id": 5, "result": 1})
    await yard.ann.wait_until_drawn(rat)
    assert await yard.cards("link.write-rejected") == 0


async def test_an_error_in_the_drawing_is_told_once_and_the_game_goes_on(yard, world):
    world.expect_error("broken flag|while drawing")
    gm, ann = await yard.open()
    script = """(id) => Object.defineProperty(standin.find(id).flags["stealth-bridge"], "pins", {
      get() { throw new Error("broken flag"); },
    })"""
    await ann.run(script, yard.ghost)
    await ann.move(yard.hero, [(3, 3)])
    await yard.search(20)
    await yard.goblin_is_found_once(gm)
    await until(lambda: ann.draws(yard.hero))
    assert [each["type"] for each in await ann.notifications()] == ["error"]
