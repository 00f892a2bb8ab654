"""The token HUD's buttons and the configuration sheets' fields, with no service."""

from tests.browser.harness import MODULE_ID, until
from tests.browser.test_drawing import SNEAK, both_versions


async def buttons(hud):
    script = "(all) => Object.fromEntries(all.map((each) => [each.dataset.stealthButton, each.ariaPressed === 'true']))"
    return await hud.locator("[data-stealth-button]").evaluate_all(script)


async def press(hud, label):
    await hud.get_by_role("button", name=label).click()


async def stored(world, refs, key, expected):
    async def matches():
        return [(await world.flags(ref)).get(key) for ref in refs] == expected

    await until(matches, f"{key} to be {expected}")


async def test_a_player_hides_dashes_and_reveals_from_the_hud(world):
    rogue = world.token("Rogue", (6, 4), owner="ann")
    ann = await world.join("ann")
    hud = await ann.open_hud(rogue)
    assert await buttons(hud) == {"hide": False, "search": False}
    await ann.queue_dice(14)
    await press(hud, "Hide")
    await press(hud, "Dash")
    await stored(world, [rogue], "dashing", [True])
    assert (await world.flags(rogue))["sneak"]["result"] == 14
    await ann.settle()
    assert await buttons(hud) == {"reveal": True, "breath": False, "dash": True, "search": False, "throw": False}
    await press(hud, "Stop sneaking")
    await stored(world, [rogue], "sneak", [None])


async def test_the_gms_buttons_act_on_every_selected_token_that_they_suit(world):
    tokens = [
        world.token("Goblin", (6, 4)),
        world.token("Lurker", (9, 4), stealth=SNEAK),
        world.token("Ann", (9, 8), owner="ann"),
    ]
    gm = await world.join("gm")
    hud = await gm.open_hud(tokens[0])
    await gm.run("() => canvas.tokens.placeables.forEach((token) => token.control({releaseOthers: false}))")
    await press(hud, "High alertness")
    await stored(world, tokens, "alertness", ["high", "high", None])
    await press(hud, "Busy")
    await stored(world, tokens, "busy", [True, True, None])
    await press(hud, "Hide")
    await hud.get_by_role("button", name="Stop sneaking").wait_for()
    await gm.settle()
    first, lurker, hero = [(await world.flags(token))["sneak"] for token in tokens]
    assert "result" in first and "result" in hero and lurker == SNEAK["sneak"]
    await gm.set_setting(f"{MODULE_ID}.enabled", False)
    assert await buttons(hud) == {}


def field(sheet, path):
    return sheet.locator(f"[name='flags.{MODULE_ID}.{path}']")


async def fields(sheet):
    names = await sheet.locator(f"[name^='flags.{MODULE_ID}']").evaluate_all("(all) => all.map(({name}) => name)")
    return {name.split(".")[2] for name in names}


@both_versions
async def test_each_sheet_has_its_own_fields_for_the_gm_alone(world):
    scene = world.scene()
    hero = world.token("Ann", (2, 2), owner="ann")
    expected = {
        hero: {"features", "cover", "noisy", "clue"},
        world.tile((4, 4)): {"cover", "noisy", "clue"},
        world.region((6, 6), (2, 2)): {"cover", "noisy", "obscured", "terrain", "clue"},
        world.wall((5, 0), (5, 1)): {"clue"},
        scene: {"ambient", "noisy", "terrain"},
    }
    gm, ann = await world.join("gm", language="ru"), await world.join("ann")
    for ref, names in expected.items():
        sheet = await gm.open_sheet(ref)
        assert await fields(sheet) == names
        assert "STEALTH." not in await sheet.inner_html()
    assert await fields(await ann.open_sheet(hero)) == set()


async def test_a_regions_fields_are_saved_shown_again_as_text_and_cleared(world):
    region = world.region((6, 6), (2, 2))
    gm = await world.join("gm")
    clue = {"text": '</textarea><img src="x"> & steps', "focus": '"quoted" words', "dc": 15}
    sheet = await gm.open_sheet(region)
    await field(sheet, "cover").select_option("12")
    await field(sheet, "obscured").select_option("heavy")
    await field(sheet, "noisy").check()
    for key, value in clue.items():
        await field(sheet, f"clue.{key}").fill(str(value))
    await sheet.evaluate("(form) => form.requestSubmit()")
    await sheet.wait_for(state="detached")
    saved = {"cover": "12", "obscured": "heavy", "noisy": True, "terrain": [], "clue": clue | {"trap": False}}
    assert await world.flags(region) == saved

    sheet = await gm.open_sheet(region)
    shown = [await field(sheet, path).input_value() for path in ("cover", "clue.text", "clue.focus")]
    assert shown == ["12", clue["text"], clue["focus"]]
    await field(sheet, "cover").select_option("")
    await sheet.evaluate("(form) => form.requestSubmit()")
    await stored(world, [region], "cover", [""])
