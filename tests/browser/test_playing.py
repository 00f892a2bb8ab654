"""A heist at the dashboard's sample table, in Chromium: routes, dice, cards, noise, traps, patrols and combat."""

import re
from itertools import pairwise
from typing import get_args

import pytest
from playwright.async_api import expect as expect_soon

from bridge.protocol.outgoing import AnyRequest
from rules.catalogue import catalogue
from tests.browser.harness.waiting import until
from tests.browser.test_dashboard import confirm, is_painted, on_page, page, running, says, shows
from tests.browser.test_preparing import CELLAR, upload

__all__ = ["page", "running"]  # fixtures

LINK = "(await import('./dashboard/static/sample-link.mjs'))"
STATE = "(await import('./dashboard/static/state.mjs'))"
# Keeps the places that tokens are walked through, and the kinds of the service's requests.
LISTEN = """() => {
  const [send, parse] = [WebSocket.prototype.send, JSON.parse];
  // Painting the ground would be most of these tests' cost, and the dashboard's own tests look at that.
  const ground = document.getElementById("ground"), nothing = () => {};
  ground.getContext = () => new Proxy({}, { get: () => nothing });
  // A walk pauses at each step only for the eye.
  const wait = setTimeout;
  window.setTimeout = (act, ms, ...rest) => wait(act, ms > 100 && ms < 200 ? 0 : ms, ...rest);
  Object.assign(window, { steps: [], kinds: [] });
  WebSocket.prototype.send = function (text) {
    const { changes = [] } = parse(text);
    steps.push(...changes.flatMap(({ path = [] }) => path.map(({ x, y }) => [x, y])));
    send.call(this, text);
  };
  JSON.parse = (text) => {
    const message = parse(text);
    kinds.push(...(message?.requests ?? []).map(({ kind }) => kind));
    return message;
  };
}"""
# The sample's street, with only the rogue, its two guards and the torches, on a grid of another type.
YARD = """async (type) => {
  const scene = (await import("./dashboard/static/sample-scene.mjs")).sampleScene();
  const tokens = scene.tokens.filter(({ _id }) => ["rogue", "watchman", "sentry"].includes(_id));
  Object.assign(tokens[0], { x: 700, y: 900 });
  const yard = { width: 1200, height: 1200, grid: { ...scene.grid, type }, tokens, walls: [], regions: [] };
  (await import("./dashboard/static/sample-link.mjs")).load([{ ...scene, ...yard }]);
}"""


async def value(page, expression):
    """Once the service has had its say."""
    return await page.evaluate(f"async () => {{ await {LINK}.settled(); return {expression}; }}")


async def token(page, id):
    return await value(page, f"{LINK}.find('token', '{id}')")


async def flags(page, id):
    return (await token(page, id))["flags"]["stealth-bridge"]


async def space_of(page, id):
    document = await token(page, id)
    return document["x"] / 100, document["y"] / 100


async def door_at(page, *ends):
    walls = await value(page, f"{LINK}.sample.scene.walls")
    return next(wall for wall in walls if wall["c"] == [100 * each for each in ends])


async def load_dice(page, *dice):
    await page.evaluate("(dice) => { Math.random = () => (dice.shift() - 0.5) / 20; }", list(dice))


async def click_at(page, x, y):
    await page.mouse.click(*await on_page(page, x, y))


async def choose(page, menu, item, *places):
    await page.click(f"#{menu}")
    await page.click(f"#{menu}-menu :is(#{item}, [data-key={item}])")
    for place in places:
        await expect_soon(page.locator("#picking")).to_be_visible()
        await click_at(page, *place)


async def press(page, action):
    """On the newest card that has such a button."""
    await page.locator(f"#cards [data-action={action}]").first.click()


async def route_to(page, x, y):
    """Hides with the total that the route names, and gives its points in spaces."""
    await click_at(page, x, y)
    await page.click("#hide-enough")
    await expect_soon(page.locator("#hide-enough")).to_be_hidden()
    await expect_soon(page.locator("#risks")).not_to_contain_text("the route needs")
    return [(x / 100, y / 100) for x, y in await value(page, f"{STATE}.state.heat.data.route.points")]


async def drag_along(page, points, wobble, steps=4):
    """In small steps, and a few pixels to either side of the line in turn."""
    first, *rest = [await on_page(page, *point) for point in points]
    await page.evaluate("steps.length = 0")
    await page.mouse.move(first[0] + wobble, first[1])
    await page.mouse.down()
    for number, (x, y) in enumerate(rest):
        await page.mouse.move(x, y + wobble * (-1) ** number, steps=steps)
    await page.mouse.up()
    walked = await value(page, "steps")
    return [(x - walked[0][0], y - walked[0][1]) for x, y in walked]


def from_the_second(points):
    return [pytest.approx((100 * (x - points[1][0]), 100 * (y - points[1][1])), abs=0.1) for x, y in points[1:]]


async def has_grid(page, name):
    async def holds():
        return await value(page, f"{STATE}.state.scene?.grid") == name

    await until(holds, f"a grid of {name}")


async def finders(page, id):
    states = (await flags(page, id))["seenBy"]["states"]
    return {each for each, state in states.items() if state != "undetected" and not each.startswith("crowd")}


async def test_a_drag_keeps_to_the_route_on_every_grid_and_a_click_picks_a_space_whatever_lies_there(page):
    await page.evaluate(LISTEN)
    await page.click("#heat")
    await says(page, "#caption", "Click a space")
    for place, space in (((19.5, 4.9), [1950, 450]), ((20.5, 8.5), [2050, 850]), ((17.05, 8.5), [1750, 850])):
        await click_at(page, *place)  # a door, the bard, a lamp
        assert await value(page, f"[{STATE}.wish.selected, {STATE}.wish.to]") == ["rogue", space]
    assert not (await door_at(page, 19, 5, 20, 5)).get("ds")

    route = await route_to(page, 24.5, 2.5)
    await says(page, "#caption", "needs Stealth 14")
    await says(page, "#risks", re.compile("new Stealth check.*1 secret door.*Watchman, Cook.*spoils nothing"))
    assert await drag_along(page, route, wobble=6) == from_the_second(route)
    assert (await space_of(page, "rogue"), await finders(page, "rogue")) == ((24, 2), set())
    assert (await door_at(page, 19, 5, 20, 5))["ds"] == 1
    await says(page, "#timeline", "Bystander noticed Rogue in passing (harmless)")
    await says(page, "#cards", "Rogue arrives, and no enemy has found it.")
    await says(page, "#caption", "Click a space")
    await expect_soon(page.locator(".cell.passing")).to_contain_text("harmless")

    # With no route to hold on to, a diagonal is still a diagonal.
    await page.click("#heat")
    await page.select_option("#token", "guard")
    diagonal = [(14.5, 2.5), (13.5, 3.5), (12.5, 2.5), (13.5, 1.5)]
    assert await drag_along(page, diagonal, wobble=3) == from_the_second(diagonal)

    for grid, name in ((0, "gridless"), (3, "hex-rows")):
        await page.evaluate(YARD, grid)
        await has_grid(page, name)
        await page.click("#heat")
        await says(page, "#caption", "Click a space")
        route = await route_to(page, 11.5, 4.5)
        assert any(x0 != x1 and y0 != y1 for (x0, y0), (x1, y1) in pairwise(route)), name
        assert await drag_along(page, route, wobble=6, steps=2) == from_the_second(route), name
        assert await finders(page, "rogue") == set(), name


async def test_a_whole_heist_meets_every_kind_of_request(page):
    await page.evaluate(LISTEN)
    # Told the scene twice before it has answered, as after a reload, the service finds the bard twice.
    await value(page, f"[{LINK}.startOver(), {LINK}.play()]")
    await value(page, "null")
    await expect_soon(page.locator(".card", has_text="Bard is found")).to_have_count(1)
    await page.click("#pair-close")
    await load_dice(page, 10)
    await page.click("#roll-hide")
    await says(page, "#cards", "Rogue, Stealth: 17 (d20: 10 + 7)")

    # A stone turns the sentry to the west, which is 90 in Foundry.
    await choose(page, "actions", "throw", (8.5, 6.5))
    await says(page, "#cards", "Rogue throws something.Heard by: Sentry")
    await is_painted(page, "map", 8.3, 6.5, "accent")
    await press(page, "turn")
    assert (await token(page, "sentry"))["rotation"] == 90

    # The guard is woken, and goes out through his door. An undo puts him back and shuts it.
    await value(page, "(await import('./dashboard/static/sample-edits.mjs')).setCondition('guard', ['asleep'], true)")
    await page.select_option("#token", "guard")
    await choose(page, "actions", "rouse")
    assert (await flags(page, "guard"))["stats"]["conditions"] == []
    await choose(page, "actions", "look", (14.5, 5.5))
    assert (await space_of(page, "guard"), (await door_at(page, 14, 5, 15, 5))["ds"]) == ((14, 5), 1)
    await press(page, "undo")
    assert (await space_of(page, "guard"), (await door_at(page, 14, 5, 15, 5))["ds"]) == ((14, 2), 0)

    # Everyone walks six spaces, which is once round the guard's new patrol.
    await choose(page, "actions", "lay-patrol", (12.5, 2.5), (12.5, 4.5), (14.5, 2.5))
    await says(page, "#cards", "Guard now has a patrol of 4 points.")
    await is_painted(page, "map", 8.3, 6.5, None)  # the stone's mark has gone
    await page.click("#patrols")
    assert [await space_of(page, guard) for guard in ("watchman", "cook", "guard")] == [(5, 11), (24, 12), (14, 2)]

    await page.click("#traps")
    await page.fill("#traps-menu .number", "1O")
    await page.click("#trap-place")
    await says(page, "#traps-menu .problem:not(:empty)", "Enter a whole number from 1 to 99.")
    await page.fill("#traps-menu .number", "25")
    await page.fill("#traps-menu input:not(.number)", "<b>Darts</b>")
    await page.click("#trap-place")
    await click_at(page, 19.5, 4.5)
    await is_painted(page, "map", 19.3, 4.72, "alarm")

    await page.select_option("#token", "rogue")
    await page.click("#heat")
    await says(page, "#caption", "Click a space")
    await click_at(page, 21.5, 2.5)
    await says(page, "#risks", "a trap that has not been found (Trap, a trap, DC 25)")
    await page.click("#walk")
    await says(page, "#cards", "Rogue arrives, and no enemy has found it.")
    await says(page, "#cards", "Rogue springs a trap (Trap): <b>Darts</b>")
    assert await space_of(page, "rogue") == (21, 2)
    await page.click("#heat")
    await press(page, "set-back")
    assert await space_of(page, "rogue") == (19, 4)
    await expect_soon(page.locator("#cards [data-action=set-back]").first).to_have_attribute("aria-disabled", "true")
    await load_dice(page, 12)
    await press(page, "reroll")
    await says(page, "#cards", "Rolled again: Rogue (Stealth 19).")

    # Vigilance lifts the die of 2 to 10, which with +3 meets the secret door's DC of 13.
    await value(page, f"{LINK}.flagsOf({LINK}.find('token', 'rogue')).stats.senses = {{ darkvision: 60 }}")
    await page.press("#map", "ArrowUp")
    await choose(page, "actions", "watch-enemies")
    await says(page, "#cards", "Vigilant: Rogue")
    await load_dice(page, 2)
    await page.click("#search")
    await says(page, "#cards", "Rogue, Perception: 13 (d20: 10 + 3)")
    await press(page, "clue")
    await says(page, "#cards", "To the player of Rogue:Rogue notices: a secret door")
    assert (await door_at(page, 22, 2, 22, 3))["door"] == 1

    await load_dice(page, 1, 2, 3, 4, 5, 20, 6, 7, 8)
    await choose(page, "scene-more", "initiative")
    await page.click("#next-turn")
    await says(page, "#turn", "Round 1: Captain")
    await press(page, "surprise")
    assert (await flags(page, "cook"))["stats"]["conditions"] == ["surprised"]

    # A second victim joins the fight's card, which comes back to the top.
    for victim in ((16.5, 6.5), (24.5, 12.5)):
        await choose(page, "actions", "attack", victim)
    await expect_soon(page.locator(".card", has_text="A fight")).to_have_text([re.compile("Attacked: Captain, Cook")])
    assert "sneak" not in await flags(page, "rogue")
    await page.click("#end-combat")
    assert (await flags(page, "cook"))["stats"]["conditions"] == []

    every_kind = {request.model_fields["kind"].default for request in get_args(AnyRequest)}
    # Only Pathfinder asks for these, in the next test.
    assert every_kind - set(await value(page, "kinds")) == {"tracker", "roll"}

    await expect_soon(page.locator("#kept")).to_be_visible()
    await page.reload()
    await says(page, "#cards", "Rogue springs a trap (Trap)")
    await says(page, "#timeline", re.compile("earlier.*Captain found Bard"))


async def test_pathfinder_goes_from_contact_through_initiative_to_a_sneak(page):
    await page.evaluate(LISTEN)
    await page.select_option("#rules", "pf2e")
    await says(page, "#roll-hide", "Avoid Notice")
    await says(page, "#caption", "Press “Roll initiative”")
    await page.click("#heat")
    await says(page, "#caption", "Click a space")
    await click_at(page, 3.5, 10.5)
    await expect_soon(page.locator("#walk")).to_be_visible()
    await expect_soon(page.locator("#cards [data-action=roll-initiative]")).to_be_in_viewport(ratio=0.99)
    await page.click("#heat")
    await page.click("#wide")
    await load_dice(page, 15, *[5] * 20)
    await press(page, "roll-initiative")
    await says(page, "#cards", "Rogue, Stealth for initiative: 22 (d20: 15 + 7)")
    await says(page, "#cards", "Captain, Perception for initiative: 13 (d20: 5 + 8)")
    await says(page, "#token-facts", "Stealth 22 for initiative")
    await expect_soon(page.locator("#result")).to_have_value("22")
    await says(page, "#cards", "Scout (Stealth 17)Unnoticed by: everyone (no enemy has rolled yet)")
    await expect_soon(page.locator("#tracker button:visible")).to_have_text(["Call it off"])
    await press(page, "pass")
    assert await value(page, f"{LINK}.combat()") is None

    await load_dice(page, 15, *[5] * 20)
    await choose(page, "scene-more", "initiative")
    await page.click("#next-turn")
    await says(page, "#turn", "Round 1: Rogue")
    # One drag is one move, and so one question. Coming near the tripwire brings a roll against it.
    await drag_along(page, [(5.5, 8.5), (5.5, 9.5), (6.5, 10.5), (7.5, 11.5)], wobble=0, steps=1)
    await expect_soon(page.locator("#cards [data-action=sneak]")).to_have_count(1)
    await says(page, "#cards", "Rogue, Perception: 12 (d20: 5 + 7)")
    await press(page, "sneak")
    await says(page, "#cards", "Rogue (Sneak, Stealth 12)")
    assert {"tracker", "roll"} <= set(await value(page, "kinds"))

    # Neither a switch that is called off nor a visit to a scene with other rules changes the encounter.
    before = await value(page, f"{LINK}.sample.scene")
    await page.select_option("#rules", "homebrew")
    await page.get_by_role("button", name="Cancel").click()
    await expect_soon(page.locator("#rules")).to_have_value("pf2e")
    await page.set_input_files("#file", upload("cellar.json", CELLAR | {"report": {"v": 1, "rules": "homebrew"}}))
    await page.get_by_role("button", name="Open beside").click()
    await expect_soon(page.locator("#rules")).to_have_value("homebrew")
    await page.click("#reset")  # which has nothing to ask
    await shows(page, "guard rogue", "unnoticed")
    await confirm(page, "#close")
    await expect_soon(page.locator("#scene option")).to_have_text(["The counting house"])
    await expect_soon(page.locator("#rules")).to_have_value("pf2e")
    await says(page, "#turn", "Round 1: Rogue")
    assert await value(page, f"{LINK}.sample.scene") == before


async def test_by_keyboard_and_in_russian_a_walk_stops_at_a_finding_and_the_menus_are_whole(page):
    await page.evaluate(LISTEN)
    await page.select_option("#language", "ru")
    await page.press("#noise", "Enter")
    await page.fill("#noise-menu .number", "5000")
    await page.press("#noise-custom", "Enter")
    await says(page, "#noise-menu .problem", "от 1 до 1000")
    await page.keyboard.press("Control+a")
    await page.keyboard.type("5")
    for key in ("Tab", "Enter", *["ArrowRight"] * 5, "ArrowUp", "Enter"):
        await page.keyboard.press(key)
    await says(page, "#cards .card >> nth=0", "Часовой")
    assert await space_of(page, "rogue") == (5, 8)
    await choose(page, "noise", "noise-shout")
    await page.keyboard.press("Escape")
    await expect_soon(page.locator("#picking")).to_be_hidden()
    await shows(page, "watchman rogue", "незамеченный")

    await page.click("#heat")
    await says(page, "#caption", "Щёлкните по клетке")
    await click_at(page, 13.5, 7.5)
    await says(page, "#risks", "Плут пока без результата Скрытности, а для пути нужно 14.")
    await page.press("#walk", "Enter")
    await says(page, "#cards", "Плут останавливается: токен обнаружили")
    assert (await space_of(page, "rogue"))[0] < 9
    assert not re.findall(r"(?:dashboard|risk|module|noise)\.[a-z]+", await page.text_content("body"))

    await offers_every_chat_command(page)


async def offers_every_chat_command(page):
    script = """async (rules) => {
      const [link, { select }] = [await import('./dashboard/static/sample-link.mjs'), %s];
      Object.assign(link.sample, { rules });
      const offered = [];
      for (const token of ["rogue", "watchman"]) {
        select(token);
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
        offered.push(...[...document.querySelectorAll("#actions-menu button")].map(({ dataset }) => dataset.action));
      }
      return offered;
    }"""
    # These have controls of their own, and a sample table is never out of step.
    elsewhere = {"reveal", "search", "alert", "pin", "noise", "clues", "undo", "standdown", "recheck"}
    for name, rules in catalogue()["ruleSets"].items():
        offered = set(await page.evaluate(script % STATE, name)) - {""}
        assert offered == {command["action"] for command in rules["commands"].values()} - elsewhere, name
