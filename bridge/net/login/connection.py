"""Keeps the service signed in to a world, and runs a session for each GM tab that is paired with it."""

import asyncio
import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import NoReturn

from bridge.net.gate import Gate
from bridge.net.login.channel import Channel
from bridge.net.login.relay import Relay
from bridge.net.login.signing_in import Account, sign_in
from bridge.net.login.site import AccountError, LoginError, Site
from bridge.net.login.socketio import opened
from bridge.net.session import Refused, Session
from bridge.protocol.outgoing import as_json
from rules.model.lines import Line, say

FIRST_RETRY_SECONDS = 0.5
LONGEST_RETRY_SECONDS = 8
# A host may ban an address that sends one wrong password after another.
LONGEST_ACCOUNT_RETRY_SECONDS = 120


@dataclass
class LoginLink:
    """The link by which the service joins a world as a player, for a GM whose browser cannot dial it."""

    site: Site
    account: Account
    gate: Gate

    async def keep_up(self, joined: Callable[[str], None], interrupted: Callable[[Line], None]) -> NoReturn:
        """Joins again after each interruption. Only the first try can raise. `joined` gets the account's id."""
        has_joined = False
        told: set[str] = set()
        delay = FIRST_RETRY_SECONDS
        while True:
            try:
                async with opened(self.site, await sign_in(self.site, self.account)) as socket:
                    relay = Relay(socket, self._converse, self.account.name)
                    await relay.enter()
                    has_joined, told, delay = True, set(), FIRST_RETRY_SECONDS
                    joined(relay.user_id)
                    await relay.run()
                raise LoginError(say("login.no-world", url=self.site.url))
            except LoginError as error:
                if not has_joined:
                    raise
                if error.line.code not in told:
                    told.add(error.line.code)
                    interrupted(error.line)
                longest = LONGEST_ACCOUNT_RETRY_SECONDS if isinstance(error, AccountError) else LONGEST_RETRY_SECONDS
            await asyncio.sleep(min(delay, longest) * random.uniform(0.5, 1))
            delay = min(delay * 2, longest)

    async def _converse(self, channel: Channel) -> None:
        try:
            # The world's address stands where a browser's Origin would.
            key, welcome = await self.gate.admit(channel.read, self.site.url)
        except Refused as refused:
            await channel.write(as_json(refused.message))
            return
        await channel.write(as_json(welcome))
        async with self.gate.sessions.running(Session(key, channel.write, channel.close)) as receive:
            while message := await channel.read():
                await receive(message)
