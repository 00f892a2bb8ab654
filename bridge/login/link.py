"""Keeps the service signed in to a world, and runs a session for each GM tab that is paired with it."""

import asyncio
import random
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import NoReturn

from bridge import protocol
from bridge.errors import InputError
from bridge.link import HELLO_SECONDS, WELCOME
from bridge.login.address import AccountError, LoginError, Site
from bridge.login.channel import Channel
from bridge.login.relay import Relay
from bridge.login.signing_in import Account, sign_in
from bridge.login.socketio import opened
from bridge.pairing import Pairing, PairingCodes, Pairings
from bridge.session import Refused, Session, Sessions, as_json, check_protocol
from rules.lines import Line, say

FIRST_RETRY_SECONDS = 0.5
LONGEST_RETRY_SECONDS = 8
# A host may ban an address that sends one wrong password after another.
LONGEST_ACCOUNT_RETRY_SECONDS = 120


@dataclass
class LoginLink:
    site: Site
    account: Account
    pairings: Pairings
    codes: PairingCodes
    sessions: Sessions

    async def keep_up(self, joined: Callable[[str], None], interrupted: Callable[[Line], None]) -> NoReturn:
        """`joined` gets the account's id. A failure raises `LoginError` until the first success, and never after it."""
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
            pairing, token = self._admit(await _read_hello(channel))
        except Refused as refused:
            await channel.write(as_json(refused.message))
            return
        await channel.write(as_json(WELCOME | ({"token": token} if token else {})))
        session = Session(pairing.id, channel.write, channel.close)
        revocation = asyncio.create_task(self._end_if_revoked(session))
        try:
            async with self.sessions.running(session) as receive:
                while message := await channel.read():
                    await receive(message)
        finally:
            revocation.cancel()

    async def _end_if_revoked(self, session: Session) -> None:
        """A pairing is revoked by another process."""
        version = None
        while True:
            await asyncio.sleep(1)
            if version != (version := self.pairings.version()):
                with suppress(InputError):
                    if all(pairing.id != session.key for pairing in self.pairings.all()):
                        await session.refuse(Refused("bad-token"))

    def _admit(self, hello: protocol.Hello) -> tuple[Pairing, str | None]:
        """The world's address stands where a browser's Origin would."""
        try:
            if hello.code is None:
                if pairing := self.pairings.find(hello.token or "", hello.world, self.site.url):
                    return pairing, None
                raise Refused("bad-token")
            if self.codes.is_locked:
                raise Refused("too-many")
            if not self.codes.redeem(hello.code):
                raise Refused("bad-code")
            return self.pairings.add(hello.world, self.site.url)
        except InputError as error:
            raise Refused("bad-message", error.line) from None


async def _read_hello(channel: Channel) -> protocol.Hello:
    try:
        async with asyncio.timeout(HELLO_SECONDS):
            hello = protocol.read_message(await channel.read() or b"")
    except (InputError, TimeoutError):
        hello = None
    if not isinstance(hello, protocol.Hello):
        raise Refused("bad-message")
    check_protocol(hello)
    return hello
