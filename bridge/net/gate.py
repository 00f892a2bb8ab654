"""Who is let in, by either link: the hello, the pairing, and its revocation."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bridge import VERSION
from bridge.errors import InputError
from bridge.limits import MAX_LINKS, MAX_UNPAIRED_LINKS
from bridge.net.session import Refused, Sessions
from bridge.pairing import PairingCodes, Pairings
from bridge.protocol.incoming import PROTOCOL, Hello, read_message
from bridge.reading.fields import Document
from rules.model.lines import say

HELLO_SECONDS = 10
WELCOME: Document = {"type": "welcome", "protocol": PROTOCOL, "version": VERSION}

# Gives a client's next message, or None once it has left.
Read = Callable[[], Awaitable[str | bytes | None]]


async def read_hello(read: Read) -> Hello:
    try:
        async with asyncio.timeout(HELLO_SECONDS):
            hello = read_message(await read() or b"")
    except (InputError, TimeoutError):
        hello = None
    if not isinstance(hello, Hello):
        raise Refused("bad-message")
    if hello.protocol != PROTOCOL:
        reason = "update-module" if hello.protocol < PROTOCOL else "update-service"
        raise Refused(reason, say(f"refused.{reason}", module=hello.protocol, service=PROTOCOL))
    return hello


class Gate:
    def __init__(self, pairings: Pairings, codes: PairingCodes, sessions: Sessions) -> None:
        self.sessions = sessions
        self._pairings = pairings
        self._codes = codes
        self._unpaired = 0

    async def admit(self, read: Read, origin: str) -> tuple[str, Document]:
        """The id of the client's pairing and the welcome to send it, unless it is `Refused`."""
        for held, limit in ((len(self.sessions.open), MAX_LINKS), (self._unpaired, MAX_UNPAIRED_LINKS)):
            if held >= limit:
                raise Refused("too-many", say("refused.too-many-links", limit=limit))
        self._unpaired += 1
        try:
            return self._pair(await read_hello(read), origin)
        except InputError as error:
            raise Refused("bad-message", error.line) from None
        finally:
            self._unpaired -= 1

    async def drop_revoked(self) -> None:
        """Runs for as long as the service does, since a pairing is revoked by another process."""
        version = None
        while True:
            await asyncio.sleep(1)
            if version != (version := self._pairings.version()):
                with suppress(InputError):
                    valid = {pairing.id for pairing in self._pairings.all()}
                    revoked = [session for session in self.sessions.open if session.key not in valid]
                    await asyncio.gather(*(session.refuse(Refused("bad-token")) for session in revoked))

    def _pair(self, hello: Hello, origin: str) -> tuple[str, Document]:
        if hello.code is None:
            if pairing := self._pairings.find(hello.token or "", hello.world, origin):
                return pairing.id, WELCOME
            raise Refused("bad-token")
        if self._codes.is_locked:
            raise Refused("too-many")
        if not self._codes.redeem(hello.code):
            raise Refused("bad-code")
        pairing, token = self._pairings.add(hello.world, origin)
        return pairing.id, WELCOME | {"token": token}
