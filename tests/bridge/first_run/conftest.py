from contextlib import AsyncExitStack

import aiohttp
import pytest

from bridge.front import opening
from bridge.net.address import Address
from bridge.server import running
from tests.browser.harness import until


class Visit:
    """A service that starts as with `--open`, and a browser that has signed in to it."""

    def __init__(self, home, stack):
        self.home, self._stack = home, stack
        self.announced = []

    async def open(self, address=None):
        self.front = await self._stack.enter_async_context(opening(self.home, 0, address or Address()))
        self.url = f"http://127.0.0.1:{self.front.port.number}"
        self.http = await self.browser()
        await self.http.get("/", params={"key": self.front.sign_in.key}, allow_redirects=False)
        return self

    async def browser(self):
        jar = aiohttp.CookieJar(unsafe=True)
        return await self._stack.enter_async_context(aiohttp.ClientSession(self.url, cookie_jar=jar))

    async def become_ready(self):
        self.service = await self._stack.enter_async_context(running(self.front, self.announced.append))

    async def restart(self):
        await self._stack.aclose()
        await self.open()

    async def state(self):
        async with self.http.get("/first-run/state?thorough", raise_for_status=True) as response:
            return await response.json()

    async def post(self, path, **wish):
        """The code of what went wrong, if anything."""
        async with self.http.post(f"/first-run/{path}", json=wish, headers={"Origin": self.url}) as response:
            return None if response.ok else (await response.json())["line"]["code"]

    async def login_reaches(self, stage):
        async def reached():
            login = (await self.state())["login"]
            return login["stage"] == stage and login

        return await until(reached, f"the login link to be {stage}")


@pytest.fixture
def usual_place(tmp_path, monkeypatch):
    monkeypatch.setattr("bridge.installing.usual_places", lambda: [tmp_path / "FoundryVTT"])
    return tmp_path / "FoundryVTT"


@pytest.fixture
async def unopened(tmp_path, usual_place):
    async with AsyncExitStack() as stack:
        yield Visit(tmp_path / "home", stack)


@pytest.fixture
async def visit(unopened):
    return await unopened.open()
