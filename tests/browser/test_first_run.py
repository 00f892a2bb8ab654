"""The first run's page in Chromium, beside the stand-in; and modules and services of different versions."""

import io
import re
import shutil
import subprocess
import zipfile
from contextlib import AsyncExitStack

import pytest
import pytest_asyncio
from playwright.async_api import expect

from bridge import VERSION
from bridge.front import opening
from bridge.net.address import Address
from bridge.server import running
from tests.browser.harness import MODULE_ID, until
from tests.browser.harness.server import ROOT
from tests.browser.harness.service import PASSWORD
from tests.browser.linking import TAP, flag, inject, noticed, pair, reach

expect.set_options(timeout=60_000)


@pytest_asyncio.fixture(loop_scope="session")
async def page(browser):
    context = await browser.new_context(locale="en-US", permissions=["clipboard-read", "clipboard-write"])
    page, errors = await context.new_page(), []
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("console", lambda message: "Content Security Policy" in message.text and errors.append(message.text))
    yield page
    await context.close()
    assert errors == []


@pytest.fixture
def released_module(tmp_path):
    command = ["git", "archive", "--format=zip", "097a232:foundry-module"]
    if not shutil.which("git") or (archive := subprocess.run(command, cwd=ROOT, capture_output=True)).returncode:
        pytest.skip("this copy lacks the release's commit")
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(tmp_path)
    return tmp_path


async def has_ticked(page, *steps):
    async def is_so():
        return await page.eval_on_selector_all("li.done", "(all) => all.map((each) => each.id)") == list(steps)

    await until(is_so, f"the ticks {steps}")
    assert not re.search(r"first-run\.|\{\w+\}", await page.inner_text("body"))


async def test_a_gm_goes_from_a_compiling_kernel_to_a_linked_world_and_next_time_to_the_map(
    page, world, tmp_path, monkeypatch
):
    monkeypatch.setattr("bridge.installing.usual_places", list)
    foundry, home = tmp_path / "<b>Мои игры", tmp_path / "home"
    (foundry / "Data" / "worlds").mkdir(parents=True)
    world.user("Stealth", password=PASSWORD)
    world.expect_error("status of 503")
    async with AsyncExitStack() as stack:
        front = await stack.enter_async_context(opening(home, 0, Address()))
        await page.goto(f"{front.landing_url}?key={front.sign_in.key}")
        front.guide.compiled = 0.4
        await expect(page.locator("#percent")).to_have_text("40%")
        await has_ticked(page)
        await expect(page.locator("#map")).to_be_disabled()
        await expect(page.locator("#map-wait")).to_be_visible()
        (tmp_path / "empty").mkdir()
        await page.fill("#folder", str(tmp_path / "empty"))
        await page.keyboard.press("Enter")
        await expect(page.locator("#install")).to_have_text("Install there all the same")
        await page.fill("#folder", str(tmp_path))
        await expect(page.locator("#install")).to_have_text("Install the module")
        await page.keyboard.press("Enter")
        await expect(page.locator("#install-problem")).to_contain_text("User Data Path")
        await page.fill("#folder", str(foundry))
        await page.keyboard.press("Enter")
        await has_ticked(page, "module")
        await expect(page.locator("#module-status")).to_contain_text(f"installed in {foundry}")
        await expect(page.locator("#code")).to_be_hidden()
        gm = await world.join("gm", settings={f"{MODULE_ID}.serviceUrl": f"127.0.0.1:{front.port.number}"})
        await gm.chat("/stealth setup")
        await gm.raw.locator("[data-found='starting']").wait_for()

        await stack.enter_async_context(running(front, print))
        await has_ticked(page, "start", "module")
        await page.click("#copy")
        await expect(page.locator("#copied")).to_have_text("Copied.")
        await gm.chat(await page.evaluate("navigator.clipboard.readText()"))
        await has_ticked(page, "start", "module", "pair", "play")

        await page.check("#hosted")
        await page.click("summary")
        await page.fill("#url", world.url)
        await page.fill("#password", "wrong")
        await page.keyboard.press("Enter")
        await expect(page.locator("#login-problem")).to_contain_text("is wrong")
        await page.fill("#password", PASSWORD)
        await page.keyboard.press("Enter")
        await expect(page.locator("#code")).to_contain_text(f"user:{world.users['Stealth']}")
        assert await page.input_value("#password") == ""
        await page.click("#sign-out")
        await expect(page.locator("#code")).to_contain_text("ws://")
        await page.check("#local")

        await page.goto(front.landing_url)
        await expect(page.locator("#first-run")).to_have_text("Set-up")  # on the map
        await page.click("#first-run")
        await has_ticked(page, "start", "module", "pair", "play")
        (foundry / "Data" / "modules" / MODULE_ID / "module.json").write_text('{"version": "0.1.0"}')
        await page.click("#map")
        await expect(page.locator("#first-run")).to_contain_text("Update the module")
        await page.goto(front.landing_url)
        await page.select_option("#language", "ru")
        await has_ticked(page, "start", "pair", "play")
        await page.get_by_role("button", name="Обновить модуль").click()
        await has_ticked(page, "start", "module", "pair", "play")
    await expect(page.locator("#trouble")).to_contain_text("Служба не отвечает")


async def test_the_released_module_hides_a_goblin_and_words_all_that_it_is_told(make_world, service, released_module):
    world = make_world(modules=[released_module])
    world.scene(light="bright")
    world.token("Ranger", (2, 2), owner="ann")
    goblin = world.token("Goblin", (4, 2), stealth={"sneak": {"id": "first", "result": 1}})
    gm = await pair(await world.join("gm"), service)
    assert list((await flag(world, goblin, "seenBy"))["states"].values()) == ["observed"]
    await gm.wait_for_chat(f"The installed module is version 0.1.0, and the service is {VERSION}.")
    # Patrols are newer than this module, and so is the phrase of their answer.
    await gm.run("() => wire.rewrite = (sent) => sent.type === 'command' ? {...sent, action: 'patrol'} : sent")
    await gm.select(goblin)
    await gm.chat("/stealth why")
    assert re.search("[а-я]", await gm.wait_for_chat("patrol"))
    assert "STEALTH." not in " ".join(await gm.chat_texts())


async def test_the_module_refuses_the_released_service_says_why_and_links_once_that_is_replaced(world, service):
    gm = await world.join("gm")
    await gm.run(TAP)
    await gm.chat(f"/stealth pair {await service.next_code()}")
    await reach(gm, "leading")
    await inject(gm, {"type": "welcome", "protocol": 1, "version": "0.1.0"})
    await noticed(gm, f"version 0.1.0, too old for this module ({VERSION})")
    await noticed(gm, "The stealth service is back.")
