"""Each assumption of the self-test is broken in the stand-in, many at a time, and exactly its check fails."""

import re
from collections import Counter

import pytest

from tests.browser.linking import pair
from tests.browser.test_selftest import report

# Every break goes through `swap` or `on`, so that `mend` takes it back.
TOOLS = """() => {
  const undo = [];
  globalThis.swap = (owner, key, make) => {
    const old = owner[key];
    owner[key] = make(old);
    undo.push(() => owner[key] = old);
  };
  globalThis.on = (name, handler) => {
    const id = Hooks.on(name, handler);
    undo.push(() => Hooks.off(name, id));
  };
  globalThis.onScratch = (change) => on("canvasReady", ({scene}) => scene.lights.size > 3 && change(scene));
  globalThis.mend = () => undo.splice(0).reverse().forEach((each) => each());
}"""
STOP_WALK = """on("updateToken", (token, changed, options) => {
  if (changed.flags && token.movement?.state === "pending" && %s) token.movement.state = "stopped";
})"""
BEFORE_MOVE = """swap(TokenDocument.prototype, "_preUpdate", (old) => async function (changes, options) {
  %s; const result = await old.call(this, changes, options); %s; return result;
})"""
SHEETS = [f"{kind}Config: .tab[data-tab], .form-footer" for kind in ("Token", "Tile", "Region", "Wall", "Scene")]


def gm(script, *checks):
    return "gm", script, checks


def ann(script, *checks):
    return "ann", script, checks


def light(change, *checks):
    return gm(f"onScratch((scene) => {{ {change}; }})", *checks)


def grid(type, change, *checks):
    is_it = f"scene.grid.type === {type} && scene.padding && !scene.flags.core"
    return gm(f'on("createScene", (scene) => {{ if ({is_it}) {change}; }})', *checks)


FIRST = [
    gm(STOP_WALK % "options.isUndo", "move: isUndo leaves a walk alone"),
    gm(BEFORE_MOVE % ("delete options.teleport", ""), "move: {teleport: true} arrives as a teleport"),
    gm(BEFORE_MOVE % ("", "if (changes.x) delete changes.rotation"), "move: autoRotate turns the token, and is told"),
    gm(
        """swap(canvas.tokens, "storeHistory", (old) => function (...args) {
          old.apply(this, args); old.apply(this, args);
        })""",
        "move: a flag write in mid-walk stays out of the history",
    ),
    gm('swap(game.i18n.translations.STEALTH, "map", () => ({}))', "game.i18n: every language file"),
    gm(
        """swap(ChatMessage.prototype, "updateSource", (old) => function (data) {
          return old.call(this, {...data, ...this.rolls.length && {whisper: []}});
        })""",
        "preCreateChatMessage: a whisper outlasts the mode",
    ),
    gm('swap(globalThis, "_del", () => 0)', "update: delete a flag"),
    gm(
        'on("preUpdateToken", (token, changes) => !changes.flags || !JSON.stringify(changes).includes("first"))',
        "update: an operator in a new flag scope",
    ),
    gm('swap(canvas.controls, "eventMode", () => "none")', "canvas.controls: a child gets the pointer"),
    gm(
        'swap(PIXI.Sprite, "from", () => () => new PIXI.Sprite(new PIXI.Texture(new PIXI.BaseTexture())))',
        "PIXI.Sprite.from: an SVG",
    ),
    gm('swap(PIXI.Graphics.prototype, "drawCircle", () => function () { return this; })', "PIXI.Graphics"),
    gm(
        """swap(ActiveEffect.prototype, "_displayScrollingStatus", () => function () {
          canvas.interface.createScrollingText(this.parent.token, "");
        })""",
        "createScrollingText: from the token's centre",
    ),
    gm(
        """on("renderApplicationV2", (app, html) => {
          for (const tab of html.querySelectorAll("[data-tab]")) tab.dataset.tab = "other";
          if (app.document?.documentName === "Wall") html.querySelector(".form-footer").className = "";
          html.querySelector(".col.left")?.classList.remove("left");
        })""",
        *SHEETS,
        "TokenHUD: .col.left",
    ),
    gm(
        'swap(foundry.applications.api.ApplicationV2.prototype, "_onSubmitForm", () => function () { this.close(); })',
        "ApplicationV2: form.handler, closeOnSubmit",
    ),
    gm(
        'swap(foundry.applications.api.DialogV2, "wait", () => async () => "ok")',
        "DialogV2.confirm: yes, no, dismissed",
        "DialogV2.prompt: ok.callback gets the form",
    ),
    gm(
        """swap(game.socket, "emit", (old) => function (event, data, ...rest) {
          return old.call(this, event, data, ...data?.type === "selftest" ? [] : rest);
        })""",
        "socket: only recipients get a message",
    ),
    gm('swap(foundry.documents, "modifyBatch", () => async () => [])', "login link: modifyDocumentBatch"),
    ann(
        'on("updateToken", (_, __, options) => delete options["stealth-bridge"])',
        "update: options reach other browsers",
    ),
    ann('swap(game.user, "broadcastActivity", () => () => {})', "login link: userActivity"),
    ann('on("preUpdateToken", () => false)', "update: a player writes their token's flags"),
    light("scene.lights.contents[0].config.bright = 5", "light: bright and dim radii, a wall"),
    light("scene.lights.contents[1].rotation = 180", "light: rotation 0 looks south"),
    light("scene.lights.find(({config}) => config.negative).config.dim = 3", "light: a darkness source"),
    gm(
        'swap(CONFIG.Token.objectClass.prototype, "getLightRadius", () => (feet) => 20 * feet)',
        "light: a carried one starts at the token's edge",
    ),
    gm('swap(CONFIG.Wall, "thresholdAttenuationMultiplier", () => 2)', "wall: attenuation"),
    light("scene.regions.contents[1].behaviors.contents[0].system.mode = 0", "region: darkness level and global light"),
    light(
        "scene.regions.get('selftestRegion21').behaviors.contents[0].disabled = true",
        "region: overlapping darkness levels",
    ),
    light("scene.regions.contents.slice(-2).forEach(({shapes}) => shapes[0].radius = 200)"),
    grid(1, "scene.dimensions.sceneRect.x += 10", "grid: square: padding"),
    grid(3, "scene.grid.even = false", "grid: hex rows, even: spaces"),
    grid(4, "scene.tokens.contents[1].getCenterPoint = () => ({x: 0, y: 0})", "grid: hex columns, odd: centres"),
    gm(
        'on("createScene", (scene) => { if (scene.flags.core) scene.grid.size = 100; })',
        "grid: legacyHex: spaces",
        "grid: legacyHex: centres",
    ),
]

SECOND = [
    gm(STOP_WALK % "true", "move: a flag write leaves a walk alone", "move: isUndo leaves a walk alone"),
    gm('swap(globalThis, "_replace", () => (value) => value)', "update: replace a flag whole"),
    gm(
        """swap(Scene.prototype, "_preChangeDescendants", (old) => function (type, action, result) {
          old.call(this, type, action, result, {});
        })""",
        "update: isUndo stays out of the history",
    ),
    gm(
        'on("updateToken", (_, __, options) => delete options["stealth-bridge"]?.probe)',
        "update: options reach updateToken",
    ),
    gm("canvas.stage.addChild(canvas.visibility)", "canvas.controls: above the fog"),
    gm(
        'Setting.create([1, 2].map(() => ({key: "stealth-bridge.playerMaps", value: "true"})))',
        "game.settings: one document for a key",
    ),
    gm(
        """document.head.append(Object.assign(document.createElement("meta"), {
          httpEquiv: "Content-Security-Policy", content: "connect-src 'self'",
        }));
        new WebSocket(game.settings.get("stealth-bridge", "serviceUrl"))""",
        "Content-Security-Policy: WebSocket",
    ),
    gm(
        "let left = 3;" + BEFORE_MOVE % ("if (options.movement && left-- > 0) delete options._movementArguments", ""),
        "move: checkpoints continue one walk",
    ),
    gm(
        """swap(Scene.prototype, "updateEmbeddedDocuments", (old) => async function (type, updates, options) {
          const updated = await old.call(this, type, updates, options);
          return options.isUndo ? [] : updated;
        })""",
        "update: answers with the changed tokens",
    ),
    ann(
        """swap(game.socket, "emit", (old) => function (event, data, ...rest) {
          return data?.word === "listen" ? this : old.call(this, event, data, ...rest);
        })""",
        "socket: the sender's id",
    ),
]


@pytest.mark.parametrize("generation", [14])
async def test_all_passes_and_then_each_break_fails_its_own_check(world, service):
    world.expect_error("Content Security Policy")
    world.scene(light="dark")
    lamp = world.light((6, 5), bright=15, dim=30)
    world.wall((8, 2), (8, 7))
    world.token("Ann", (2, 2), owner="ann")
    pages = {"gm": await pair(await world.join("gm"), service), "ann": await world.join("ann")}
    before = await world.stored()

    text = await report(pages["gm"])
    assert not re.search("FAILED|[Ss]kipped|Differs", text), text
    assert re.search(r"this scene: (4\d\d) of \1 points agree with Foundry, which lights \d\d", text), text
    assert "light: 9 of 9 agree" in text and "18 of 18 measures agree" in text
    after = await world.stored()
    assert len(after["messages"]) == len(before["messages"]) + 1
    assert after | {"messages": []} == before | {"messages": []}

    async def fails_with(breaks, *others):
        for page in pages.values():
            await page.run("() => globalThis.mend?.()")
            await page.run(TOOLS)
        for name, script, _ in breaks:
            await pages[name].run(f"async () => {{ await 0; {script}; }}")
        await report(pages["gm"])
        lines = (await world.stored())["messages"][-1]["content"].replace("&#39;", "'")
        failed = re.findall(r"<p>FAILED: (.*?)(?:: \d+ of \d+ points.*?|: the service has.*?| \(\w+\))?</p>", lines)
        expected = [*others, *(check for _, _, checks in breaks for check in checks)]
        assert Counter(re.sub(r"^at \(.*", "a point", each) for each in failed) == Counter(expected)
        return lines

    known = re.findall(r"as the manual says: (region: \w+)", await fails_with(FIRST))
    assert known == ["region: gridBased", "region: restriction"]
    await world.set_running(False)
    await world.tamper(lamp, {"config": {"dim": 15}})
    await fails_with(SECOND, "login link: /api/status", "login link: getJoinData", *["a point"] * 3)
