"""Who is let in, by either link: the hello, the pairing, and its revocation."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bridge.errors import InputError
from bridge.limits import MAX_HELLO_BYTES, MAX_LINKS, MAX_UNPAIRED_LINKS
from bridge.net.session import Refused, Sessions
from bridge.pairing import PairingCodes, Pairings
from bridge.protocol.incoming import PROTOCOL, HelloMessage, read_message
from bridge.protocol.outgoing import RefusalReason, WelcomeMessage
from bridge.protocol.versions import age_of
from bridge.reading.fields import text
from rules.model.lines import say

HELLO_SECONDS = 10
CROWDED_HELLO_SECONDS = 2

# Gives a client's next message, or None once it has left.
Read = Callable[[], Awaitable[str | bytes | None]]


async def read_hello(read: Read) -> HelloMessage:
    """A client's first message. It is `Refused` unless that is a hello in our version of the protocol."""
    hello = None
    with suppress(InputError, TimeoutError):
        async with asyncio.timeout(HELLO_SECONDS):
            data = await read() or b""
        hello = read_message(data) if len(data) <= MAX_HELLO_BYTES else None
    if not isinstance(hello, HelloMessage):
        raise Refused(RefusalReason.BAD_MESSAGE)
    if hello.protocol != PROTOCOL:
        reason = RefusalReason.UPDATE_MODULE if hello.protocol < PROTOCOL else RefusalReason.UPDATE_SERVICE
        raise Refused(reason, say(f"refused.{reason}", module=hello.protocol, service=PROTOCOL))
    return hello


class Gate:
    """Admits clients by a pairing code or a token. It asks the pairings in a thread, since they may be locked."""

    def __init__(self, pairings: Pairings, codes: PairingCodes, sessions: Sessions) -> None:
        self.sessions = sessions
        self._pairings = pairings
        self._codes = codes
        self._silent = 0

    async def admit(self, read: Read, origin: str) -> tuple[str, WelcomeMessage]:
        """The id of the client's pairing and the welcome to send it, unless it is `Refused`."""
        if len(self.sessions.open) >= MAX_LINKS:
            raise _too_many(MAX_LINKS)
        try:
            hello = await self._hello(read)
            key, welcome = await self._pair(hello, origin)
        except InputError as error:
            raise Refused(RefusalReason.BAD_MESSAGE, error.line) from None
        version = text(hello.version)
        self.sessions.module_versions[key] = version if age_of(version) else ""
        return key, welcome

    async def drop_revoked(self) -> None:
        """Hangs up on each session whose pairing another process has revoked. It never returns."""
        checked = None
        while True:
            await asyncio.sleep(1)
            # A session that is new may have been admitted just before the revocation that was last seen.
            state = self._pairings.version(), {session.key for session in self.sessions.open}
            if state != checked:
                with suppress(InputError):
                    revoked = state[1] - {pairing.id for pairing in await asyncio.to_thread(self._pairings.all)}
                    checked = state
                    await self._refuse(revoked)

    async def _refuse(self, keys: set[str]) -> None:
        sessions = [session for session in self.sessions.open if session.key in keys]
        await asyncio.gather(*(session.refuse(Refused(RefusalReason.BAD_TOKEN)) for session in sessions))

    async def _hello(self, read: Read) -> HelloMessage:
        """Silent clients leave a newcomer less time to speak, but never keep it out."""
        is_crowded = self._silent >= MAX_UNPAIRED_LINKS
        self._silent += 1
        try:
            async with asyncio.timeout(CROWDED_HELLO_SECONDS if is_crowded else None):
                return await read_hello(read)
        except TimeoutError:
            raise _too_many(MAX_UNPAIRED_LINKS) from None
        finally:
            self._silent -= 1

    async def _pair(self, hello: HelloMessage, origin: str) -> tuple[str, WelcomeMessage]:
        if hello.code is None:
            if pairing := await asyncio.to_thread(self._pairings.find, hello.token or "", hello.world, origin):
                return pairing.id, WelcomeMessage()
            raise Refused(RefusalReason.BAD_TOKEN)
        if self._codes.is_locked:
            raise Refused(RefusalReason.TOO_MANY)
        if not self._codes.redeem(hello.code):
            raise Refused(RefusalReason.BAD_CODE)
        pairing, token = await asyncio.to_thread(self._pairings.add, hello.world, origin)
        return pairing.id, WelcomeMessage(token=token)


def _too_many(limit: int) -> Refused:
    return Refused(RefusalReason.TOO_MANY, say("refused.too-many-links", limit=limit))
