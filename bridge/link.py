"""The websocket that a module dials: the handshake, then one `World` for as long as the socket lasts."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import count

from aiohttp import WSMsgType, web
from pydantic_core import to_json

from bridge import VERSION, protocol
from bridge.errors import InputError
from bridge.limits import MAX_MESSAGE_BYTES
from bridge.live.replies import encode
from bridge.live.world import World
from bridge.pairing import Pairing, PairingCodes, Pairings
from bridge.protocol import PROTOCOL, Document
from rules.lines import Line, say

HELLO_SECONDS = 10
PING_SECONDS = 10
# A frozen tab answers nothing, but keeps its socket open.
SILENCE_SECONDS = 120


class Refused(Exception):
    def __init__(self, reason: str, line: Line | None = None) -> None:
        super().__init__(reason)
        self.message = {"type": "refused", "reason": reason, "line": encode(line or say(f"refused.{reason}"))}


class Link:
    """One paired connection."""

    def __init__(self, socket: web.WebSocketResponse, pairing: Pairing) -> None:
        self.socket = socket
        self.pairing = pairing
        self.world = World()
        self.silent_seconds = 0

    async def keep_time(self) -> None:
        with suppress(ConnectionError):
            for second in count(1):
                await asyncio.sleep(1)
                self.silent_seconds += 1
                if self.silent_seconds > SILENCE_SECONDS:
                    await self.socket.close()
                    return
                pings = [] if second % PING_SECONDS else [{"type": "ping", "id": second}]
                await _send(self.socket, [*self.world.pass_second(), *pings])


class Links:
    def __init__(self, pairings: Pairings, codes: PairingCodes, announce: Callable[[Line], None]) -> None:
        self.open: set[Link] = set()
        self._pairings = pairings
        self._codes = codes
        self._announce = announce

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(max_msg_size=MAX_MESSAGE_BYTES, compress=False, timeout=2)
        await socket.prepare(request)
        with suppress(ConnectionError):
            try:
                await self._run(Link(socket, await self._greet(socket, request.headers.get("Origin", ""))))
            except Refused as refused:
                await _refuse(socket, refused)
        return socket

    async def close_all(self) -> None:
        await asyncio.gather(*(link.socket.close() for link in self.open))

    async def _greet(self, socket: web.WebSocketResponse, origin: str) -> Pairing:
        try:
            frame = await socket.receive(HELLO_SECONDS)
            hello = protocol.read_message(frame.data) if frame.type is WSMsgType.TEXT else None
        except (InputError, TimeoutError):
            hello = None
        if not isinstance(hello, protocol.Hello):
            raise Refused("bad-message")
        if hello.protocol != PROTOCOL:
            reason = "update-module" if hello.protocol < PROTOCOL else "update-service"
            raise Refused(reason, say(f"refused.{reason}", module=hello.protocol, service=PROTOCOL))
        try:
            pairing, token = self._admit(hello, origin)
        except InputError as error:
            raise Refused("bad-message", error.line) from None
        welcome = {"type": "welcome", "protocol": PROTOCOL, "version": VERSION}
        await _send(socket, [welcome | ({"token": token} if token else {})])
        return pairing

    def _admit(self, hello: protocol.Hello, origin: str) -> tuple[Pairing, str | None]:
        if hello.code is None:
            if pairing := self._pairings.find(hello.token or "", hello.world, origin):
                return pairing, None
            raise Refused("bad-token")
        if self._codes.is_locked:
            raise Refused("too-many")
        if not self._codes.redeem(hello.code):
            raise Refused("bad-code")
        return self._pairings.add(hello.world, origin)

    async def _run(self, link: Link) -> None:
        self.open.add(link)
        clock = asyncio.create_task(link.keep_time())
        try:
            async for frame in link.socket:
                if frame.type is not WSMsgType.TEXT and frame.type is not WSMsgType.BINARY:
                    break
                link.silent_seconds = 0
                was_leading = link.world.is_leading
                replies = link.world.receive(frame.data)
                if link.world.is_leading and not was_leading:
                    await self._take_lead(link)
                await _send(link.socket, replies)
                # Messages that have piled up are read without a pause, which would keep the other worlds waiting.
                await asyncio.sleep(0)
        finally:
            self.open.discard(link)
            clock.cancel()

    async def _take_lead(self, link: Link) -> None:
        """Two tabs of one browser share a pairing. Should both think that they hold the lease, the later one does."""
        self._announce(say("serve.linked", world=link.world.title or link.pairing.world))
        for other in list(self.open):
            if other is not link and other.pairing.id == link.pairing.id and other.world.is_leading:
                other.world = World()
                with suppress(ConnectionError):
                    await _refuse(other.socket, Refused("replaced"))


async def _send(socket: web.WebSocketResponse, messages: Iterable[Document]) -> None:
    for message in messages:
        await socket.send_frame(to_json(message, inf_nan_mode="null"), WSMsgType.TEXT)


async def _refuse(socket: web.WebSocketResponse, refused: Refused) -> None:
    await _send(socket, [refused.message])
    await socket.close()
