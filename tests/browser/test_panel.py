"""The GM's panel and the checklist, with the real service. tests/rules/test_overview.py has the numbers."""

import json

from playwright.async_api import expect

from tests.browser.harness import MODULE_ID, dnd5e, until
from tests.browser.linking import flag, pair, perform, sent

PANEL, SETUP = "#stealth-bridge-panel", "#stealth-bridge-setup"
TOOL = f"[data-tool='{MODULE_ID}-panel']"
MARKUP = "<img src=x> {by}"
FOCUS = "document.activeElement.textContent"
PATIENTLY = {"timeout": 30_000}


def sneaking(result):
    return {"sneak": {"id": "first", "result": result}}


async def open_panel(page):
    await page.raw.click(TOOL)
    return page.raw.locator(PANEL)


async def shows(locator, text):
    await expect(locator).to_contain_text(text, **PATIENTLY)


def button(locator, name):
    return locator.get_by_role("button", name=name, exact=True)


def entry(panel, section, token):
    return panel.locator(f"[data-key='{section}'] li[data-key='{token}']")


async def becomes(world, token, key, expected):
    async def matches():
        return (await world.flags(token)).get(key) == expected

    await until(matches, f"{key} to be {expected}")


async def questions(page):
    return sum(command["action"] == "overview" for command in await sent(page, "command"))


async def test_the_panel_follows_play_and_each_thing_takes_one_click(world, service):
    world.scene(light="dark")
    rogue = world.token("Rogue", (1, 2), owner="ann", stealth=sneaking(11))
    guard = world.token(MARKUP, (12, 2), system=dnd5e(perception=1))
    rounds = {"patrol": {"points": [{"x": 1800, "y": 900}, {"x": 1800, "y": 100}]}}
    cook = world.token("Cook", (18, 9), stealth=rounds)
    gm = await pair(await world.join("gm"), service)
    await flag(world, rogue, "seenBy")
    assert await questions(gm) == 0
    panel = await open_panel(gm)
    sneak, tools = entry(panel, "sneaks", rogue), panel.locator(".stealth-bridge-tools")
    await shows(sneak, "No enemy’s senses reach it")
    await shows(panel, "Nothing awaits you")

    await gm.move(guard, [(6, 2)])
    await shows(sneak, f"Found by {MARKUP} (wins by 1)")
    await shows(panel, "high alertness: 1 · low: 1")
    await button(sneak, "Why?").first.click()
    await shows(sneak, "passive Perception 12 (high alertness 12)")
    await button(sneak, "Undo").dblclick()
    await shows(sneak, "No enemy’s senses reach it")  # The guard is moved back, too.
    assert [command["action"] for command in await sent(gm, "command")].count("undo") == 1

    await gm.move(guard, [(6, 2)])
    pin = button(sneak.locator(f"tr[data-key='{guard}']"), "Observed")
    await pin.press("Space")
    await shows(sneak, "pinned by the GM")
    assert (await world.flags(rogue))["pins"] == {guard: "observed"}
    await expect(pin).to_have_attribute("aria-pressed", "true")
    await gm.raw.keyboard.press("Space")
    await becomes(world, rogue, "pins", None)

    await button(entry(panel, "npcs", cook), "Careless").click()
    await becomes(world, cook, "alertness", "careless")
    await button(entry(panel, "npcs", cook), "Cook").click()
    await button(tools, "Alarm").click()
    await becomes(world, cook, "alertness", "high")
    await button(tools, "Stand down").click()
    await shows(panel, "NPCs: 2 · low: 2")
    await button(tools, "Walk patrols").click()
    await gm.wait_for("(id) => standin.find(id)._source.y === 300", cook)

    await button(tools, "Noise").click()
    await gm.click((19, 2))
    await gm.answer_dialog("speech")
    await shows(panel, "A noise that carries 30 ft. Heard by: Cook.")
    await perform(gm, "object", [rogue])
    await shows(panel, "Awaiting you: 2")
    await button(panel.locator("li", has_text="A noise"), "Put aside").click()
    await gm.queue_dice(19)
    await button(panel, "Roll Stealth for Rogue").click()
    await shows(sneak, "Stealth 19")
    await shows(panel, "Nothing awaits you")
    assert await panel.locator("img").count() == 0

    await gm.raw.keyboard.press("Escape")  # The button that had the focus is gone, and the panel has kept it.
    await panel.wait_for(state="detached")
    await gm.raw.clock.install()
    asked = await questions(gm)
    await gm.update(guard, {"name": "Guard"})
    await gm.raw.clock.run_for(4000)
    await perform(gm, "why", [rogue])
    assert await questions(gm) == asked


async def test_a_second_gm_has_it_a_player_does_not_and_without_the_service_the_flags_stand(make_world, service):
    world = make_world(generation=14)
    world.setting(f"{MODULE_ID}.rules", "dnd5e-2014")
    world.user("deputy", role=3)
    world.scene(light="dark")
    rogue = world.token("Rogue", (1, 2), owner="ann", stealth=sneaking(11))
    guard = world.token("Guard", (6, 2), system=dnd5e(wis=16, perception=1))
    gm = await pair(await world.join("gm"), service)
    deputy, ann = await world.join("deputy", language="ru"), await world.join("ann")
    await ann.run("() => { globalThis.heard = []; game.socket.onAny((...all) => heard.push(all)); }")
    panel = await open_panel(deputy)
    await shows(panel, "Скрытность 11, Восприятие 15")
    assert "STEALTH." not in await panel.inner_html()
    assert await entry(panel, "npcs", guard).locator("[aria-pressed]").all_inner_texts() == ["Занят"]

    await button(panel, "Чек-лист").click()
    await shows(deputy.raw.locator(SETUP), "Спрятать: Guard")
    await deputy.raw.click(f"{SETUP} header [data-action='close']")

    await ann.chat("/stealth panel")
    await until(ann.notifications)
    assert [await perform(ann, action, [rogue]) for action in ("overview", "checklist")] == [False, False]
    assert await ann.raw.locator(f"{TOOL}, {PANEL}").count() == 0
    assert "panel." not in json.dumps(await ann.js("heard"))

    await service.kill()
    await shows(panel, "Нет связи со службой")
    await shows(panel, "Нашли: Guard.")
    assert "Восприятие" not in await panel.inner_text()
    await button(panel, "Незамеченный").click()
    await shows(panel, "Не нашли.")
    await service.start()
    await shows(panel, "закреплено мастером")
    assert "Нет связи" not in await panel.inner_text()
    await gm.set_setting(f"{MODULE_ID}.enabled", False)
    await shows(panel, "Stealth Bridge выключен")


async def test_with_a_hundred_tokens_a_burst_is_one_question_and_the_focus_and_scroll_stay(world, service):
    world.scene(light="dark", size=(40, 12))
    world.token("Ann", (0, 0), owner="ann", system=dnd5e(wis=20))
    actor = world.actor("Goblin")
    goblins = [
        world.token(
            f"Goblin {n}", (2 + n // 3, n % 3), actor=actor, stealth=sneaking(3 if n == 1 else 20) if n < 40 else {}
        )
        for n in range(99)
    ]
    gm = await pair(await world.join("gm"), service)
    await gm.raw.set_viewport_size({"width": 768, "height": 720})
    panel = await open_panel(gm)
    await shows(entry(panel, "sneaks", goblins[1]), "Found by Ann (wins by 12)")
    await shows(panel, "Sneaking: 40 · found: 1")
    lists = panel.locator(".stealth-bridge-lists")
    assert await lists.evaluate("(each) => each.scrollWidth <= each.clientWidth")
    assert [await lists.locator(part).count() for part in ("table", "[data-key='npcs'] li")] == [0, 12]

    await entry(panel, "sneaks", goblins[30]).get_by_role("button", name="Goblin 30", exact=True).focus()
    scrolled = await lists.evaluate("(each) => each.scrollTop")
    await gm.raw.clock.install()
    await gm.raw.clock.pause_at(await gm.js("Date.now() / 1000 + 2"))
    await perform(gm, "status", [])
    asked = await questions(gm)
    for goblin in goblins[90:]:
        await gm.update(goblin, {f"flags.{MODULE_ID}.busy": True})
    await gm.raw.clock.resume()
    await shows(panel, "busy: 9")
    assert await questions(gm) <= asked + 2  # and one whose answer was on its way
    assert scrolled > 0
    assert (await gm.js(FOCUS), await lists.evaluate("(each) => each.scrollTop")) == ("Goblin 30", scrolled)

    await button(panel, "Only the found").click()
    await expect(panel.locator(".stealth-bridge-sneak")).to_have_count(1)
    await panel.get_by_role("searchbox").fill("BUSY")
    await expect(panel.locator("[data-key='npcs'] li")).to_have_count(9)


async def test_the_checklist_takes_a_new_gm_from_every_usual_mistake_to_a_hidden_goblin(world, service):
    world.expect_error("Cannot destructure")
    world.scene(light="dark", tokenVision=False)
    world.wall((5, 0), (5, 12))
    ann = world.token("Ann", (2, 2), owner="ann", sight={"enabled": False})
    goblin = world.token("Goblin", (8, 2), disposition=1)
    gm = await pair(await world.join("gm"), service)
    await gm.chat("/stealth setup")
    setup = gm.raw.locator(SETUP)
    await button(setup, "Switch Token Vision on").click()
    await button(setup, "Switch the global light on").click()
    await button(setup, "Switch their vision on").click()
    await shows(setup, "Everyone is on one side")
    await button(setup, "Settings of Goblin").click()
    await gm.wait_for("(id) => standin.find(id).sheet.rendered", goblin)
    await gm.run("(id) => standin.find(id).sheet.close()", goblin)

    await gm.run("(id) => Object.defineProperty(standin.find(id), 'actor', {value: {}, configurable: true})", goblin)
    await gm.update(goblin, {"disposition": -1})
    await shows(setup, "No numbers could be read for Goblin")
    await gm.run("(id) => delete standin.find(id).actor", goblin)
    await gm.update(goblin, {"name": "Snik"})

    await button(setup, "Hide Snik").click()
    await shows(setup, "No character has found Snik")
    await expect(setup.get_by_role("img", name="Done")).to_have_count(6)
    await gm.update(goblin, {f"flags.{MODULE_ID}.pins": {ann: "observed"}})
    await shows(setup, "a character has now found it")
    await button(setup, "Open the GM’s panel").click()
    await shows(gm.raw.locator(PANEL), "Sneaking: 1 · found: 1")
    await gm.update(goblin, {"actorId": "DeletedActor0000"})
    await shows(setup, "No numbers could be read for Snik")


async def test_it_settles_pathfinders_contact_and_tells_of_an_old_or_a_silent_service(make_world, service):
    world = make_world(system="pf2e")
    world.scene(light="dim")
    rogue = world.token("Rogue", (2, 2), owner="ann", stealth={"sneak": {"id": "first"}})
    world.token("Goblin", (6, 2))
    gm = await pair(await world.join("gm"), service)
    panel = await open_panel(gm)
    await shows(panel, "Rogue is within the senses of Goblin")
    await shows(entry(panel, "sneaks", rogue), "nothing is compared until initiative is rolled")
    await panel.locator("[data-key='awaiting'] li button").nth(2).click()
    await shows(panel, "Nothing awaits you")

    await gm.run("() => wire.rewrite = (it) => it.action === 'overview' ? {...it, action: 'unheard-of'} : it")
    await gm.update(rogue, {"name": "Thief"})
    await shows(panel, "older than this module")
    await gm.run("() => wire.isStalled = true")
    await gm.update(rogue, {"name": "Burglar"})
    await shows(panel, "slow to answer")
    await shows(entry(panel, "sneaks", rogue), "Burglar")
