"""The link to the real service: pairing, outages, reports and batches."""

import json

import pytest

from tests.browser.harness import MODULE_ID, dnd5e, until
from tests.browser.linking import changes, flag, inject, noticed, pair, reach, sent, state_of

both_versions = pytest.mark.parametrize("generation", [13, 14])


async def warnings_of(page):
    return [each["text"] for each in await page.notifications() if each["type"].startswith("warn")]


async def apply(page, scene, batch, writes=(), requests=()):
    """Give the page a batch of our own making, keep its ack from the service, and return that ack."""
    await page.wait_for("wire.received.some(({type}) => type === 'pong')")
    await page.run("() => wire.rewrite = (message) => message.batch >= 900 ? {type: 'ping', id: 'x'} : message")
    await inject(page, {"type": "verdicts", "scene": scene, "batch": batch, "writes": writes, "requests": requests})
    return await page.wait_for("(batch) => wire.sent.find((message) => message.batch === batch)", batch)


async def test_a_code_buys_a_token_that_stays_in_the_browser_and_goes_to_no_other_address(world, service):
    world.user("ann")
    gm, ann = await world.join("gm"), await world.join("ann")
    assert [await state_of(gm), await state_of(ann)] == ["unpaired", None]
    await gm.chat("/stealth pair AAA-AAA")
    await until(gm.chat_texts)
    assert await state_of(gm) == "unpaired"

    await pair(gm, service)
    token = (await sent(gm, "hello"))[-1]["token"]
    assert token not in json.dumps([await world.stored(), await world.relayed()])
    await gm.set_setting(f"{MODULE_ID}.serviceUrl", f"{service.url}/elsewhere")
    await reach(gm, "unpaired")
    await gm.set_setting(f"{MODULE_ID}.serviceUrl", f"http://127.0.0.1:{service.port}/")
    await gm.reload()
    await reach(gm, "leading")


async def test_pairing_with_no_service_names_the_address(world, service_url):
    gm = await world.join("gm")
    await gm.chat("/stealth pair ABC-DEF")
    await gm.wait_for_chat(f"No service answers at {service_url}")
    await gm.chat("/stealth pair ABC-DEF ftp://127.0.0.1")
    await gm.wait_for_chat("not a service address")


async def test_an_outage_is_told_once_and_a_hide_made_during_it_is_judged_after(world, service):
    world.token("Ann", (2, 2), owner="ann")
    goblin = world.token("Goblin", (8, 2))
    gm = await pair(await world.join("gm"), service)
    await service.kill()
    await reach(gm, "down")
    await gm.select(goblin)
    await gm.chat("/stealth blend")
    sneak = await flag(world, goblin, "sneak")
    await service.start()
    await reach(gm, "leading")
    assert (await flag(world, goblin, "seenBy"))["sneak"] == sneak["id"]
    assert sum("cannot be reached" in text for text in await warnings_of(gm)) == 1


async def test_a_stalled_link_is_dropped_and_dialled_again(world, service):
    gm = await world.join("gm")
    await gm.raw.clock.install()
    await pair(gm, service)
    await gm.run("() => wire.isStalled = true")
    await gm.raw.clock.fast_forward(16_000)
    await gm.raw.clock.fast_forward(6_000)
    await noticed(gm, "cannot be reached")
    await gm.run("() => wire.isStalled = false")
    await gm.raw.clock.fast_forward(11_000)
    await reach(gm, "leading")


async def test_a_version_mismatch_says_which_side_to_update(world, service):
    gm = await pair(await world.join("gm"), service)
    await gm.run("() => wire.rewrite = (message) => ({...message, protocol: 2})")
    await gm.run("() => wire.socket.close()")
    await gm.wait_for("wire.received.filter(({type}) => type === 'refused').length >= 2")
    told = [text for text in await warnings_of(gm) if "cannot be reached" not in text]
    assert len(told) == 1 and "service" in told[0] and "STEALTH." not in told[0]
    assert await state_of(gm) == "down"


@both_versions
async def test_a_move_is_one_change_with_its_path_and_an_undo_has_none(world, service):
    rogue = world.token("Rogue", (2, 2), owner="ann")
    gm = await pair(await world.join("gm"), service)
    await gm.move(rogue, [(4, 2), (4, 5)], autoRotate=True)
    await gm.undo()
    await world.settle()
    await gm.move(rogue, [(9, 9)], action="blink")
    [walk], [undo], [blink] = await changes(gm)
    assert (walk["data"]["x"], walk["data"]["y"]) == (400, 500)
    assert [(point["x"], point["y"], "teleport" in point) for point in walk["path"]] == [
        (400, 200, False),
        (400, 500, False),
    ]
    assert (walk["autoRotate"], blink["autoRotate"]) == (True, False)
    assert undo["data"]["y"] == 200 and "path" not in undo
    assert [point.get("teleport") for point in blink["path"]] == [True]


async def test_an_actors_change_reports_only_the_tokens_whose_numbers_changed(world, service):
    actor = world.actor("Goblin", system=dnd5e(wis=8))
    goblins = [world.token("Goblin", (column, 2), actor=actor) for column in (2, 4)]
    world.token("Other", (6, 2))
    gm = await pair(await world.join("gm"), service)
    await gm.update(actor, {"name": "Hobgoblin"})
    await gm.update(actor, {"system.abilities.wis.value": 14})
    await gm.set_status(goblins[1], "blinded")
    await gm.wait_for("JSON.stringify(wire.sent).includes('blinded')")
    wiser, blinded = await changes(gm)
    assert [(each["id"], each["data"]["sheet"]["wis"]) for each in wiser] == [(goblins[0], 2), (goblins[1], 2)]
    assert [(each["id"], each["data"]["sheet"]["conditions"]) for each in blinded] == [(goblins[1], ["blinded"])]


async def test_combat_is_reported_as_it_starts_and_turns(world, service):
    first, second = world.token("First", (2, 2)), world.token("Second", (4, 2))
    gm = await pair(await world.join("gm"), service)
    await gm.create_combat({second: 5, first: 15}, start=False)
    await world.settle()  # changes that come close together are reported as one
    await gm.run("() => game.combat.startCombat()")
    await world.settle()
    await gm.next_turn()
    await world.settle()
    combats = [change["data"] for [change] in await changes(gm, "combat")]
    assert [(each["round"], each["current"]) for each in combats] == [(0, None), (1, first), (1, second)]


async def test_scenes_are_followed_while_somebody_is_on_them(world, service):
    hall, cellar, _ = world.scene("Hall"), world.scene("Cellar"), world.scene("Attic")
    rat = world.token("Rat", (2, 2), scene=cellar, stealth={"sneak": {}})
    world.user("ann")
    gm, ann = await pair(await world.join("gm"), service), await world.join("ann")
    await ann.view(cellar)
    assert (await flag(world, rat, "seenBy"))["scene"] == cellar
    await ann.view(hall)
    assert [each["scene"] for each in await until(lambda: sent(gm, "drop"))] == [cellar]
    assert [each["scene"] for each in await sent(gm, "snapshot")] == [hall, cellar]


async def test_a_large_scene_goes_in_parts_and_a_change_waits_for_the_last(world, service):
    walls = [world.wall((n / 100, 8), (n / 100, 9)) for n in range(1200)]
    gm = await pair(await world.join("gm"), service)
    await until(lambda: sent(gm, "ready"))
    await gm.run(
        """(id) => {
          wire.sent.length = 0;
          const resend = {type: "resend", scene: canvas.scene.id};
          wire.socket.dispatchEvent(new MessageEvent("message", {data: JSON.stringify(resend)}));
          Hooks.callAll("updateWall", standin.find(id), {}, {}, game.user.id);
        }""",
        walls[0],
    )
    await until(lambda: sent(gm, "change"))
    told = await gm.js("wire.sent.filter(({scene, batch}) => scene && !batch).map((m) => m.walls?.length ?? m.type)")
    assert told == ["snapshot", 500, 500, 200, "ready", "change"]


@both_versions
async def test_a_batch_is_one_unreported_update_but_a_hand_edit_is_reported(world, service):
    scene = world.scene()
    stored = {"note": {"old": 1}, "alertness": "high", "busy": True}
    one, other = world.token("One", (2, 2), stealth=stored), world.token("Other", (4, 2), stealth={"note": 1})
    gm = await pair(await world.join("gm"), service)
    edits = [{"key": "alertness", "was": None, "value": "careless"}, {"key": "busy", "was": True, "value": None}]
    writes = [
        {"token": one, "flags": {"note": {"new": 2}}, "edits": edits},
        {"token": other, "flags": {"note": None}},
        {"token": "gone", "flags": {"note": 3}},
    ]
    assert (await apply(gm, scene, 900, writes))["ok"]
    assert [await world.flags(one), await world.flags(other)] == [{"note": {"new": 2}, "alertness": "high"}, {}]
    assert len(await world.writes("Token")) == 1
    assert await gm.js("canvas.tokens.history.length") == 0

    await gm.update(other, {f"flags.{MODULE_ID}.note": 4})
    [[change]] = await until(lambda: changes(gm))
    assert change["data"]["flags"][MODULE_ID] == {"note": 4}


async def test_a_guard_whom_foundry_turns_looks_along_each_leg(world, service):
    rogue = world.token("Rogue", (2, 0), owner="ann", stealth={"sneak": {"id": "a", "result": 25}})
    guard = world.token("Guard", (2, 11), rotation=270, sight={"enabled": True, "angle": 60})
    gm = await pair(await world.join("gm"), service)
    assert (await flag(world, rogue, "seenBy"))["states"].get(guard, "unnoticed") == "unnoticed"
    await gm.move(guard, [(2, 8), (6, 8)], autoRotate=True)
    assert (await world.stored(guard))["rotation"] == 270
    await gm.wait_for_chat("Guard")


async def test_a_write_that_fails_or_is_vetoed_is_refused_and_its_requests_wait(world, service):
    scene, rat = world.scene(), world.token("Rat", (2, 2))
    world.expect_error("(?i)reject|refus")
    gm = await pair(await world.join("gm"), service)
    batch = [{"token": rat, "flags": {"note": 1}}], [{"kind": "card", "lines": [{"code": "module.on"}], "buttons": []}]
    await world.reject_writes(type="Token")
    assert not (await apply(gm, scene, 900, *batch))["ok"]
    await gm.run("() => Hooks.once('preUpdateToken', () => false)")
    assert not (await apply(gm, scene, 901, *batch))["ok"]
    assert (await apply(gm, scene, 902, *batch))["ok"]
    await gm.wait_for_chat("is on")
    assert sum("is on" in text for text in await gm.chat_texts()) == 1


async def test_requests_move_open_mark_and_whisper_to_the_right_people(world, service):
    scene, rogue, goblin = world.scene(), world.token("Rogue", (2, 2), owner="ann"), world.token("Goblin", (8, 8))
    door = world.door((4, 0), (4, 6), secret=True)
    gm, ann = await pair(await world.join("gm"), service), await world.join("ann")

    def card(word, **to):
        return {"kind": "card", "lines": [{"code": "module.failed", "args": {"message": word}}], "buttons": [], **to}

    requests = [
        {"kind": "move", "token": rogue, "to": {"x": 600, "y": 200, "elevation": 0}},
        {"kind": "door", "wall": door},
        {"kind": "status", "token": goblin, "status": "surprised"},
        *(card("nobody", token=goblin), card("secret"), card("hers", token=rogue)),
    ]
    await apply(gm, scene, 900, requests=requests)
    await ann.wait_for_chat("hers")
    assert len(await ann.chat_texts()) == 1
    assert "nobody" not in "".join(await gm.chat_texts())
    [moved], [surprised] = await changes(gm)
    assert moved["data"]["x"] == 600 and "path" not in moved
    assert surprised["data"]["sheet"]["conditions"] == ["surprised"]
    assert (await world.stored(door))["door"] == 1


async def test_a_changed_ruling_is_sent_with_fresh_snapshots(world, service):
    world.scene()
    gm = await pair(await world.join("gm"), service)
    await gm.set_setting(f"{MODULE_ID}.rulings", {"ties": "observer", "flankAngle": 900})
    await gm.wait_for("wire.sent.filter(({type}) => type === 'ready').length === 2")
    before, after = await sent(gm, "lead")
    assert (before["rules"], before["options"]["ties"], before["options"]["flankAngle"]) == ("homebrew", "hider", 120)
    assert after["options"] == {**before["options"], "ties": "observer"}
