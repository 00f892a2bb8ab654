"""A running world: lay it out, then join it."""

import json
import re
from urllib.parse import urljoin

from .layout import MODULE_ID, Layout
from .page import Page
from .profiles import Profile
from .server import ROOT, Server
from .waiting import until

SHIPPED_MODULE = ROOT / "foundry-module"
VERSIONS = {13: "13.351", 14: "14.369"}
SYSTEM_VERSIONS = {13: {"dnd5e": "5.3.3", "pf2e": "7.8.0"}, 14: {"dnd5e": "6.0.0", "pf2e": "8.2.0"}}


def inline_module(folder, source, **manifest):
    """Write a module of one script, with the id `probe`, and return its folder."""
    manifest = {"id": "probe", "esmodules": ["main.mjs"], "socket": True, **manifest}
    (folder / "module.json").write_text(json.dumps(manifest), encoding="utf-8")
    (folder / "main.mjs").write_text(source, encoding="utf-8")
    return folder


class World(Layout):
    """The options below, like the layout, may be changed until the world starts."""

    def __init__(self, browser, service_url, *, generation=13, system="dnd5e", modules=(SHIPPED_MODULE,), prefix=""):
        super().__init__()
        self.generation, self.system, self.modules, self.prefix = generation, system, modules, prefix
        self.service_url = service_url
        self.id = "standin"
        self.token_speed = 20
        self.url = None
        self.pages = []
        self.errors = []
        self._expected = []
        self._browser = browser
        self._profiles = {}
        self._has_another_copy = False
        self._server = Server()

    def run_beside(self, folder, *ids):
        """Switch on models of other modules, from tests/standin/modules. They load first, in this order."""
        models = []
        for id in ids:
            (folder / id).mkdir()
            source = (ROOT / "tests" / "standin" / "modules" / f"{id}.mjs").read_text("utf-8")
            models.append(inline_module(folder / id, source, id=id, title=id))
        self.modules = [*models, *self.modules]

    async def start(self):
        """Start the server, if `join` has not, and return its address."""
        if self.url is None:
            manifests = {path: json.loads((path / "module.json").read_text("utf-8")) for path in self.modules}
            # A warm profile would load the shipped module from its cache instead.
            self._has_another_copy = any(
                manifest["id"] == MODULE_ID and path != SHIPPED_MODULE for path, manifest in manifests.items()
            )
            prefix = f"/{self.prefix}" if self.prefix else ""
            config = {
                "world": self.data,
                "worldId": self.id,
                "title": "Stand-in World",
                "running": True,
                "generation": self.generation,
                "version": VERSIONS[self.generation],
                "system": {"id": self.system, "version": SYSTEM_VERSIONS[self.generation].get(self.system, "1.0.0")},
                "modules": [{"folder": str(path), "manifest": manifest} for path, manifest in manifests.items()],
                "passwords": self.passwords,
                "prefix": prefix,
                "tokenSpeed": self.token_speed,
            }
            self.url = f"http://127.0.0.1:{await self._server.start(config)}{prefix}"
        return self.url

    def _add(self, *args, **keywords):
        assert not getattr(self, "url", None), "The world has started: make further documents through a page."
        return super()._add(*args, **keywords)

    async def join(self, name, *, language="en", settings=None):
        """Open a page as a user; a second time, another tab. `settings` presets client settings by full key."""
        user = self.user(name)
        await self.start()
        if name not in self._profiles:
            ours = {f"{MODULE_ID}.serviceUrl": self.service_url, f"{MODULE_ID}.setupDismissed": True}
            origin = urljoin(self.url, "/").rstrip("/")
            self._profiles[name] = await Profile.take(self._browser, origin, cold=self._has_another_copy)
            await self._profiles[name].preset({**ours, "core.language": language, **(settings or {})})
            await self._log_in(self._profiles[name].context, user)
        page = Page(await self._profiles[name].open_tab(), self._profiles[name], self, name, user)
        self.pages.append(page)
        await page.open()
        return page

    async def _log_in(self, context, user):
        await context.request.get(f"{self.url}/join")
        login = {"action": "join", "userid": user, "userId": user, "password": self.passwords[user]}
        answer = await context.request.post(f"{self.url}/join", data=login, headers={"Origin": self.url})
        assert answer.ok, await answer.text()

    async def settle(self):
        """Wait until every open page has drawn what the server holds. The service may still have more to say."""
        for page in self.pages:
            if not page.raw.is_closed():
                await page.settle()

    async def stored(self, ref=None):
        """The server's data: the whole world, or one document."""
        world = await self._server.ask("stored")
        holders = [*world["scenes"], world]
        lists = [value for holder in holders for value in holder.values() if isinstance(value, list)]
        return next((each for entries in lists for each in entries if each["_id"] == ref), None) if ref else world

    async def flags(self, ref):
        return (await self.stored(ref))["flags"].get(MODULE_ID, {})

    async def writes(self, type=None):
        """Every write so far, as `{user, type, action, operation, error}`."""
        return [write for write in await self._server.ask("writes") if type in (None, write["type"])]

    async def relayed(self):
        """Every module socket message so far, as `{event, sender, recipients, data}`."""
        return await self._server.ask("relayed")

    async def reject_writes(self, count=1, *, type=None, user=None):
        await self._fault("reject", count, type, user)

    async def hold_writes(self, count=1, *, type=None, user=None):
        """Delay writes, and their sender's later ones, until `release_writes`."""
        await self._fault("hold", count, type, user)

    async def _fault(self, kind, count, type, user):
        await self._server.ask("fault", {"kind": kind, "count": count, "type": type, "user": user and self.users[user]})

    async def wait_until_held(self):
        return await until(lambda: self._server.ask("held"), "a write to be held")

    async def release_writes(self):
        await self._server.ask("release")

    async def tamper(self, ref, changes):
        """Change stored data on the server and on every page, with no hook and no redraw."""
        operation = {"updates": [{**changes, "_id": ref}], "parentUuid": ref.scene and f"Scene.{ref.scene}"}
        await self._server.ask("tamper", {"type": ref.type, "action": "update", "operation": operation})
        await self.settle()

    async def cut(self, name):
        """Drop a user's sockets. Pages reconnect, and have missed what happened meanwhile."""
        await self._server.ask("cut", self.users[name])

    async def set_running(self, running):
        """Whether `/api/status` and `getJoinData` report a running world."""
        await self._server.ask("running", running)

    def expect_error(self, pattern):
        """Allow page errors that match a regular expression."""
        self._expected.append(pattern)

    def unexpected_errors(self):
        return [error for error in self.errors if not any(re.search(pattern, error) for pattern in self._expected)]

    async def close(self):
        for page in self.pages:
            page.stop_listening()
        while self._profiles:
            await self._profiles.popitem()[1].give_back()
        await self._server.stop()
