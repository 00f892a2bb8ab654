"""Each user's browser profile. Profiles are emptied and used again, since a cold tab costs four times a warm one."""

import json
from urllib.parse import quote
from weakref import WeakKeyDictionary

from .waiting import PATIENCE

# The client settings travel in a cookie, because a profile's start-up script cannot be changed later.
PRESET = """if (location.protocol.startsWith("http")) {
  const presets = JSON.parse(decodeURIComponent(/presets=([^;]*)/.exec(document.cookie)?.[1] ?? "{}"));
  for (const [key, value] of Object.entries(presets)) localStorage[key] ??= JSON.stringify(value);
}"""
# What a test may do with Playwright's page without leaving anything behind for the next one.
TRACELESS = {
    *("click", "evaluate", "expect_download", "fill", "inner_html", "inner_text", "input_value", "is_closed"),
    *("get_by_label", "get_by_role", "get_by_text", "keyboard", "locator", "press", "screenshot", "text_content"),
}
_spare = WeakKeyDictionary()


class Profile:
    def __init__(self, browser, context):
        self.context = context
        self.is_reusable = True
        self._browser = browser
        self._origin = None
        self._warm_tab = None

    @classmethod
    async def take(cls, browser, origin, *, cold=False):
        """Chromium keeps compiled scripts by address, so a profile that has been at this one is best."""
        spare = [] if cold else _spare.get(browser, [])
        if profile := next((each for each in reversed(spare) if each._origin == origin), None):
            spare.remove(profile)
            return profile
        profile = cls(browser, await browser.new_context(viewport={"width": 1280, "height": 720}))
        profile._origin = origin
        profile.is_reusable = origin.startswith("http://127.0.0.1:")  # any other is a proxy, which ends with its test
        profile.context.set_default_timeout(PATIENCE * 1000)
        await profile.context.add_init_script(PRESET)
        return profile

    async def preset(self, settings):
        await self.context.add_cookies([{"name": "presets", "value": quote(json.dumps(settings)), "url": self._origin}])

    async def open_tab(self):
        tab, self._warm_tab = self._warm_tab, None
        return tab or await self.context.new_page()

    async def give_back(self):
        """While the world's server still runs."""
        if not self.is_reusable:
            return await self.context.close()
        tab, *others = self.context.pages or [await self.context.new_page()]
        for other in others:
            await other.close()
        await self.context.clear_cookies()
        await tab.goto(f"{self._origin}/blank")
        await tab.evaluate("localStorage.clear(); sessionStorage.clear()")
        await tab.mouse.move(0, 0)
        self._warm_tab = tab
        return _spare.setdefault(self._browser, []).append(self)


class WatchedTab:
    """Playwright's page. Using its clock, its context or anything else that lasts retires the profile."""

    def __init__(self, tab, profile):
        self._tab, self._profile = tab, profile

    def __getattr__(self, name):
        self._profile.is_reusable &= name in TRACELESS
        return getattr(self._tab, name)
