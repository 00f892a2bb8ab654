"""The dashboard in Chromium, against the service as a process of its own."""

import json
import re
import shutil
from math import sqrt
from pathlib import Path

import pytest
import pytest_asyncio
from playwright.async_api import expect as expect_soon

from bridge.net.client import TableClient, linked
from tests.browser.harness import Service
from tests.browser.harness.waiting import until

SCENES = Path(__file__).parents[3] / "shared" / "scenes"
LINK = re.compile(r"http://127\.0\.0\.1:\d+/\?key=\w+")
PATIENCE = 60_000
expect_soon.set_options(timeout=PATIENCE)


@pytest_asyncio.fixture(scope="module", loop_scope="session")
async def running(tmp_path_factory):
    service = Service(tmp_path_factory.mktemp("home"))
    try:
        await service.start()
        await until(lambda: LINK.search("\n".join(service.output)), "the dashboard's link")
        yield service
    finally:
        await service.close()


@pytest_asyncio.fixture(loop_scope="session")
async def page(browser, running):
    shutil.rmtree(running.home / "rehearsal", ignore_errors=True)  # the service keeps the last test's
    context = await browser.new_context(viewport={"width": 1280, "height": 800}, locale="en-US", color_scheme="light")
    context.set_default_timeout(PATIENCE)
    page, errors = await context.new_page(), []
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("console", lambda message: "Content Security Policy" in message.text and errors.append(message.text))
    await page.goto(LINK.search("\n".join(running.output))[0])
    await shows(page, "watchman rogue", "unnoticed", "16 : 12")
    yield page
    await context.close()
    assert errors == []


async def shows(page, pair, state, note=None):
    cell = page.locator(f'.cell[data-key="{pair}"]')
    await expect_soon(cell.locator(".state")).to_have_text(state)
    if note:
        await expect_soon(cell.locator("small")).to_have_text(note)


async def says(page, selector, text):
    await expect_soon(page.locator(selector)).to_contain_text(text)


async def confirm(page, button):
    """Presses a button that asks first, and agrees."""
    await page.click(button)
    await page.click("dialog button:first-child")


async def on_canvas(page, x, y):
    """A place, given in grid spaces of 100 pixels."""
    script = "async (at) => (await import('./dashboard/static/map.mjs')).camera.toScreen(...at)"
    return await page.evaluate(script, [x * 100, y * 100])


async def on_page(page, x, y):
    box, (left, top) = await page.locator("#map").bounding_box(), await on_canvas(page, x, y)
    return box["x"] + left, box["y"] + top


async def is_painted(page, canvas, x, y, colour):
    """Waits for a place to have the style sheet's colour of that name, or with None to be empty."""
    script = """([id, [x, y], name]) => {
      const dot = document.getElementById(id).getContext("2d").getImageData(x, y, 1, 1).data;
      const hex = `#${[...dot.slice(0, 3)].map((part) => part.toString(16).padStart(2, "0")).join("")}`;
      return name ? hex === getComputedStyle(document.body).getPropertyValue(`--${name}`) : dot[3] === 0;
    }"""

    async def holds():
        return await page.evaluate(script, [canvas, await on_canvas(page, x, y), colour])

    await until(holds, f"{colour} at {x}, {y}", PATIENCE / 1000)


async def test_dragging_the_watchman_round_the_crowd_gives_the_rogue_away_and_a_pin_takes_it_back(page):
    assert "key" not in page.url
    await page.mouse.move(*await on_page(page, 9.5, 9.5))
    await page.mouse.down()
    for place in ((7.5, 11.5), (2.5, 11.5), (1.5, 8.5)):
        await page.mouse.move(*await on_page(page, *place), steps=3)
    await page.mouse.up()
    await shows(page, "watchman rogue", "observed", "11 : 12")
    await says(page, "#reasons", re.compile("crowd 16, watched from both sides .5"))
    await says(page, "#timeline", "Watchman found Rogue: sees it, Perception 12 against 11")

    await page.select_option("#pin", "undetected")
    await shows(page, "watchman rogue", "undetected", "pinned")
    await page.select_option("#pin", "")
    await shows(page, "watchman rogue", "observed")
    await confirm(page, "#reset")
    await shows(page, "watchman rogue", "unnoticed", "16 : 12")
    await expect_soon(page.locator("#timeline")).not_to_contain_text("Rogue")

    # Lifted over the lit hall and into the dark study, the rogue is judged only there.
    await page.keyboard.down("Shift")
    await page.mouse.move(*await on_page(page, 5.5, 8.5))
    await page.mouse.down()
    for place in ((17.5, 8.5), (20.5, 1.5)):
        await page.mouse.move(*await on_page(page, *place), steps=3)
    await page.mouse.up()
    await shows(page, "captain rogue", "unnoticed", "no contact")


async def test_doors_darkness_alertness_and_rules_change_the_map_and_the_sums(page):
    await page.click('.cell[data-key="cook bard"]')
    # One line meets the kitchen's doorpost, and counts as stopped by the wall.
    await says(page, "#pair-lines", re.compile(r"0 of 9 sight lines pass\..*Stopped by: wall \(9\)"))
    await page.mouse.move(*await on_page(page, 24.5, 6.5))
    await page.mouse.down()
    await page.mouse.move(*await on_page(page, 24.5, 8.5), steps=3)  # straight behind the door
    await page.mouse.up()
    await says(page, "#pair-lines", "Stopped by: door (9)")
    await page.click("#pair-close")

    await is_painted(page, "ground", 14.3, 5.4, "dim")
    await is_painted(page, "ground", 19.5, 4.4, "dark")
    await page.mouse.click(*await on_page(page, 19.5, 5))
    await is_painted(page, "ground", 19.8, 4.6, "dim")
    await page.locator("#darkness").fill("0")
    await is_painted(page, "ground", 18.5, 13.5, "bright")
    await is_painted(page, "ground", 24.5, 2.5, "dark")  # indoors

    await page.mouse.click(*await on_page(page, 9.5, 9.5))
    await page.select_option("#alertness", "careless")
    await shows(page, "watchman rogue", "unnoticed", "16 : 10")
    await page.select_option("#rules", "pf2e")
    await page.click("dialog button:first-child")  # the cook has moved
    await shows(page, "watchman rogue", "unnoticed", "– : 15")


async def test_viewing_as_a_token_shows_only_what_it_knows_and_the_heat_map_gives_a_route(page):
    await is_painted(page, "map", 24.25, 6.7, "hostile")
    await page.select_option("#token", "mastiff")
    await expect_soon(page.locator("#pair")).to_be_hidden()  # it was about two others
    await page.click("#view-as")
    await is_painted(page, "map", 24.25, 6.7, None)  # the cook, behind walls
    await is_painted(page, "map", 5.5, 8.5, None)  # the rogue
    await is_painted(page, "map", 20.26, 15.5, "panel")  # a marker for the scout, whom it smells
    await page.click("#view-as")

    await page.select_option("#token", "rogue")
    await page.click("#heat")
    await says(page, "#caption", "Click a space")
    await page.mouse.click(*await on_page(page, 20.5, 3.5))
    # Every way to the study crosses the hall, where the captain's passive Perception is 14.
    await says(page, "#caption", "The safest route needs Stealth 14.")
    await is_painted(page, "map", 19.5, 5.1, "accent")
    await page.mouse.click(*await on_page(page, 17.5, 9.5))
    await says(page, "#caption", "found, whatever the roll")
    await says(page, "#risks", re.compile("it is found, whatever the roll, by: .*Captain"))
    await expect_soon(page.locator("#walk")).to_be_hidden()

    await page.click("#heat")
    await page.select_option("#rules", "dnd5e-2014")  # which gives no score for cover
    await says(page, "#caption", "Rogue has no Stealth score here")
    await says(page, "#timeline", re.compile(r"Bystander ×\d noticed Rogue"))


async def test_it_works_by_keyboard_in_russian_and_in_the_dark(page):
    await page.select_option("#language", "ru")
    await page.select_option("#theme", "dark")
    await page.set_viewport_size({"width": 768, "height": 1024})
    await page.reload()
    await shows(page, "watchman rogue", "незамеченный", "16 : 12")
    await says(page, "#pair-title", "Дозорный → Плут")
    await expect_soon(page.locator("html")).to_have_attribute("data-theme", "dark")
    await is_painted(page, "ground", 24.5, 2.5, "dark")
    assert not re.findall(r"(?:dashboard|map|state|module)\.[a-z]+", await page.inner_text("body"))

    for _ in range(2):  # out of the crowd, with no roll to fall back on
        await page.press("#map", "ArrowDown")
    await shows(page, "watchman rogue", "видимый")
    await page.press('.cell[data-key="mastiff scout"]', "Enter")
    await says(page, "#pair-sum", "Скрытность 17 против Восприятия 21")
    await expect_soon(page.locator('.cell[data-key="mastiff scout"]')).to_be_focused()

    await page.select_option("#token", "bard")
    # From the bard's space, the kitchen's door is a space and a half to the east.
    await page.press("#doors button", "Enter")
    await expect_soon(page.locator("#doors button").first).to_have_text("Закрыть дверь →")
    before = await on_canvas(page, 0, 0)
    await page.press("#map", "+")
    await page.press("#map", "Shift+ArrowRight")
    assert (await on_canvas(page, 0, 0))[0] < before[0] - 80
    await page.press("#map", "0")
    assert await on_canvas(page, 0, 0) == before

    # From the map, a route's buttons and the tools are two keys away. On a tablet, all fit on one screen.
    await page.select_option("#token", "scout")
    await page.press("#heat", "Enter")
    await says(page, "#caption", "Щёлкните по клетке")
    await page.keyboard.press("ArrowRight")
    await expect_soon(page.locator("#walk")).to_be_visible()
    await page.keyboard.press("Enter")
    await expect_soon(page.locator("#route button:focus")).to_have_count(1)
    await page.press("#map", "Tab")
    for key in ("Tab", "Enter"):
        await page.keyboard.press(key)
    await expect_soon(page.locator("#noise")).to_be_focused()
    for part in ("#map", "#walk", "#noise", "#cards"):
        await expect_soon(page.locator(part)).to_be_in_viewport(ratio=0.99)


async def test_a_dropped_map_can_be_peopled_and_a_bad_file_loses_nothing(page):
    await page.set_input_files("#file", {"name": "notes.txt", "mimeType": "text/plain", "buffer": b"[1, 2"})
    await says(page, "#file-news", re.compile(r"notes.txt was not opened.*Close", re.S))
    await shows(page, "watchman rogue", "unnoticed", "16 : 12")

    room = {"format": 0.3, "resolution": {"map_size": {"x": 10, "y": 8}}, "line_of_sight": []}
    drop = """(text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "room.dd2vtt"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    await page.evaluate(drop, json.dumps(room))
    await expect_soon(page.locator("#scene :checked")).to_have_text("room")
    await expect_soon(page.locator("#file-news")).to_be_hidden()
    await says(page, "#pairs-note", "This map has no tokens")
    await page.click("#add")
    await says(page, "#token-facts", "hostile")
    await page.select_option("#creature", "rogue")
    await page.click("#add")
    await says(page, "#token-facts", "friendly")
    await page.select_option("#ambient", "dim")
    await page.fill("#result", "13")
    await page.click("#hide")
    await says(page, "#pairs", "13 : 12")
    await page.fill("#result", "abc")
    await page.click("#hide")
    await expect_soon(page.locator("#result")).to_have_accessible_description(re.compile("-20 to 99"))
    await says(page, "#token-facts", "Stealth 13")
    await confirm(page, "#remove")
    await says(page, "#pairs-note", "Nobody is sneaking")
    await expect_soon(page.locator("#token")).to_be_focused()

    await confirm(page, "#reset")
    await says(page, "#pairs-note", "This map has no tokens")
    await page.select_option("#scene", label="The counting house")
    await shows(page, "watchman rogue", "unnoticed", "16 : 12")
    await page.select_option("#creature", "guard")
    await page.click("#add")
    await says(page, "#token", "Guard 2")
    await page.select_option("#language", "ru")
    await says(page, "#token", "Стражник 2")
    await page.select_option("#language", "en")

    for grid_type, axes in ((3, slice(None)), (5, slice(None, None, -1))):  # rows, and columns
        await tokens_keep_to_the_middle_of_hexes(page, grid_type, axes)


async def selected_place(page):
    token = await page.evaluate("async () => (await import('./dashboard/static/state.mjs')).selectedToken()")
    return token["x"], token["y"]


async def test_a_token_stops_at_the_edge_of_the_map_and_before_one_that_it_runs_into(page):
    async def stands_at(x, y):
        async def holds():
            return await selected_place(page) == (x * 100, y * 100)

        await until(holds, f"the token at {x}, {y}")

    await page.select_option("#token", "scout")
    # Faster than the service answers.
    press = "(map, keys) => keys.forEach((key) => map.dispatchEvent(new KeyboardEvent('keydown', {key})))"
    await page.locator("#map").evaluate(press, [*["ArrowDown"] * 5, "ArrowRight"])
    await stands_at(21.5, 17.5)

    await page.select_option("#token", "watchman")
    await page.mouse.move(*await on_page(page, 9.5, 9.5))
    await page.mouse.down()
    await page.mouse.move(*await on_page(page, 9.5, 8.5))
    await page.mouse.move(*await on_page(page, 3.5, 8.5))
    await says(page, "#timeline", "they collide")
    await stands_at(6.5, 8.5)
    await page.mouse.move(*await on_page(page, 2.5, 8.5))
    await page.mouse.up()
    await page.press("#map", "ArrowUp")
    await stands_at(6.5, 7.5)


async def test_a_small_window_opens_at_the_top_with_its_whole_legend(page):
    for width, height in ((1366, 650), (911, 430), (700, 500)):
        await page.set_viewport_size({"width": width, "height": height})
        await page.reload()
        await says(page, "#pair-title", "Watchman → Rogue")
        await expect_soon(page.locator("h1")).to_be_in_viewport()
        assert await page.locator("aside").evaluate("(panel) => panel.scrollTop") == 0
        assert await page.locator("#legend").evaluate("(list) => list.scrollHeight - list.clientHeight") == 0


async def tokens_keep_to_the_middle_of_hexes(page, grid_type, axes):
    scene = {"name": "Hexes", "width": 1200, "height": 1200, "padding": 0, "walls": [], "tokens": []}
    scene["grid"] = {"type": grid_type, "size": 100}
    file = {"name": "hexes.json", "mimeType": "application/json", "buffer": json.dumps(scene).encode()}
    await page.set_input_files("#file", file)
    await page.get_by_role("button", name="Replace").click()
    await says(page, "#pairs-note", "This map has no tokens")
    await page.click("#add")
    await says(page, "#token-facts", "hostile")

    async def place():
        """Along a line of hexes in spaces, and across the lines in lines. The first hex lies in the map's corner."""
        along, across = (await selected_place(page))[axes]
        return round(along / 100 - 0.5, 2), round((across - 100 / sqrt(3)) / (50 * sqrt(3)), 2)

    along, line = await place()
    assert line % 1 == 0 and (along - line / 2) % 1 == 0
    await page.press("#map", ("ArrowRight", "ArrowDown")[axes][1])

    async def has_stepped():
        return await place() == (along + 0.5, line + 1)

    await until(has_stepped, "a step to the next line of hexes")


@pytest.mark.skipif(not SCENES.is_dir(), reason="the published maps are not part of the repository")
async def test_a_published_map_opens_with_its_kinds_of_wall(page):
    await page.set_input_files("#file", SCENES / "v13-zincher-tenement.json")
    await says(page, "#scene", "Zincher's Tenement")
    await says(page, "#caption", "counts as dark everywhere")
    await says(page, "#legend", "secret door")


async def test_a_linked_world_takes_the_samples_place_and_its_names_stay_text(page, running):
    name, sneak = "<img src=x><b>Imp</b>", {"stealth-bridge": {"sneak": {"id": "a", "result": 5}}}
    scene = {"_id": "cellar", "name": name, "width": 1000, "height": 800, "padding": 0}
    scene["tokens"] = [
        {"_id": "hero", "name": "Hero", "x": 0, "y": 0, "disposition": 1},
        {"_id": "imp", "name": name, "x": 900, "y": 0, "disposition": -1, "flags": sneak},
    ]
    async with linked(running.url, "world", code=await running.next_code()) as (socket, _):
        table = TableClient(socket, scene, roll=lambda _: 10)
        await table.lead()
        await shows(page, "hero imp", "unnoticed", "no contact")
        await expect_soon(page.locator("#sample-bar")).to_be_hidden()
        await table.move("imp", (300, 0))
        await shows(page, "hero imp", "hidden", "5 : 10")
        await page.click("#timeline button")
        await says(page, "#pair-title", f"Hero → {name}")
        assert await page.locator("img").count() == 1  # our own icon
        await page.select_option("#pin", "observed")
        await shows(page, "hero imp", "observed", "pinned")
        await table.settle()
        assert table.flags("imp")["pins"] == {"hero": "observed"}
    await expect_soon(page.locator("#waiting")).to_be_visible()
