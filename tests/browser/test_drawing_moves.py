"""A token that is found on its way shows from that point on, and at no frame before."""

import random

import pytest

from tests.browser.test_drawing import SNEAK, judge, markers, never_shown, place, squares_of, verdict


async def ambush(world):
    world.token_speed = 12
    hero = world.token("Ann", (10, 8), owner="ann")
    goblin = world.token("Goblin", (2, 2), stealth=SNEAK)
    gm, ann = await world.join("gm"), await world.join("ann")
    await judge(gm, goblin, (2, 2), {})
    return gm, ann, hero, goblin


async def freeze(page):
    """Stops the page's frames, as in a hidden tab. Verdicts then arrive before the animation, however slow the test."""
    await page.run("() => canvas.app.ticker.stop()")


async def thaw(page):
    await page.js("game.socket.emitWithAck('getJoinData').then(() => canvas.app.ticker.start())")
    await page.settle()


async def track(page, token):
    return [(each["x"] / 100, each["y"] / 100) for each in await page.sightings(token)]


@pytest.mark.parametrize(("generation", "verdict_first"), [(13, False), (14, True)])
async def test_it_is_drawn_from_where_it_was_found(world, verdict_first):
    gm, ann, hero, goblin = await ambush(world)
    await freeze(ann)
    steps = [
        lambda: gm.move(goblin, [(18, 2)], wait=False),
        lambda: judge(gm, goblin, (18, 2), {hero: "observed"}, foundAt={hero: place((8, 2))}, wait=False),
    ]
    for step in reversed(steps) if verdict_first else steps:
        await step()
    await thaw(ann)
    seen = await track(ann, goblin)
    assert 8 <= min(seen)[0] < 18 and seen[-1] == (18, 2)


async def test_a_verdict_that_comes_after_the_animation_shows_at_once(world):
    gm, ann, hero, goblin = await ambush(world)
    await gm.move(goblin, [(6, 2)])
    await judge(gm, goblin, (6, 2), {hero: "observed"}, foundAt={hero: place((4, 2))})
    assert set(await track(ann, goblin)) == {(6, 2)}


async def test_a_path_that_ends_where_it_began_is_not_taken_as_finished(world):
    gm, ann, hero, goblin = await ambush(world)
    await freeze(ann)
    await gm.move(goblin, [(10, 2), (10, 3), (2, 3), (2, 2)], wait=False)
    await judge(gm, goblin, (2, 2), {hero: "observed"}, foundAt={hero: place((9, 3))}, wait=False)
    await thaw(ann)
    seen = await track(ann, goblin)
    assert all(x == 2 or (y == 3 and x <= 9) for x, y in seen) and seen[0] != (2, 2) and seen[-1] == (2, 2)


async def test_a_finding_on_the_way_back_does_not_show_the_way_out(world):
    gm, ann, hero, goblin = await ambush(world)
    await freeze(ann)
    await gm.move(goblin, [(14, 2)], wait=False)
    await judge(gm, goblin, (14, 2), {}, wait=False)
    await gm.move(goblin, [(3, 2)], wait=False)
    await judge(gm, goblin, (3, 2), {hero: "observed"}, foundAt={hero: place((9, 2))}, wait=False)
    await thaw(ann)
    seen = await track(ann, goblin)
    assert seen == sorted(seen, reverse=True) and 3 < seen[0][0] <= 9


async def test_the_verdict_for_a_later_checkpoint_does_not_lift_the_wait(world):
    gm, ann, hero, goblin = await ambush(world)
    await freeze(ann)
    await gm.move(goblin, [(10, 2)], wait=False)
    await judge(gm, goblin, (10, 2), {hero: "observed"}, foundAt={hero: place((8, 2))}, wait=False)
    await gm.move(goblin, [(18, 2)], wait=False)
    await judge(gm, goblin, (18, 2), {hero: "observed"}, wait=False)
    await thaw(ann)
    assert 8 <= min(await track(ann, goblin))[0] < 18


@pytest.mark.parametrize("found_at", [None, (5, 9)])
async def test_a_finding_with_no_place_on_the_path_waits_for_the_end(world, found_at):
    gm, ann, hero, goblin = await ambush(world)
    await freeze(ann)
    await gm.move(goblin, [(10, 2)], wait=False)
    more = {"foundAt": {hero: place(found_at)}} if found_at else {}
    await judge(gm, goblin, (10, 2), {hero: "observed"}, wait=False, **more)
    await thaw(ann)
    assert set(await track(ann, goblin)) == {(10, 2)}


async def test_a_marker_waits_too(world):
    gm, ann, hero, goblin = await ambush(world)
    await ann.run(
        """(id) => canvas.app.ticker.add(() => {
          if (standin.look().extras.length) globalThis.markedAt ??= canvas.tokens.get(id).x;
        }, null, PIXI.UPDATE_PRIORITY.LOW)""",
        goblin,
    )
    await freeze(ann)
    await gm.move(goblin, [(18, 2)], wait=False)
    await judge(gm, goblin, (18, 2), {hero: "hidden"}, foundAt={hero: place((8, 2))}, wait=False)
    await thaw(ann)
    assert 800 <= await ann.js("markedAt") < 1800
    assert {square for frame in await ann.frames() for square in squares_of("marker", frame)} == {(18, 2)}
    assert not await ann.sightings(goblin)


async def test_a_move_and_its_verdict_in_one_update_do_not_flash(world):
    gm, ann, hero, goblin = await ambush(world)
    seen_by = verdict(goblin, (16, 2), {hero: "observed"}, foundAt={hero: place((8, 2))})
    await gm.update(goblin, {"x": 1600, "flags.stealth-bridge.seenBy": seen_by})
    assert min(await track(ann, goblin))[0] >= 8


async def test_a_teleport_and_a_new_hide_leave_no_wait_behind(world):
    gm, ann, hero, goblin = await ambush(world)
    await freeze(ann)
    await gm.move(goblin, [(18, 2)], wait=False)
    await judge(gm, goblin, (18, 2), {hero: "observed"}, foundAt={hero: place((8, 2))}, wait=False)
    await gm.update(goblin, {"flags.stealth-bridge.sneak.id": "second"})
    await thaw(ann)
    assert await never_shown(ann, goblin)
    await gm.move(goblin, [(4, 4)], action="displace", wait=False)
    await judge(gm, goblin, (4, 4), {hero: "hidden"}, sneak="second", foundAt={hero: place((4, 4))})
    assert await markers(ann) == [(4, 4)]


async def test_progress_along_any_path_is_never_ahead_of_the_token(world):
    """On a small grid, paths cross and retrace themselves all the time."""
    gm = await world.join("gm")
    chance = random.Random(7)
    paths = [[{"x": 100 * chance.randrange(4), "y": 100 * chance.randrange(3)} for _ in range(7)] for _ in range(200)]
    script = """async (paths) => {
      const {Route} = await import("./modules/stealth-bridge/scripts/drawing/route.mjs");
      return paths.flatMap((path) => {
        const route = new Route(path[0]);
        route.extend(path.slice(1));
        let walked = 0, shown = 0;
        return path.slice(1).flatMap((to, index) => {
          const from = path[index];
          return [0.1, 0.35, 0.7, 0.95].map((share, step) => {
            const point = {x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y)};
            const length = Math.hypot(to.x - from.x, to.y - from.y);
            shown = route.passes(point, shown) ?? shown;
            const lag = walked + share * length - shown;
            if (step === 3) walked += length;
            return lag;
          });
        });
      });
    }"""
    lags = sorted(await gm.js(script, paths))
    assert lags[0] > -2.01
    assert lags[len(lags) * 9 // 10] < 1, "and it is nearly always level with it"
