"""As much of Socket.IO as Foundry needs of us: events and requests, as text, over one websocket."""

import asyncio
import json
import re
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from typing import Any
from urllib.parse import urlencode

from pydantic import BaseModel, Field, ValidationError
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from bridge.net.login.site import ANSWER_SECONDS, LoginError, Site
from bridge.protocol.incoming import LONGEST_READ_AT_ONCE
from bridge.reading.fields import let_others_run
from rules.model.lines import say

MOST_BYTES = 512 * 1024 * 1024  # the whole world comes as one message
_OPEN, _PING, _PONG, _CONNECT, _EVENT, _REPLY = "0", "2", "3", "40", "42", "43"
_ENDINGS = ("1", "41", "44")
_CARRIES_LIST = re.compile(r"(4[23])\d*(?=\[)")


class _Opening(BaseModel):
    interval: float = Field(25_000, alias="pingInterval")
    timeout: float = Field(20_000, alias="pingTimeout")


class FoundrySocket:
    """Foundry's socket, read by one task. Each method raises `ConnectionError` once it has ended or fallen silent."""

    def __init__(self, websocket: ClientConnection) -> None:
        self._websocket = websocket
        self._silence_seconds: float = ANSWER_SECONDS

    async def emit(self, event: str, *arguments: object) -> None:
        await self._send(_EVENT + json.dumps([event, *arguments], ensure_ascii=False, separators=(",", ":")))

    async def ask(self, event: str, seconds: float = ANSWER_SECONDS) -> Any:
        """Sends a request and gives its reply. Events that come first are dropped: the reply is newer."""
        await self._send(f"{_EVENT}0{json.dumps([event])}")
        self._silence_seconds, usual = seconds, self._silence_seconds  # pings queue up behind a long reply
        async with asyncio.timeout(seconds):
            reply = await self._next(_REPLY)
        self._silence_seconds = usual
        return reply[0]

    async def next_event(self) -> list[Any]:
        """Waits for an event, and gives its name, then its arguments."""
        return await self._next(_EVENT)

    async def greet(self) -> None:
        opening = _Opening.model_validate_json((await self._packet()).removeprefix(_OPEN))
        self._silence_seconds = (opening.interval + opening.timeout) / 1000
        await self._send(_CONNECT)
        while (await self.next_event())[0] != "session":
            pass

    async def _next(self, kind: str) -> list[Any]:
        while True:
            packet = await self._packet()
            if (start := _CARRIES_LIST.match(packet)) and start[1] == kind:
                # Players' messages come this way too, and one that cannot be read must not end the link.
                with suppress(ValueError, RecursionError):
                    values: list[Any] = await _parsed(packet[start.end() :])
                    if values:
                        return values

    async def _packet(self) -> str:
        while True:
            try:
                async with asyncio.timeout(self._silence_seconds):
                    packet = await self._websocket.recv()
            except (ConnectionClosed, TimeoutError):
                raise ConnectionResetError from None
            if packet == _PING:
                await self._send(_PONG)
            elif isinstance(packet, str):
                if packet.startswith(_ENDINGS):
                    raise ConnectionResetError
                return packet

    async def _send(self, packet: str) -> None:
        try:
            await self._websocket.send(packet)
        except ConnectionClosed:
            raise ConnectionResetError from None


async def _parsed(text: str) -> Any:
    """Parses JSON, and a whole world in a thread, so that the service's other links go on."""
    if len(text) <= LONGEST_READ_AT_ONCE:
        return json.loads(text)
    return await asyncio.to_thread(json.loads, text, object_hook=let_others_run)


def cookie_header(cookies: Mapping[str, str]) -> dict[str, str]:
    return {"Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items())} if cookies else {}


@asynccontextmanager
async def opened(site: Site, cookies: Mapping[str, str]) -> AsyncIterator[FoundrySocket]:
    """Opens Foundry's socket for a session. v13 finds the session in the query, and v14 in the cookie."""
    query = urlencode({"session": cookies["session"], "EIO": 4, "transport": "websocket"})
    try:
        websocket = await connect(
            f"ws{site.url.removeprefix('http')}/socket.io/?{query}",
            additional_headers=cookie_header(cookies) | {"Origin": site.origin},
            ssl=site.tls,
            proxy=None,
            max_size=MOST_BYTES,
            open_timeout=ANSWER_SECONDS,
            close_timeout=2,
            ping_interval=None,
        )
    except (OSError, WebSocketException):
        # The error is not quoted, since it may hold the address, and with it the session.
        raise LoginError(say("login.no-socket", url=site.url)) from None
    async with websocket:
        try:
            socket = FoundrySocket(websocket)
            await socket.greet()
            yield socket
        except ValidationError:
            raise LoginError(say("login.not-foundry", url=site.url)) from None
        except (ConnectionError, TimeoutError):
            raise LoginError(say("login.lost", url=site.url)) from None
