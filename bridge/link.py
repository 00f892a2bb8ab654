"""The websocket that a module dials: the handshake, then one session for as long as the socket lasts."""

import asyncio
from contextlib import suppress

from aiohttp import WSMsgType, web

from bridge import VERSION, protocol
from bridge.errors import InputError
from bridge.limits import MAX_LINKS, MAX_MESSAGE_BYTES, MAX_UNPAIRED_LINKS
from bridge.pairing import Pairing, PairingCodes, Pairings
from bridge.protocol import PROTOCOL
from bridge.session import Refused, Session, Sessions, as_json, check_protocol
from rules.lines import say

HELLO_SECONDS = 10
CLOSING_SECONDS = 2
WELCOME = {"type": "welcome", "protocol": PROTOCOL, "version": VERSION}


class Socket(web.WebSocketResponse):
    def __init__(self, request: web.Request) -> None:
        # aiohttp hangs up without a word, so it is left only the messages that are far past the limit.
        super().__init__(max_msg_size=2 * MAX_MESSAGE_BYTES, compress=False, timeout=CLOSING_SECONDS)
        self._carrier = request.transport

    async def hang_up(self) -> None:
        """An ordinary close waits for ever on a client that has stopped reading."""
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(CLOSING_SECONDS):
                    await self.close()
        finally:
            if self._carrier and self._carrier.get_write_buffer_size():
                self._carrier.abort()


async def accept(request: web.Request) -> Socket:
    socket = Socket(request)
    await socket.prepare(request)
    return socket


async def read_hello(socket: web.WebSocketResponse) -> protocol.Hello:
    try:
        frame = await socket.receive(HELLO_SECONDS)
        hello = protocol.read_message(frame.data) if frame.type is WSMsgType.TEXT else None
    except (InputError, TimeoutError):
        hello = None
    if not isinstance(hello, protocol.Hello):
        raise Refused("bad-message")
    check_protocol(hello)
    return hello


async def converse(socket: Socket, sessions: Sessions, key: str) -> None:
    """With a client that has been welcomed, until it leaves."""
    session = Session(key, lambda data: socket.send_frame(data, WSMsgType.TEXT), socket.hang_up)
    async with sessions.running(session) as receive:
        async for frame in socket:
            if frame.type is not WSMsgType.TEXT and frame.type is not WSMsgType.BINARY:
                break
            await receive(frame.data)


class Link:
    def __init__(self, pairings: Pairings, codes: PairingCodes, sessions: Sessions) -> None:
        self._pairings = pairings
        self._codes = codes
        self._sessions = sessions
        self._unpaired = 0
        self._admitted: set[str] = set()  # pairings; a session can also come in by another way

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = await accept(request)
        with suppress(ConnectionError):
            try:
                pairing, token = self._admit(await self._greet(socket), request.headers.get("Origin", ""))
            except Refused as refused:
                await socket.send_frame(as_json(refused.message), WSMsgType.TEXT)
                await socket.close()
            else:
                self._admitted.add(pairing.id)
                await socket.send_json(WELCOME | ({"token": token} if token else {}))
                await converse(socket, self._sessions, pairing.id)
        return socket

    async def drop_revoked(self) -> None:
        """Runs for as long as the service does, since a pairing is revoked by another process."""
        version = None
        while True:
            await asyncio.sleep(1)
            if version != (version := self._pairings.version()):
                with suppress(InputError):
                    gone = self._admitted - {pairing.id for pairing in self._pairings.all()}
                    self._admitted -= gone
                    revoked = [session for session in self._sessions.open if session.key in gone]
                    await asyncio.gather(*(session.refuse(Refused("bad-token")) for session in revoked))

    async def _greet(self, socket: web.WebSocketResponse) -> protocol.Hello:
        for held, limit in ((len(self._sessions.open), MAX_LINKS), (self._unpaired, MAX_UNPAIRED_LINKS)):
            if held >= limit:
                raise Refused("too-many", say("refused.too-many-links", limit=limit))
        self._unpaired += 1
        try:
            return await read_hello(socket)
        finally:
            self._unpaired -= 1

    def _admit(self, hello: protocol.Hello, origin: str) -> tuple[Pairing, str | None]:
        try:
            if hello.code is None:
                if pairing := self._pairings.find(hello.token or "", hello.world, origin):
                    return pairing, None
                raise Refused("bad-token")
            if self._codes.is_locked:
                raise Refused("too-many")
            if not self._codes.redeem(hello.code):
                raise Refused("bad-code")
            return self._pairings.add(hello.world, origin)
        except InputError as error:
            raise Refused("bad-message", error.line) from None
