"""The websocket that a module dials: the handshake, then one session for as long as the socket lasts."""

from contextlib import suppress

from aiohttp import WSMsgType, web

from bridge import VERSION, protocol
from bridge.errors import InputError
from bridge.limits import MAX_MESSAGE_BYTES
from bridge.pairing import Pairing, PairingCodes, Pairings
from bridge.protocol import PROTOCOL
from bridge.session import Refused, Session, Sessions, as_json, check_protocol

HELLO_SECONDS = 10
WELCOME = {"type": "welcome", "protocol": PROTOCOL, "version": VERSION}


async def accept(request: web.Request) -> web.WebSocketResponse:
    socket = web.WebSocketResponse(max_msg_size=MAX_MESSAGE_BYTES, compress=False, timeout=2)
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


async def converse(socket: web.WebSocketResponse, sessions: Sessions, key: str) -> None:
    """With a client that has been welcomed, until it leaves."""
    session = Session(key, lambda data: socket.send_frame(data, WSMsgType.TEXT), socket.close)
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

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = await accept(request)
        with suppress(ConnectionError):
            try:
                pairing, token = self._admit(await read_hello(socket), request.headers.get("Origin", ""))
            except Refused as refused:
                await socket.send_frame(as_json(refused.message), WSMsgType.TEXT)
                await socket.close()
            else:
                await socket.send_json(WELCOME | ({"token": token} if token else {}))
                await converse(socket, self._sessions, pairing.id)
        return socket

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
