"""Cards: who reads them, in what words, and what their buttons may do."""

from tests.browser.harness import MODULE_ID
from tests.browser.linking import flag, noticed

POST = """async (names, card) => {
  const {whisperTo} = await import(foundry.utils.getRoute("modules/stealth-bridge/scripts/core/cards.mjs"));
  await whisperTo(names.map((name) => game.users.getName(name).id), card);
}"""


def line(code, **args):
    return {"code": f"module.{code}", "args": args}


def button(action, token):
    return {"label": line("save"), "action": action, "tokens": [token], "args": {}}


async def test_each_reader_gets_a_card_in_their_language_and_names_stay_text(world):
    world.user("ann")
    gm, ann = await world.join("gm"), await world.join("ann", language="ru")
    name = "<img src=x> {total} [[/r 1d6]] @UUID[Actor.a]"
    table = [[line("check.stealth")], [[name, line("everyone")]]]
    await gm.run(POST, ["ann"], {"lines": [line("offline.rolled", name=name, total=7)], "table": table})
    await gm.wait_for_chat(f"{name} rolled 7.")
    await ann.wait_for_chat(f"{name}: результат 7.")
    assert await ann.texts(".stealth-bridge-card td") == [f"{name}, всех"]
    content = await gm.js("game.messages.contents[0].content")
    assert "rolled 7" in content
    assert not [markup for markup in ("<img", "[[", "@UUID[") if markup in content]


async def test_a_card_for_nobody_is_not_posted(world):
    gm = await world.join("gm")
    await gm.run(POST, [], {"lines": [line("on")]})
    assert await world.writes("ChatMessage") == []


async def test_a_button_acts_once_on_the_cards_scene_and_stays_used(world):
    world.scene()
    world.user("ann")
    cellar = world.scene("Cellar")
    rat = world.token("Rat", (2, 2))
    gm, ann = await world.join("gm"), await world.join("ann")
    await gm.run(POST, ["gm"], {"scene": cellar, "lines": [line("on")], "buttons": [button("busy", rat)]})
    await gm.click_card("Save")
    assert await flag(world, rat, "busy") is True
    await gm.wait_for("game.messages.contents[0].flags['stealth-bridge'].used")
    await gm.reload()
    assert await gm.raw.locator(".stealth-bridge-card button").is_disabled()
    assert await ann.chat_texts() == []


async def test_a_button_whose_token_is_gone_says_so_and_is_not_used_up(world):
    rat = world.token("Rat", (2, 2))
    gm = await world.join("gm")
    await gm.run(POST, ["gm"], {"lines": [], "buttons": [button("busy", rat)]})
    await gm.delete(rat)
    await gm.click_card("Save")
    await noticed(gm, "no longer exists")
    assert await gm.raw.locator(".stealth-bridge-card button").is_enabled()


async def test_a_players_card_offers_the_gm_no_button(world):
    world.user("ann")
    goblin = world.token("Goblin", (8, 2), stealth={"sneak": {}})
    gm, ann = await world.join("gm"), await world.join("ann")
    await ann.run(POST, ["gm"], {"lines": [line("on")], "buttons": [button("reveal", goblin)]})
    await gm.wait_for_chat("is on")
    assert await gm.texts(".chat-log .message-content button") == []


async def test_the_rulings_window_stores_what_was_chosen(world):
    gm = await world.join("gm")
    await gm.run("() => new (game.settings.menus.get('stealth-bridge.rulingsMenu').type)().render({force: true})")
    await gm.raw.get_by_label("Hearing range").fill("45")
    await gm.raw.get_by_label("Ties go to").select_option("observer")
    await gm.raw.locator("#stealth-bridge-rulings button[type=submit]").dispatch_event("click")
    await gm.wait_for(f"game.settings.get('{MODULE_ID}', 'rulings').ties")
    stored = await gm.js(f"game.settings.get('{MODULE_ID}', 'rulings')")
    assert (stored["hearingRange"], stored["ties"], stored["coverAtInitiative"]) == (45, "observer", False)
