"""The websocket that a module dials: the handshake, then one session for as long as the socket lasts."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress

from aiohttp import WSMsgType, web

from bridge.limits import MAX_MESSAGE_BYTES
from bridge.net.gate import Gate
from bridge.net.session import Refused, Session, Sessions
from bridge.protocol.outgoing import WelcomeMessage, as_json

CLOSING_SECONDS = 2


class Socket(web.WebSocketResponse):
    """A client's websocket, as a carrier of text messages."""

    def __init__(self, request: web.Request) -> None:
        # aiohttp hangs up without a word, so it is left only the messages that are far past the limit.
        super().__init__(max_msg_size=2 * MAX_MESSAGE_BYTES, compress=False, timeout=CLOSING_SECONDS)
        self._carrier = request.transport

    async def read(self) -> str | bytes | None:
        frame = await self.receive()
        return frame.data if frame.type is WSMsgType.TEXT or frame.type is WSMsgType.BINARY else None

    async def write_text(self, data: bytes) -> None:
        await self.send_frame(data, WSMsgType.TEXT)

    async def hang_up(self) -> None:
        """Closes it, by force if need be: an ordinary close waits for ever on a client that has stopped reading."""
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


async def converse(socket: Socket, sessions: Sessions, admission: Awaitable[tuple[str, WelcomeMessage]]) -> None:
    """Runs a session until its client leaves. `admission` gives the key and the welcome, unless it is `Refused`."""
    with suppress(ConnectionError):
        try:
            key, welcome = await admission
        except Refused as refused:
            await socket.write_text(as_json(refused.message))
            await socket.hang_up()
            return
        await socket.write_text(as_json(welcome))
        async with sessions.running(Session(key, socket.write_text, socket.hang_up)) as receive:
            while (message := await socket.read()) is not None:
                await receive(message)


async def serve(gate: Gate, request: web.Request) -> Socket:
    """Handles a request for `/link`."""
    socket = await accept(request)
    await converse(socket, gate.sessions, gate.admit(socket.read, request.headers.get("Origin", "")))
    return socket
