"""What one user does."""

import re

from .layout import pixels
from .profiles import WatchedTab
from .screen import Screen
from .waiting import until

# Chromium itself logs a refused connection, which no script can prevent.
REFUSED = re.compile(r"WebSocket connection to .* failed|Failed to load resource: net::ERR_CONNECTION_")


def _point(square):
    return dict(zip("xy", pixels(*square), strict=True))


def _waypoints(squares):
    return [each if isinstance(each, dict) else _point(each) for each in squares]


class Page(Screen):
    def __init__(self, tab, profile, world, name, user):
        super().__init__(WatchedTab(tab, profile), name)
        self.world = world
        self.user = user
        self._tab = tab
        self._listeners = {"pageerror": self._on_error, "console": self._on_console}
        for event, listener in self._listeners.items():
            tab.on(event, listener)

    def stop_listening(self):
        while self._listeners:
            self._tab.remove_listener(*self._listeners.popitem())

    def _on_error(self, error):
        self.world.errors.append(f"{self.name}: {error.message}\n{error.stack}")

    def _on_console(self, message):
        # Chromium asks for an icon in its own time, also on pages that name none.
        is_chromiums = REFUSED.match(message.text) or message.location["url"].endswith("/favicon.ico")
        if message.type == "error" and not is_chromiums:
            self.world.errors.append(f"{self.name}: {message.text} ({message.location['url']})")

    async def open(self):
        """Load the page, or load it again."""
        known = len(self.world.unexpected_errors())
        await self._tab.goto(f"{self.world.url}/game")

        async def ready():
            assert not self.world.unexpected_errors()[known:], "\n".join(self.world.unexpected_errors())
            return await self.js("'standin' in globalThis")

        await until(ready, f"{self.name}'s page to be ready")
        await self.settle()

    reload = open

    async def close(self):
        await self._tab.close()

    async def devtools(self):
        """A session of Chromium's DevTools protocol."""
        return await self.raw.context.new_cdp_session(self._tab)

    async def chat(self, text):
        await self.raw.fill("#chat-message", text)
        await self.raw.press("#chat-message", "Enter")

    async def click_card(self, label):
        """Press the last button in the chat log that has this text."""
        await self.raw.locator(".chat-log button", has_text=label).last.click()

    async def answer_dialog(self, action=None):
        """Press a button of the open dialog by its action; by default the one that a roll dialog proposes."""
        button = f"[data-action='{action}']" if action else "[autofocus]"
        await self.raw.locator(f"dialog button{button}").last.click()

    async def queue_dice(self, *faces):
        """The next dice rolled on this page."""
        await self.js("(faces) => standin.queuedDice.push(...faces)", faces)

    async def select(self, *tokens):
        script = """(ids) => {
          canvas.tokens.releaseAll();
          return ids.every((id) => canvas.tokens.get(id).control({releaseOthers: false}));
        }"""
        assert await self.js(script, tokens), f"{self.name} may not select {tokens}"
        await self.settle()

    async def target(self, *tokens):
        await self.run("(ids) => canvas.tokens.setTargets(ids)", tokens)

    async def targets(self):
        return await self.js("game.user.targets.ids")

    async def move(self, token, waypoints, *, action=None, method="dragging", wait=True, **options):
        """Move through squares (or Foundry waypoints). Returns False if a wall or a hook stopped the token."""
        path = [{**({"action": action} if action else {}), **each} for each in _waypoints(waypoints)]
        script = "(id, path, options) => standin.find(id).move(path, options)"
        arrived = await self.js(script, token, path, {"method": method, **options})
        if wait:
            await self.world.settle()
        return arrived

    async def drag(self, token, waypoints):
        """Hold a token over a path without dropping it, which shows its ruler. `None` lets go."""
        await self.run("(id, path) => standin.drag(id, path)", token, waypoints and _waypoints(waypoints))
        await self.world.settle()

    async def update(self, ref, changes, **options):
        await self.run("(id, changes, options) => standin.find(id).update(changes, options)", ref, changes, options)

    async def delete(self, ref):
        await self.run("(id) => standin.find(id).delete()", ref)

    async def set_door(self, door, state):
        await self.update(door, {"ds": ["closed", "open", "locked"].index(state)})

    async def set_status(self, token, status, active=True):
        script = "(id, status, active) => standin.find(id).actor.toggleStatusEffect(status, {active})"
        await self.run(script, token, status, active)

    async def set_setting(self, key, value):
        await self.run("(namespace, key, value) => game.settings.set(namespace, key, value)", *key.split(".", 1), value)

    async def undo(self):
        await self.run("() => canvas.tokens.undoHistory()")

    async def view(self, scene):
        await self.run("(id) => game.scenes.get(id).view()", scene)
        await self.settle()

    async def hover(self, square):
        await self._pointer(square, ["pointermove"], {})

    async def click(self, square, *, button=0, shift=False):
        await self._pointer(square, ["pointermove", "pointerdown", "pointerup"], {"button": button, "shiftKey": shift})

    async def _pointer(self, square, events, options):
        script = "(events, point, options) => events.forEach((type) => standin.pointer(type, point, options))"
        await self.run(script, events, _point((square[0] + 0.5, square[1] + 0.5)), options)
        await self.settle()

    async def open_hud(self, token):
        """Select the token and return a locator for its HUD."""
        await self.select(token)
        await self.run("(id) => canvas.hud.token.bind(canvas.tokens.get(id))", token)
        return self.raw.locator("#token-hud")

    async def open_sheet(self, ref):
        """Return a locator for a document's configuration form."""
        sheet = await self.js("async (id) => (await standin.find(id).sheet.render({force: true})).id", ref)
        return self.raw.locator(f"#{sheet}")

    async def create_combat(self, initiatives, *, start=True):
        """`initiatives` maps each token to its initiative, or to None."""
        script = """async (initiatives, start) => {
          const combat = await Combat.create({scene: canvas.scene.id, active: true});
          await combat.createEmbeddedDocuments("Combatant", initiatives.map(([tokenId, initiative]) =>
            ({tokenId, initiative, sceneId: canvas.scene.id, actorId: standin.find(tokenId).actorId})));
          if (start) await combat.startCombat();
        }"""
        await self.run(script, list(initiatives.items()), start)

    async def next_turn(self):
        await self.run("() => game.combat.nextTurn()")

    async def roll_skill(self, token, skill, **config):
        """Roll as from the dnd5e sheet, with no dialog, and return the total."""
        script = "async (id, config) => (await standin.find(id).actor.rollSkill(config, {configure: false}))?.[0].total"
        return await self.js(script, token, {"skill": skill, **config})

    async def use_item(self, token, name):
        """Use a dnd5e item against the user's targets. An attack is rolled too, and its roll is returned."""
        script = """async (id, name) => {
          const [activity] = standin.find(id).actor.items.getName(name).system.activities;
          if (!await activity.use() || activity.type !== "attack") return null;
          return (await activity.rollAttack({}, {configure: false}))?.[0].toJSON();
        }"""
        return await self.js(script, token, name)
