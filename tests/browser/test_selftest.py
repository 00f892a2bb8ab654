"""`/stealth selftest` finds what is wrong, says what it skipped, and leaves no trace."""

import re

import pytest
from shapely import LineString, Point

from tests.browser.harness import until
from tests.browser.test_drawing import both_versions


async def report(gm):
    async def reports():
        return [text for text in await gm.chat_texts() if "into a bug report" in text]

    async def new_report():
        return (await reports())[known:]

    known = len(await reports())
    await gm.chat("/stealth selftest")
    return (await until(new_report, "the self-test's report", patience=180))[0]


@both_versions
async def test_without_the_service_it_checks_the_apis_and_leaves_the_world_as_it_was(world):
    scene = world.scene("Secret Lair")
    token = world.token("Secret Villain", (2, 2), stealth={"busy": True})
    hero = world.token("Secret Hero", (4, 2), owner="ann")
    gm, ann = await world.join("gm"), await world.join("ann")
    await gm.move(token, [(2, 3)])
    await gm.select(token)
    await gm.target(hero)
    before = await world.stored()
    text = await report(gm)
    assert re.search(r"API: (\d+) of \1 checks passed", text), text
    assert f"Foundry {world.generation}." in text and "Sight lines were skipped" in text
    assert re.search(r"Active modules: stealth-bridge \d", text)
    assert re.findall(r"Skipped: ([^.]*)\.", text) == ["Content-Security-Policy: WebSocket"]
    assert not re.search(r"Secret|\bann\b|127\.0", text)
    after = await world.stored()
    assert len(after["messages"]) == 1 and after | {"messages": []} == before
    await ann.settle()
    assert await ann.chat_texts() == []

    on_screen = "() => [canvas.scene.id, canvas.tokens.controlled.map(({id}) => id), game.user.targets.ids]"
    assert await gm.js(on_screen) == [scene, [token], [hero]]
    await gm.undo()
    assert (await world.stored(token))["y"] == 200


async def test_it_names_a_missing_api_and_a_refused_write_and_clears_up_after_any_failure(world):
    token = world.token("Goblin", (2, 2))
    gm = await world.join("gm")
    await gm.run("() => delete foundry.applications.sidebar.tabs.CombatTracker.prototype._onPingCombatant")
    await gm.run("""() => Hooks.once("preUpdateToken", () => {
      game.scenes.viewed.updateEmbeddedDocuments = function () {
        delete this.updateEmbeddedDocuments;
        throw new Error("gm may not touch Goblin at 10.0.0.7");
      };
    })""")
    text = await report(gm)
    assert "FAILED: CombatTracker._onPingCombatant" in text and "FAILED: update: replace a flag whole" in text
    assert text.count("FAILED") == 2 and "Goblin" not in text and "10.0" not in text
    assert await world.flags(token) == {}

    async def scenes():
        return len((await world.stored())["scenes"])

    await gm.run("() => void Hooks.once('canvasReady', () => { canvas.scene.createEmbeddedDocuments = null; })")
    assert "FAILED: Scene.create" in await report(gm)
    assert await scenes() == 1 and await gm.js("(id) => Boolean(canvas.tokens.get(id))", token)

    await gm.run("() => void Hooks.once('canvasReady', () => { canvas.scene.createEmbeddedDocuments = null; })")
    await gm.run("() => void Hooks.on('preDeleteScene', () => false)")
    assert "a scratch scene was not removed" in await report(gm)
    await gm.run("() => Scene.create(game.scenes.getName('Stealth Bridge self-test').toObject())")
    assert await scenes() == 3
    await gm.reload()

    async def only_the_copy_stays():
        return await scenes() == 2

    await until(only_the_copy_stays)


@pytest.mark.parametrize("generation", [14])
async def test_it_notices_when_another_module_replaces_a_placeables_tab(world):
    world.token("Goblin", (2, 2))
    gm = await world.join("gm")
    await gm.run("() => { CONFIG.Token.sidebar.applicationClass = foundry.applications.sidebar.tabs.TokenTab; }")
    text = await report(gm)
    assert "FAILED: TokenTab._prepareDirectoryContext" in text and "RegionTab" not in text


@pytest.mark.parametrize("generation", [14])
async def test_in_pathfinder_it_checks_the_system_too(make_world, generation):
    world = make_world(generation=generation, system="pf2e")
    token = world.token("Goblin", (2, 2), system={"skills": {"stealth": {"base": 5}}})
    gm = await world.join("gm")
    text = await report(gm)
    assert "FAILED" not in text and "Roll any skill check" in text, text
    await gm.run("(id) => standin.find(id).actor.getStatistic('stealth').roll()", token)
    await gm.run("() => game.pf2e.actions.delete('interact')")
    await gm.run(
        "() => game.actors.forEach((it) => Object.assign(it, {getContextualClone: () => it, synthetics: null}))"
    )
    await gm.run("() => { delete game.actors.contents[0].system.movement; }")
    text = await report(gm)
    assert "FAILED: game.pf2e.actions: interact" in text and "FAILED: pf2e sheet: speed" in text
    assert "FAILED: pf2e off-guard on a copy" in text and "FAILED: pf2e synthetics.ephemeralEffects" in text
    assert text.count("FAILED") == 4 and "Roll any skill check" not in text


async def test_it_says_what_an_empty_world_or_no_canvas_made_it_skip(world):
    text = await report(await world.join("gm"))
    assert "No scene is open" in text and "no character or NPC" in text and "Have a second user join" in text
    assert "FAILED" not in text and (await world.stored())["scenes"] == []
    await world.pages[0].set_setting("core.noCanvas", True)
    await world.pages[0].reload()
    text = await report(world.pages[0])
    assert "The canvas is switched off" in text and "FAILED" not in text


async def test_rays_repeat_and_keep_clear_of_wall_ends_and_attenuated_walls(world):
    gm = await world.join("gm")
    walls = [{"c": [x, y, x + 200, y + 100], "sight": 20} for x in range(100, 1800, 400) for y in (200, 600, 900)]
    window = {"c": [1000, 0, 1000, 500], "sight": 30, "threshold": {"sight": 10, "attenuation": True}}
    script = """async (walls) => {
      const {fairRays} = await import("./modules/stealth-bridge/scripts/ui/selftest/rays.mjs");
      return [...fairRays({x: 0, y: 0, width: 2000, height: 1200}, 100, [{x: 50, y: 50}, {x: 750, y: 850}], walls)];
    }"""
    rays = await gm.js(script, [*walls, window])
    assert len(rays) == 1000 and rays == await gm.js(script, [*walls, window])
    ends = [Point(wall["c"][index : index + 2]) for wall in walls for index in (0, 2)]
    for ray in (LineString([each[:2], each[2:]]) for each in rays):
        assert min(ray.distance(ends)) >= 2.99
        assert not ray.intersects(LineString([window["c"][:2], window["c"][2:]]))


async def test_sight_lines_agree_with_the_service_until_a_wall_changes_behind_its_back(world, service):
    wall = world.wall((5, 0), (5, 8))
    world.wall((8, 2), (12, 6), sight=10)
    world.wall((9, 1), (14, 5), sight=10)
    world.wall((2, 9), (9, 10), dir=1)
    world.wall((15, 2), (15, 9), sight=30, threshold={"sight": 10})
    world.wall((17, 2), (17, 9), sight=30, threshold={"sight": 10, "attenuation": True})
    world.door((11, 8), (14, 11), state="open")
    world.token("Ann", (2, 2), owner="ann")
    world.token("Goblin", (10, 8))
    gm = await world.join("gm")
    await gm.chat(f"/stealth pair {await service.next_code()}")
    await gm.raw.locator("#stealth-bridge-indicator[data-state='leading']").wait_for()
    text = await report(gm)
    assert re.search(r"1000 of 1000 agree with Foundry, which blocks [1-9]\d\d\.", text), text

    await world.tamper(wall, {"sight": 0})
    assert (await report(gm)).count("FAILED: only the service blocks") == 5
