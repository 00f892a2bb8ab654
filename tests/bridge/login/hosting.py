"""The stand-in server with no browser, the login link in this process, and users who speak its framing by hand."""

import asyncio
import json
from contextlib import AsyncExitStack

from bridge.net.gate import Gate
from bridge.net.login.connection import LoginLink
from bridge.net.login.signing_in import Account, sign_in
from bridge.net.login.site import read_site
from bridge.net.login.socketio import opened
from bridge.net.session import Sessions
from bridge.pairing import PairingCodes, Pairings
from tests.browser.harness import World, until
from tests.browser.harness.service import PASSWORD

EVENT = "module.stealth-bridge"


class Host(World):
    def __init__(self, home, **options):
        super().__init__(None, "", **options)
        self.account = self.user("Stealth", password=PASSWORD)
        self.user("ann")
        self.pairings, self.codes, self.sessions = Pairings(home), PairingCodes(print), Sessions(print)
        self.gate = Gate(self.pairings, self.codes, self.sessions)
        self.joins, self.interruptions = [], []
        self.control = self._server.ask
        self._stack = AsyncExitStack()

    def link(self, url=None, name="Stealth", password=PASSWORD, certificate=None):
        site = read_site(url or self.url, certificate)
        link = LoginLink(site, Account(name, password), self.gate)
        return link.keep_up(self.joins.append, lambda line: self.interruptions.append(line.code))

    async def connect(self, **options):
        await self.start()
        self._in_background(self.gate.drop_revoked())
        task = self._in_background(self.link(**options))
        await until(lambda: self.joins or (task.done() and task.result()))

    async def set_role(self, name, role):
        operation = {"updates": [{"_id": self.users[name], "role": role}]}
        await self.control("modify", {"type": "User", "action": "update", "operation": operation})

    async def tab(self, name, link="tab"):
        site = read_site(self.url)
        socket = await self._stack.enter_async_context(opened(site, await sign_in(site, Account(name, ""))))
        tab = Tab(socket, self.account, link)
        self._in_background(tab.listen())
        return tab

    async def paired_tab(self, name, link="tab"):
        tab = await self.tab(name, link)
        await tab.hello(code=self.codes.code)
        tab.token = (await tab.next())["token"]
        return tab

    async def sent_by_service(self):
        return [each for each in await self.relayed() if each["sender"] == self.account]

    def _in_background(self, work):
        task = asyncio.create_task(work)

        async def stop():
            task.cancel()
            await asyncio.gather(task, return_exceptions=True)

        self._stack.push_async_callback(stop)
        return task

    async def close(self):
        await self._stack.aclose()
        await super().close()


class Tab:
    def __init__(self, socket, account, link):
        self.socket, self.account, self.link = socket, account, link
        self.sent = 0
        self.messages = []
        self.is_closed = False

    async def listen(self):
        text = ""
        while True:
            name, *arguments = await self.socket.next_event()
            if name == EVENT and isinstance(frame := arguments[0], dict) and frame.get("link") == self.link:
                self.is_closed |= frame.get("close", False)
                text += frame.get("text", "")
                if text and not frame.get("more"):
                    self.messages.append(json.loads(text))
                    text = ""

    async def emit(self, data):
        await self.socket.emit(EVENT, data, {"recipients": [self.account]})

    async def frame(self, **fields):
        await self.emit({"type": "relay", "link": self.link, "n": self.sent, **fields})
        self.sent += 1

    async def send(self, **message):
        await self.frame(text=json.dumps(message))

    async def hello(self, **credentials):
        await self.send(**{"type": "hello", "protocol": 1, "world": "standin", **credentials})

    async def next(self):
        """The next message that is not the service's heartbeat."""
        while True:
            await until(lambda: self.messages)
            if (message := self.messages.pop(0))["type"] != "ping":
                return message

    async def is_answered(self):
        await self.send(type="ping", id="here")
        return await self.next() == {"type": "pong", "id": "here"}
