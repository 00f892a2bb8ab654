"""Runs one `World` over any carrier of text messages: a websocket, or Foundry's module socket."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from itertools import count

from pydantic_core import to_json

from bridge.errors import InputError
from bridge.limits import MAX_MESSAGE_BYTES, MAX_MESSAGES_PER_SECOND
from bridge.live.replies import encode, problem
from bridge.live.world import World
from bridge.protocol.incoming import KINDS, Part, Ready, read_message
from bridge.reading.fields import Document
from rules.model.lines import Line, say

PING_SECONDS = 10
# A frozen tab answers nothing, but keeps its socket open.
SILENCE_SECONDS = 120
FAREWELL_SECONDS = 1
DOCUMENTS_READ_AT_ONCE = 8
WALLS_INDEXED_AT_ONCE = 8_000
BREATHER_SECONDS = 0.01  # long enough for the moves that have piled up


class Refused(Exception):
    def __init__(self, reason: str, line: Line | None = None) -> None:
        super().__init__(reason)
        self.message = {"type": "refused", "reason": reason, "line": encode(line or say(f"refused.{reason}"))}


def as_json(message: Document) -> bytes:
    return to_json(message, inf_nan_mode="null")


class Session:
    """A client that has been let in. Of the sessions with one `key`, only the latest to lead is listened to."""

    def __init__(
        self, key: str, write: Callable[[bytes], Awaitable[object]], close: Callable[[], Awaitable[object]]
    ) -> None:
        self.key = key
        self.close = close
        self.world = World()
        self._write = write
        self._is_refused = False
        self._silent_seconds = 0
        self._messages_this_second = 0
        self._was_throttled = False
        self._has_work = asyncio.Event()

    async def receive(self, data: str | bytes) -> None:
        self._silent_seconds = 0
        if self._is_refused:
            return
        if len(data) > MAX_MESSAGE_BYTES:
            # Going on without it could mean judging a scene that lacks some of its walls.
            await self.refuse(Refused("too-large", say("refused.too-large", limit=MAX_MESSAGE_BYTES >> 20)))
            return
        self._messages_this_second += 1
        if self._messages_this_second > MAX_MESSAGES_PER_SECOND:
            await self._throttle()
        try:
            message = read_message(data)
        except InputError as error:
            await self.send(self.world.miss(error.line))
            return
        if isinstance(message, Part):
            await self._read_in_slices(message)
            return
        draft = self.world.draft_of(message.scene) if isinstance(message, Ready) else None
        if draft and len(draft.scene.walls) > WALLS_INDEXED_AT_ONCE:
            for _ in draft.space.index_in_steps():
                await asyncio.sleep(BREATHER_SECONDS)
        await self.send(self.world.handle(message))

    async def _read_in_slices(self, part: Part) -> None:
        """So that the other worlds' moves get in between."""
        empty = Part(type="part", scene=part.scene)
        for kind in KINDS:
            documents = part.documents(kind)
            for start in range(0, len(documents), DOCUMENTS_READ_AT_ONCE):
                piece = empty.model_copy(update={f"{kind}s": documents[start : start + DOCUMENTS_READ_AT_ONCE]})
                await self.send(self.world.handle(piece))
                await asyncio.sleep(0)

    async def refuse(self, refused: Refused) -> None:
        """Hear no more from this client, tell it why if it still listens, and hang up."""
        self.world, self._is_refused = World(), True
        with suppress(ConnectionError, TimeoutError):
            async with asyncio.timeout(FAREWELL_SECONDS):
                await self.send([refused.message])
        await self.close()

    async def _throttle(self) -> None:
        if not self._was_throttled:
            self._was_throttled = True
            await self.send([problem(say("link.too-fast", limit=MAX_MESSAGES_PER_SECOND))])
        await asyncio.sleep(1)
        self._messages_this_second = 0

    async def send(self, messages: Iterable[Document]) -> None:
        for message in messages:
            await self._write(as_json(message))
        if self.world.has_work:
            self._has_work.set()

    async def keep_time(self) -> None:
        with suppress(ConnectionError, TimeoutError):
            for second in count(1):
                await asyncio.sleep(1)
                self._silent_seconds += 1
                self._messages_this_second = 0
                if self._silent_seconds > SILENCE_SECONDS:
                    break
                pings = [] if second % PING_SECONDS else [{"type": "ping", "id": second}]
                # A client that reads nothing is not written to, nor read from, so it costs no more memory.
                async with asyncio.timeout(SILENCE_SECONDS):
                    await self.send([*self.world.pass_second(), *pings])
        await self.close()

    async def work(self) -> None:
        """Long answers are worked out a slice at a time, between everyone's moves."""
        with suppress(ConnectionError):
            while await self._has_work.wait():
                self._has_work.clear()
                if self.world.has_work:
                    await self.send(self.world.work())
                await asyncio.sleep(0)


class Sessions:
    def __init__(self, announce: Callable[[Line], None]) -> None:
        self.open: set[Session] = set()
        self._announce = announce

    @asynccontextmanager
    async def running(self, session: Session) -> AsyncIterator[Callable[[str | bytes], Awaitable[None]]]:
        """Gives the function to hand each of the client's messages to."""

        async def receive(data: str | bytes) -> None:
            was_leading = session.world.is_leading
            await session.receive(data)
            if session.world.is_leading and not was_leading:
                await self._take_lead(session)
            # Messages that have piled up are read without a pause, which would keep the other worlds waiting.
            await asyncio.sleep(0)

        self.open.add(session)
        tasks = [asyncio.create_task(session.keep_time()), asyncio.create_task(session.work())]
        try:
            yield receive
        finally:
            self.open.discard(session)
            session.world = World()  # the socket's objects point at each other, and must not keep the scenes alive
            for task in tasks:
                task.cancel()

    async def close_all(self) -> None:
        await asyncio.gather(*(session.close() for session in self.open))

    async def _take_lead(self, session: Session) -> None:
        """Two tabs of one browser share a pairing. Should both think that they hold the lease, the later one does."""
        self._announce(say("serve.linked", world=session.world.title))
        for other in list(self.open):
            if other is not session and other.key == session.key and other.world.is_leading:
                await other.refuse(Refused("replaced"))
