"""Preparing at the sample table, in Chromium: tokens, lights and pictures, and how the rehearsal is kept and saved."""

import asyncio
import base64
import json
import re
import struct
import zlib

import pytest_asyncio
from playwright.async_api import expect as expect_soon

from tests.browser.harness.forking import run_command
from tests.browser.harness.waiting import until
from tests.browser.test_dashboard import LINK, PATIENCE, confirm, is_painted, on_canvas, on_page, says, shows

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
# A dark cellar, in metres. The guard is spelt as Foundry v9 stored it, and stands 45 ft west of the rogue, out of
# earshot. Version 1 of the kept file must open like this for ever, so never change the shape of `KEPT`.
CELLAR = {"name": "Cellar", "width": 1200, "height": 500, "padding": 0}
CELLAR |= {"grid": {"size": 100, "distance": 1.5, "units": "m"}, "walls": [], "regions": [], "tiles": []}
CELLAR["lights"] = [{"_id": "old", "x": 50, "y": 450, "dim": 1.5, "bright": 0, "angle": 0, "hidden": True}]
SNEAK = {"sneak": {"id": "s", "result": 13}, "initiative": {"statistic": "stealth", "total": 13}}
CELLAR["tokens"] = [
    {"_id": "guard", "name": "Guard", "x": 100, "y": 200, "disposition": -1, "vision": True, "dimSight": 3},
    {"_id": "rogue", "name": "Rogue", "x": 1000, "y": 200, "disposition": 1, "flags": {"stealth-bridge": SNEAK}},
]
KEPT = {"version": 1, "current": "cellar", "cards": []}
KEPT["scenes"] = [{"scene": {**CELLAR, "_id": "cellar"}, "original": CELLAR, "pictures": {}, "progress": "edited"}]
KEPT["scenes"][0]["scene"]["report"] = {"v": 1, "rules": "homebrew", "options": {}}
NO_STORAGE = """for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("Switched off", "SecurityError"); } });
}"""
# For another tab's changes, which would otherwise be waited for two seconds each.
LOOKS_OFTEN = "{ const repeat = setInterval; window.setInterval = (act, ms) => repeat(act, ms / 5); }"


@pytest_asyncio.fixture(loop_scope="session")
async def open_tab(browser, service):
    """Opens the link that the service last printed, in a browser whose own storage refuses."""
    kept_file(service).parent.mkdir()
    kept_file(service).write_text(json.dumps(KEPT))
    context = await browser.new_context(viewport={"width": 1280, "height": 800}, locale="en-US", color_scheme="light")
    context.set_default_timeout(PATIENCE)
    await context.add_init_script(NO_STORAGE)
    await context.add_init_script(LOOKS_OFTEN)
    errors = []
    context.on("weberror", lambda error: errors.append(str(error.error)))
    context.on("console", lambda message: "Content Security Policy" in message.text and errors.append(message.text))

    async def opened(host="127.0.0.1"):
        def links():
            return LINK.findall("\n".join(service.output))

        starts = await until(lambda: len(links()) >= sum("is starting" in line for line in service.output) and links())
        page = await context.new_page()
        await page.goto(starts[-1].replace("127.0.0.1", host))
        await says(page, "#pairs", "Rogue")
        return page

    yield opened
    await context.close()
    assert errors == []


def kept_file(service):
    return service.home / "rehearsal" / "rehearsal.json"


async def is_kept(service, text):
    await until(lambda: text in kept_file(service).read_text(encoding="utf-8"), f"{text} to be kept")


def labelled(page, label):
    return page.get_by_label(re.compile(f"^{label}")).and_(page.locator("input, select")).locator("visible=true")


async def enter(page, label, text):
    await labelled(page, label).fill(text)
    await page.keyboard.press("Enter")


async def edit(page, token):
    await page.select_option("#token", token)
    await expect_soon(page.locator("#sheet-toggle")).to_be_visible()
    if await page.locator("#sheet-toggle").get_attribute("aria-expanded") != "true":
        await page.press("#sheet-toggle", "Enter")
    await expect_soon(labelled(page, "Name")).to_have_value(await page.locator("#token :checked").inner_text())


async def add_trait(page, trait):
    await page.select_option("#trait", trait)
    await page.press("#trait-add", "Enter")


async def answer(page, choice):
    await page.locator("dialog").get_by_role("button", name=choice).click()


async def saved(page, folder):
    async with page.expect_download() as coming:
        await page.click("#save")
    download = await coming.value
    await download.save_as(folder / download.suggested_filename)
    return folder / download.suggested_filename


def png(width, height, colour_at):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = (b"\0" + b"".join(bytes(colour_at(x / width, y / height)) for x in range(width)) for y in range(height))
    head = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + head + chunk(b"IDAT", zlib.compress(b"".join(rows))) + chunk(b"IEND", b"")


def quarters(x, y):
    return BLUE if y >= 0.5 else RED if x < 0.5 else GREEN


def upload(name, content, kind="application/json"):
    return {
        "name": name,
        "mimeType": kind,
        "buffer": content if type(content) is bytes else json.dumps(content).encode(),
    }


async def dot(page, x, y):
    script = "([x, y]) => [...document.getElementById('ground').getContext('2d').getImageData(x, y, 1, 1).data]"
    return (await page.evaluate(script, await on_canvas(page, x, y)))[:3]


async def has_hues(page, hues):
    """Under the veil of light, one channel of the picture's colour still stands out. None is no picture."""

    async def hue(x, y):
        channels = await dot(page, x, y)
        return (RED, GREEN, BLUE)[channels.index(max(channels))] if max(channels) - sorted(channels)[1] > 40 else None

    async def holds():
        return {place: await hue(*place) for place in hues} == hues

    await until(holds, f"the picture's colours at {hues}")


async def test_edits_change_the_verdicts_and_the_saved_file_gives_check_the_same(open_tab, tmp_path):
    page = await open_tab()
    await shows(page, "guard rogue", "unnoticed", "no contact")
    await edit(page, "guard")
    await says(page, "#sheet-facts", "Perception 10 · Stealth +0 · medium · darkvision 10 ft")
    await enter(page, "Passive Perception", "12")
    await says(page, "#sheet-facts", "Perception 12")
    for wrong in ("1O", "100", "-1", "12.5", ""):
        await enter(page, "Passive Perception", wrong)
        await expect_soon(labelled(page, "Passive Perception")).to_have_accessible_description(re.compile("0 to 99"))
    await page.click("#sheet-toggle")  # Done
    await expect_soon(labelled(page, "Passive Perception")).to_be_focused()
    await enter(page, "Passive Perception", "12")
    await enter(page, "Stealth bonus", "−2")
    await says(page, "#sheet-facts", "Perception 12 · Stealth −2")
    await enter(page, "Name", " ")
    await says(page, "#sheet", "Enter a name")
    await enter(page, "Name", "<b>Ог</b>")
    await says(page, "#pairs", "<b>Ог</b>")

    # Darkvision that reaches brings the pair into contact, but not while the guard looks the other way.
    await enter(page, "darkvision, ft", "60")
    await shows(page, "guard rogue", "unnoticed", "13 : 12")
    await enter(page, "Facing", "270")
    await enter(page, "Field of view", "90")
    await shows(page, "guard rogue", "unnoticed", "no contact")
    await enter(page, "Facing", "90")
    await shows(page, "guard rogue", "unnoticed", "13 : 12")
    await page.get_by_role("button", name="Remove: darkvision").click()  # also the 10 ft of the token's own vision
    await expect_soon(page.locator("#sheet-facts")).to_have_text("Perception 12 · Stealth −2 · medium")
    await add_trait(page, "feature sentinel-shield")
    await says(page, "#sheet-facts", "Sentinel Shield")
    await page.get_by_role("button", name="Remove: Sentinel Shield").click()
    await labelled(page, "Size").select_option("large")
    await expect_soon(page.locator("#sheet-facts")).to_have_text("Perception 12 · Stealth −2 · large")
    await is_painted(page, "map", 2.5, 3.5, "hostile")
    await enter(page, "Torch: dim", "10")
    await is_painted(page, "ground", 3.6, 3.4, "dim")

    await page.mouse.click(*await on_page(page, 0.5, 4.5))
    await expect_soon(labelled(page, "Dim to")).to_have_value("5")
    await expect_soon(labelled(page, "Lit")).not_to_be_checked()
    await confirm(page, "#lamp-remove")
    await page.select_option("#creature", "light")
    await page.click("#add")  # a torch in the middle: bright for 4 spaces, and dim for 8
    await is_painted(page, "ground", 9.6, 2.4, "bright")
    await shows(page, "guard rogue", "unnoticed", "13 : 12")
    await enter(page, "Bright to", "7,5")
    await is_painted(page, "ground", 7.7, 2.4, "dim")
    await page.mouse.move(*await on_page(page, 6, 2.5))
    await page.mouse.down()
    await page.mouse.move(*await on_page(page, 7, 2.5), steps=2)
    await page.mouse.up()
    await is_painted(page, "ground", 8.3, 2.4, "bright")
    await page.press("#map", "ArrowLeft")
    await is_painted(page, "ground", 8.4, 2.4, "dim")
    await labelled(page, "Lit").uncheck()
    await shows(page, "guard rogue", "unnoticed", "no contact")
    await labelled(page, "Lit").check()

    async def check_agrees(state, stealth, perception):
        await shows(page, "guard rogue", state, f"{stealth} : {perception}")
        file = await saved(page, tmp_path)
        status, output, errors = await asyncio.to_thread(run_command, ["check", str(file), "--json"], {}, tmp_path)
        report = json.loads(output)
        pair = next(each for each in report["pairs"] if each["target"] == "rogue")
        assert (status, errors, report["scene"]["lights"]) == (0, "", 1)
        assert (pair["state"], pair["stealth"], pair["perception"]) == (state, stealth, perception)
        return file

    await check_agrees("unnoticed", 13, 12)
    await page.select_option("#rules", "dnd5e-2014")  # dim light gives disadvantage
    await check_agrees("unnoticed", 13, 7)
    await page.select_option("#rules", "pf2e")
    await shows(page, "guard rogue", "unnoticed", "13 : 10")
    await edit(page, "guard")
    await enter(page, "Perception DC", "14")
    file = await check_agrees("unnoticed", 13, 14)  # the roll has beaten the old DC, and the file must remember that

    await page.select_option("#rules", "homebrew")
    await shows(page, "guard rogue", "unnoticed", "13 : 12")
    await page.set_input_files("#file", file)
    await answer(page, "Replace")
    await expect_soon(page.locator("#rules")).to_have_value("pf2e")
    await shows(page, "guard rogue", "unnoticed", "13 : 14")
    await edit(page, "guard")
    await labelled(page, "Side").select_option("friendly")
    await labelled(page, "On the table").uncheck()
    await says(page, "#token-facts", re.compile("friendly.*off the table"))

    # A report's rulings hold here too, and go into the saved file. By these, the guard hears the rogue.
    report = {"v": 1, "rules": "homebrew", "options": {"hearingRange": 60}}
    await page.set_input_files("#file", upload("report.json", CELLAR | {"report": report}))
    await answer(page, "Replace")
    await shows(page, "guard rogue", "unnoticed", "13 : 10")
    assert json.loads((await saved(page, tmp_path)).read_bytes())["report"] == report


async def test_it_outlasts_a_reload_a_restart_and_a_second_tab(open_tab, service):
    first = await open_tab()
    await edit(first, "guard")
    await enter(first, "Name", "Anna")
    await is_kept(service, "Anna")
    await first.reload()
    await says(first, "#pairs", "Anna")
    for button in ("#reset", "#remove"):
        await edit(first, "guard")
        await first.press(button, "Enter")
        await expect_soon(first.get_by_role("button", name="Cancel")).to_be_focused()
        await first.keyboard.press("Escape")
        await expect_soon(first.locator(button)).to_be_focused()

    # What is changed while the service is away waits in its tab, which does not close without asking.
    await service.kill()
    await enter(first, "Name", "Boris")
    await says(first, "#keeping", "not kept yet")
    await first.select_option("#token", "rogue")
    await expect_soon(first.locator("#sheet-facts")).to_be_empty()  # rather than the guard's numbers
    async with first.expect_event("dialog") as asking:
        await first.close(run_before_unload=True)
    await (await asking.value).dismiss()
    await service.start()
    second = await open_tab("localhost")
    await says(second, "#pairs", "Anna")
    await edit(second, "rogue")
    await enter(second, "Stealth bonus", "7")
    await is_kept(service, '"stealth":7')

    # Signed in again, the first tab finds that the second has moved on.
    await first.context.request.get(LINK.findall("\n".join(service.output))[-1])
    await says(first, "#keeping", "another tab")
    assert "Boris" not in kept_file(service).read_text(encoding="utf-8")
    await first.get_by_role("button", name="Keep this one").click()
    await says(second, "#pairs", "Boris")
    await expect_soon(first.locator("#kept")).to_be_visible()

    # Nothing is written over a file that cannot be read, and the tab's changes wait.
    kept_file(service).write_text("{")
    await enter(first, "Name", "Clara")
    await says(first, "#keeping", "is damaged")
    kept_file(service).write_text(json.dumps(KEPT))
    await first.get_by_role("button", name="Take the other tab's").click()
    await says(first, "#pairs", "Guard")
    await expect_soon(first.locator("#keeping")).to_be_hidden()


async def test_a_picture_lies_where_its_map_does_and_is_kept_and_saved_with_it(open_tab, service, tmp_path):
    page = await open_tab()
    picture = png(80, 60, quarters)
    # The origin is at 2, 1. So the wall stands where the picture's red meets its green.
    hall = {"format": 0.3, "resolution": {"map_origin": {"x": 2, "y": 1}, "map_size": {"x": 8, "y": 6}}}
    hall |= {"line_of_sight": [[{"x": 6, "y": 1}, {"x": 6, "y": 2}]], "image": base64.encodebytes(picture).decode()}
    await page.set_input_files("#file", upload("hall.dd2vtt", hall))
    await answer(page, "Cancel")
    await expect_soon(page.locator("#scene option")).to_have_text(["Cellar"])
    await page.set_input_files("#file", upload("hall.dd2vtt", hall))
    await answer(page, "Open beside")
    await expect_soon(page.locator("#scene option")).to_have_text(["hall", "Cellar"])
    in_the_hall = {(0.2, 0.2): RED, (3.8, 0.5): RED, (4.2, 0.5): GREEN, (7.8, 2.8): GREEN, (7.8, 3.2): BLUE}
    await has_hues(page, in_the_hall)
    await is_painted(page, "ground", 4, 0.5, "wall")

    async def grows_darker_with(ambient):
        before = sum(await dot(page, 1.5, 1.5))

        async def is_darker():
            return sum(await dot(page, 1.5, 1.5)) < before - 50

        await page.select_option("#ambient", ambient)
        await until(is_darker, f"{ambient} to show over the picture")

    await grows_darker_with("dim")
    await grows_darker_with("dark")
    await confirm(page, "#reset")
    await has_hues(page, in_the_hall)

    # The padding is 2 spaces each way, and the picture is shifted by 30 pixels to the left and 50 down.
    yard = {"name": "Yard", "width": 800, "height": 600, "padding": 0.25, "tokenVision": False, "walls": []}
    yard["background"] = {"offsetX": 30, "offsetY": -50}
    await page.set_input_files("#file", [upload("yard.png", picture, "image/png"), upload("yard.json", yard)])
    await answer(page, "Replace")
    in_the_yard = {(1.6, 2.7): None, (1.8, 2.4): None, (1.8, 2.7): RED, (5.8, 5.4): GREEN, (9.6, 8.4): BLUE}
    in_the_yard[9.8, 8.4] = None
    await has_hues(page, in_the_yard)

    for name, content, problem in (
        ("notes.png", b"no picture", "notes.png is no image"),
        ("cut.png", picture[:40], "cut.png is no image"),
        ("wide.png", png(20_001, 1, quarters), "wide.png is too large"),
    ):
        await page.set_input_files("#picture-file", upload(name, content, "image/png"))
        await expect_soon(page.locator("#picture")).to_have_accessible_description(re.compile(problem))
    await page.set_input_files("#picture-file", upload("other.png", png(4200, 2, quarters), "image/png"))
    await answer(page, "Cancel")
    await is_kept(service, "Yard")
    await page.reload()
    await has_hues(page, in_the_yard)

    file = await saved(page, tmp_path)
    assert file.name == "Yard (rehearsal).json"
    await page.set_input_files("#picture-file", upload("other.png", png(4200, 2, lambda *_: GREEN), "image/png"))
    await answer(page, "Replace")
    await says(page, "#file-note", "stretched")
    await has_hues(page, {(1.8, 2.7): GREEN})
    await confirm(page, "#picture-remove")
    await has_hues(page, {(1.8, 2.7): None})
    await until(lambda: not list(kept_file(service).parent.glob("*.picture")), "the pictures' files to go")
    await page.set_input_files("#file", file)
    await answer(page, "Open beside")
    await says(page, "#scene", "Yard 2")
    await has_hues(page, in_the_yard)

    await page.set_input_files("#file", upload("torn.dd2vtt", hall | {"image": "not base64!"}))
    await answer(page, "Open beside")
    await says(page, "#file-note", "The picture in torn.dd2vtt is no image")
    await page.set_input_files("#file", upload("yard.json", yard | {"img": "maps/Back%20yard+100%.webp"}))
    await answer(page, "Open beside")
    await says(page, "#file-note", "Drop Back yard+100%.webp on the map")
