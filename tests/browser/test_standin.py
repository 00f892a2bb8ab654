"""The stand-in is as awkward as Foundry, and the harness notices what it should."""

import json

import aiohttp
import pytest
from playwright.async_api import Error as PageError

from tests.browser.harness import dnd5e, inline_module, until

both_generations = pytest.mark.parametrize("generation", [13, 14])

LISTENER = """
globalThis.heard = [];
for (const hook of ["preUpdateToken", "updateToken", "preMoveToken", "moveToken"]) {
  Hooks.on(hook, () => void heard.push(hook));
}
Hooks.on("updateToken", (token) => { globalThis.position = [token.x, token._source.x]; });
Hooks.on("moveToken", (token, movement) => { globalThis.movement = movement; });
Hooks.on("chatMessage", (log, text) => { globalThis.typed = text; });
Hooks.once("init", () => {
  globalThis.mail = [];
  game.socket.on("module.probe", (...args) => mail.push(args));
  CONFIG.Token.objectClass = class extends CONFIG.Token.objectClass {
    get isVisible() { return super.isVisible && !this.document.getFlag("probe", "gone"); }
  };
});
"""


@pytest.fixture
def world(make_world, generation, tmp_path):
    return make_world(generation=generation, modules=[inline_module(tmp_path, LISTENER)])


@both_generations
async def test_updates_merge_and_reach_every_page_but_only_with_permission(world, generation):
    goblin = world.token("Goblin", (5, 5), flags={"probe": {"a": {"kept": 1, "list": [1, 2]}}})
    vault = world.door((9, 0), (9, 1), state="locked")
    world.user("ann")
    gm, ann = await world.join("gm"), await world.join("ann")
    for _ in range(2):
        await gm.update(goblin, {"flags.probe.a": {"list": [3], "none": None, "x.y": 1}})
    await world.settle()
    merged = {"kept": 1, "list": [3], "none": None, "x": {"y": 1}}
    assert (await world.stored(goblin))["flags"]["probe"]["a"] == merged
    assert await gm.js("heard") == ["preUpdateToken", "updateToken", "preUpdateToken"]
    assert await ann.js("heard") == ["updateToken"]

    replace = "{'flags.probe.a': _replace({b: 2})}" if generation == 14 else "{'flags.probe.==a': {b: 2}}"
    await gm.run(f"(id) => standin.find(id).update({replace})", goblin)
    assert (await world.stored(goblin))["flags"]["probe"] == {"a": {"b": 2}}
    world.expect_error("Deprecated")
    await gm.update(goblin, {"flags.probe.-=a": None})
    assert (await world.stored(goblin))["flags"]["probe"] == {}
    assert len(world.errors) == (generation == 14)

    for ref, changes in [(goblin, {"name": "Mine"}), (vault, {"ds": 1}), (goblin.scene, {"flags.probe.a": 1})]:
        with pytest.raises(PageError, match="lacks permission"):
            await ann.update(ref, changes)


async def test_a_flag_redraws_nothing_and_the_ruler_outlives_its_token(world):
    friend = world.token("Friend", (5, 5), disposition=1)
    world.token("Ann", (1, 5), owner="ann")
    gm, ann = await world.join("gm"), await world.join("ann")
    await gm.update(friend, {"flags.probe.gone": True})
    await world.settle()
    assert await ann.parts(friend) == {"body", "mesh", "nameplate", "bars"}
    await ann.run("() => canvas.perception.update({refreshVision: true})")
    await ann.wait_until_undrawn(friend)
    await ann.hover((5, 5))
    assert await ann.js("canvas.tokens.hover?.id ?? null") is None
    await gm.drag(friend, [(8, 5)])
    assert await ann.parts(friend) == {"ruler"}
    await gm.click((1, 5))
    assert await gm.js("canvas.tokens.controlled.map((token) => token.name)") == ["Ann"]


@both_generations
async def test_a_move_is_animated_past_a_doorway_and_can_be_undone(world):
    world.wall((5, 0), (5, 5))
    door = world.door((5, 5), (5, 6))
    world.wall((5, 6), (5, 12))
    world.token("Ann", (2, 5), owner="ann")
    goblin = world.token("Goblin", (8, 0))
    gm, ann = await world.join("gm"), await world.join("ann")
    await gm.set_door(door, "open")
    assert await gm.move(goblin, [(8, 11)])
    assert await ann.js("heard") == ["updateToken", "moveToken"]
    seen = await ann.sightings(goblin)
    assert seen
    assert all(300 < each["y"] < 700 for each in seen)
    assert not await ann.draws(goblin)

    await ann.forget_frames()
    await gm.update(goblin, {"flags.probe.quiet": 1}, isUndo=True)
    await gm.undo()
    assert await ann.sightings(goblin) == []
    assert await ann.js("[movement.method, movement.destination.y]") == ["undo", 0]
    assert not await gm.move(goblin, [(2, 0)])
    assert await ann.js("position") == [800, 500]


async def test_unlinked_tokens_share_an_actor_id_and_off_screen_tokens_have_no_object(world):
    first = world.token("Goblin", (1, 1), system=dnd5e(wis=14, perception=1))
    second = world.token("Goblin", (2, 1), actor=first.actor)
    cellar = world.scene("Cellar")
    rat = world.token("Rat", (1, 1))
    gm = await world.join("gm")
    await gm.set_status(first, "poisoned")
    await gm.run("(id) => standin.find(id).actor.applyDamage(3)", first)
    read = """(token) => {
      const {id, system} = standin.find(token).actor;
      return [id, system.skills.prc.passive, system.attributes.hp.value];
    }"""
    assert await gm.js(read, first) == [first.actor, 9, 7]
    assert await gm.js(read, second) == [first.actor, 14, 10]
    assert "passive" not in json.dumps(await world.stored())
    has_object = "(...ids) => ids.map((id) => Boolean(standin.find(id).object))"
    assert await gm.js(has_object, first, rat) == [True, False]
    await gm.view(cellar)
    assert await gm.js(has_object, first, rat) == [False, True]


@both_generations
async def test_chat_shows_that_a_private_roll_was_made_and_refuses_unknown_commands(world, generation):
    armour = {"name": "Plate", "type": "equipment", "system": {"equipped": True, "properties": ["stealthDisadvantage"]}}
    items = [armour, {"name": "Sword", "type": "weapon"}]
    knight = world.token("Knight", (1, 1), system=dnd5e(dex=14, stealth=1), items=items)
    world.user("ann")
    gm, ann = await world.join("gm"), await world.join("ann")
    await gm.queue_dice(18, 3, 18, 10, 11, 7)
    assert await gm.roll_skill(knight, "ste") == 3 + 4
    assert await gm.roll_skill(knight, "ste", rolls=[{"options": {"advantage": True}}]) == 18 + 4
    secret = "(id) => standin.find(id).actor.rollSkill({skill: 'prc'}, {configure: false}, {rollMode: 'gmroll'})"
    await gm.run(secret, knight)
    assert await ann.wait_for_chat("privately") == "gm gm privately rolled some dice ??? ?"
    assert (await gm.use_item(knight, "Sword"))["total"] == 11 + 2

    await gm.create_combat({knight: None}, start=False)
    await gm.run("() => game.combat.rollAll()")
    assert (await ann.wait_for_chat("Knight rolls for Initiative")).endswith(" 9")
    assert await ann.tracker_rows() == ["Knight"]

    world.expect_error("not a valid chat message command")
    await ann.chat("/nonsense a<b")
    assert await ann.js("typed") == {13: "/nonsense a<b", 14: "<p>/nonsense a&lt;b</p>"}[generation]
    assert [each["type"] for each in await until(ann.notifications)] == ["error"]


async def test_the_module_socket_names_the_sender_and_reaches_every_tab_of_a_recipient(world):
    world.user("ann")
    gm, other_tab, ann = await world.join("gm"), await world.join("gm"), await world.join("ann")
    await ann.run("() => game.socket.emit('module.probe', 'all')")
    await ann.settle()
    await gm.run("() => game.socket.emit('module.probe', 'gms', {recipients: [game.userId]})")
    await world.settle()
    assert await gm.js("mail") == [["all", ann.user]]
    assert await other_tab.js("mail") == [["all", ann.user], ["gms", gm.user]]
    assert await ann.js("mail") == []


async def test_writes_can_be_rejected_held_and_made_behind_every_hook(world):
    goblin = world.token("Goblin", (1, 1))
    gm = await world.join("gm")
    await world.tamper(goblin, {"name": "Tampered"})
    assert await gm.js("(id) => [standin.find(id).name, heard]", goblin) == ["Tampered", []]
    await world.reject_writes()
    with pytest.raises(PageError, match="rejected"):
        await gm.update(goblin, {"name": "Refused"})

    await world.hold_writes()
    sheet = await gm.open_sheet(goblin)
    await sheet.locator("[name=name]").fill("Late")
    await sheet.locator("[type=submit]").click()
    await world.wait_until_held()
    assert (await world.stored(goblin))["name"] == "Tampered"
    await world.release_writes()
    await gm.wait_for("(id) => standin.find(id).name === 'Late'", goblin)
    assert [bool(write["error"]) for write in await world.writes()] == [True, False]


async def test_a_throwing_hook_and_a_modules_drawing_are_both_noticed(world):
    goblin = world.token("Goblin", (3, 2))
    gm = await world.join("gm")
    await gm.run("""() => Hooks.on("renderTokenHUD", (hud) => {
      hud.object.addChild(new PIXI.Text("?")).name = "badge";
      throw new Error("boom");
    })""")
    await gm.open_hud(goblin)
    await gm.settle()
    assert [(each["names"], each["token"]) for each in await gm.extras(at=(3, 2))] == [(["badge"], goblin)]
    assert ["boom" in error for error in world.unexpected_errors()] == [True]
    world.expect_error("boom")


@both_generations
async def test_each_generation_has_its_own_login(world, generation):
    world.prefix = "vtt"
    user = world.user("ann", password="secret")
    url = await world.start()
    async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as http:

        async def log_in(field, password, **headers):
            async with http.post(f"{url}/join", json={field: user, "password": password}, headers=headers) as answer:
                return answer.status

        await http.get(f"{url}/join")
        right, wrong = ("userId", "userid") if generation == 14 else ("userid", "userId")
        assert await log_in(wrong, "secret", Origin=url) == 401
        assert await log_in(right, "guess", Origin=url) == 401
        assert await log_in(right, "secret") == {13: 200, 14: 400}[generation]
        assert await log_in(right, "secret", Origin=url) == 200
