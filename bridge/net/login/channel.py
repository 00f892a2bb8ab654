"""One GM tab's messages, in frames that fit Foundry's socket. `docs/developers/protocol.md` describes the framing."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import count
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from bridge.limits import MAX_MESSAGE_BYTES
from bridge.reading.fields import Document
from rules.model.bounds import Id

# At four bytes each, a quarter of the megabyte that Socket.IO allows by default.
FRAME_CHARACTERS = 64_000
# Past the limit on a message, so that the session can name that limit.
MOST_UNREAD_BYTES = 2 * MAX_MESSAGE_BYTES


class Frame(BaseModel):
    """One numbered piece of a message, or the end of a channel."""

    type: Literal["relay"]
    link: Id
    n: Annotated[int, Field(ge=0)] | None = None
    text: str = ""
    more: bool = False
    close: bool = False


def closing_frame(link: str) -> Document:
    return {"type": "relay", "link": link, "close": True}


class Channel:
    """Cuts one tab's outgoing messages into frames, and joins its incoming ones."""

    def __init__(self, link: str, emit: Callable[[Document], Awaitable[None]]) -> None:
        self.is_open = True
        self._link = link
        self._emit = emit
        self._numbers_in, self._numbers_out = count(), count()
        self._pieces = bytearray()
        self._unread_bytes = 0
        self._messages: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._writing = asyncio.Lock()

    def take(self, frame: Frame) -> None:
        """Adds a frame. A flood ends the channel, and so does a frame out of turn: the tab then starts afresh."""
        piece = frame.text.encode()
        self._unread_bytes += len(piece)
        if frame.close or frame.n != next(self._numbers_in) or self._unread_bytes > MOST_UNREAD_BYTES:
            self.end()
        if self.is_open:
            self._pieces += piece
            if not frame.more and self._pieces:
                self._messages.put_nowait(bytes(self._pieces))
                self._pieces.clear()

    async def read(self) -> bytes | None:
        """The next whole message, or None once the channel has ended."""
        message = await self._messages.get()
        self._unread_bytes -= len(message or b"")
        return message if self.is_open else None

    async def write(self, message: bytes) -> None:
        text = message.decode()
        async with self._writing:
            for start in range(0, len(text), FRAME_CHARACTERS):
                if not self.is_open:
                    raise ConnectionResetError
                end = start + FRAME_CHARACTERS
                frame = {"type": "relay", "link": self._link, "n": next(self._numbers_out), "text": text[start:end]}
                await self._emit(frame | ({"more": True} if end < len(text) else {}))

    def end(self) -> None:
        if self.is_open:
            self.is_open = False
            self._messages.put_nowait(None)

    async def close(self) -> None:
        self.end()

    async def say_goodbye(self) -> None:
        with suppress(ConnectionError):
            await self._emit(closing_frame(self._link))
