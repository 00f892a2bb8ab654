"""The GM's window on first load, and what `/stealth status` says of other modules."""

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from tests.browser.harness import MODULE_ID, inline_module, until
from tests.browser.linking import reach

FIRST_LOAD = {f"{MODULE_ID}.setupDismissed": False}
WINDOW = "#stealth-bridge-setup"


async def found(page, what):
    await page.raw.locator(f"{WINDOW} [data-found='{what}']").wait_for()


async def shows(page, text):
    await page.raw.locator(WINDOW).get_by_text(text).wait_for()


async def paste(page, text):
    await page.raw.fill(f"{WINDOW} input", text)
    await page.raw.press(f"{WINDOW} input", "Enter")


async def is_open(page):
    return await page.raw.locator(WINDOW).count() > 0


async def test_a_gm_goes_from_a_stopped_service_to_done_in_one_window_that_no_player_sees(world, service):
    world.user("ann")
    await service.kill()
    gm, ann = await world.join("gm", settings=FIRST_LOAD), await world.join("ann", settings=FIRST_LOAD)
    await found(gm, "stopped")
    await gm.raw.fill(f"{WINDOW} input", "half")
    await service.start()
    await found(gm, "running")
    assert await gm.raw.input_value(f"{WINDOW} input") == "half"
    await paste(gm, "<b>nonsense</b>")
    await shows(gm, "not a pairing code")
    await paste(gm, "aaa aa1")
    await shows(gm, "wrong, spent or expired")
    await service.next_code()
    await paste(gm, next(line for line in reversed(service.output) if "/stealth pair" in line))
    await shows(gm, "/stealth hide")
    await reach(gm, "leading")

    await gm.reload()
    await reach(gm, "leading")
    await ann.chat("/stealth setup")
    await until(ann.notifications)
    assert [await is_open(gm), await is_open(ann)] == [False, False]
    await gm.raw.click("#stealth-bridge-indicator button")
    await gm.raw.locator(WINDOW).get_by_role("button", name="Done").click()
    await gm.raw.locator(WINDOW).wait_for(state="detached")


@pytest.mark.parametrize("link", ["login"])
async def test_the_window_offers_the_login_link_and_takes_its_line(make_world, service):
    world = make_world(prefix="vtt", generation=14)
    gm = await world.join("gm", settings=FIRST_LOAD)
    await gm.raw.click(f"{WINDOW} summary")
    await shows(gm, f"stealth-bridge connect {world.url} --user Stealth")
    await paste(gm, "ABC-DEF user:NobodyAtAll00000")
    await shows(gm, "no such account")
    await paste(gm, await service.next_code())
    await shows(gm, "/stealth hide")
    await service.kill()
    await found(gm, "signedOut")


async def test_a_window_that_was_closed_stays_closed_and_names_another_program_on_the_port(world):
    world.expect_error("CORS policy|ERR_FAILED|404")
    gm = await world.join("gm", language="ru", settings=FIRST_LOAD)
    await found(gm, "stopped")
    assert "STEALTH." not in await gm.raw.text_content(WINDOW)
    await gm.raw.click(f"{WINDOW} header [data-action='close']")
    await gm.raw.locator(WINDOW).wait_for(state="detached")
    await gm.reload()
    assert not await is_open(gm)
    async with TestServer(web.Application()) as stranger:
        await gm.set_setting(f"{MODULE_ID}.serviceUrl", f"127.0.0.1:{stranger.port}")
        await gm.chat("/stealth setup")
        await found(gm, "stranger")


async def test_silence_is_explained_by_where_the_page_is_and_which_browser_shows_it(world):
    local, secure, plain = "ws://127.0.0.1:1/link", "https://foundry.example/game", "http://192.0.2.1:30000/game"
    cases = [
        ("stopped", {"page": "http://localhost:30000/game", "permission": "denied"}),
        ("stopped", {"page": "http://localhost:30000/game", "browser": "safari"}),
        ("stopped", {"page": secure, "permission": "granted"}),
        ("denied", {"page": secure, "permission": "denied"}),
        ("unsure", {"page": secure, "permission": "prompt"}),
        ("unsure", {"page": secure}),
        ("safari", {"page": secure, "browser": "safari"}),
        ("shields", {"page": secure, "browser": "brave", "permission": "granted"}),
        ("insecure", {"page": plain, "permission": "denied"}),
        ("insecure", {"page": "http://127.0.0.1.example/game"}),
        ("mixed", {"page": secure, "service": "ws://192.0.2.1:1/link"}),
        ("unsure", {"page": secure, "service": "wss://foundry.example/stealth/link", "browser": "safari"}),
    ]
    script = """async (cases) => {
      const {explainSilence} = await import(new URL("modules/stealth-bridge/scripts/ui/setup/diagnosis.mjs", location));
      return cases.map(explainSilence).map((each) => game.i18n.has(`STEALTH.setup.found.${each}`) && each);
    }"""
    gm = await world.join("gm")
    assert await gm.js(script, [{"service": local, **facts} for _, facts in cases]) == [name for name, _ in cases]


async def test_status_names_a_stealth_module_that_is_on_and_no_other(world, tmp_path):
    world.modules = [*world.modules, inline_module(tmp_path, "", id="stealthy", title="Stealthy <i>5</i>")]
    gm = await world.join("gm")
    await gm.chat("/stealth status")
    await gm.wait_for_chat("The module Stealthy <i>5</i> also decides")
    await gm.run("() => game.modules.get('stealthy').active = false")
    await gm.chat("/stealth status")
    await gm.wait_for("game.messages.size === 2")
    await world.settle()
    assert [text.count("also decides") for text in await gm.chat_texts()] == [1, 0]
