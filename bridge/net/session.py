"""Runs one `World` over any carrier of text messages: a websocket, or Foundry's module socket."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Generator, Iterable
from contextlib import asynccontextmanager, suppress
from itertools import count

from bridge import VERSION
from bridge.limits import MAX_MESSAGE_BYTES, MAX_MESSAGES_PER_SECOND
from bridge.live.world import World
from bridge.net.old_module import is_first_release, spelt_out
from bridge.net.worker import Worker
from bridge.protocol.incoming import Incoming, Unreadable, read_message
from bridge.protocol.outgoing import KeepAliveMessage, Outgoing, ProblemMessage, RefusalReason, RefusedMessage, as_json
from bridge.protocol.versions import Age, age_of
from rules.model.lines import Line, say

PING_SECONDS = 10
# A frozen tab answers nothing, but keeps its socket open.
SILENCE_SECONDS = 120
FAREWELL_SECONDS = 1
SHORT_MESSAGE_BYTES = 200  # a ping or an ack, which takes less time to handle than to hand to the worker


class Refused(Exception):
    """The client is not, or is no longer, listened to. `message` tells it why."""

    def __init__(self, reason: RefusalReason, line: Line | None = None) -> None:
        super().__init__(reason)
        self.message = RefusedMessage(reason=reason, line=line or say(f"refused.{reason}"))


class Session:
    """A client that has been let in. Of the sessions with one `key`, only the latest to lead is listened to.

    Whatever reads or changes its `world` goes through its `worker`.
    """

    def __init__(
        self, key: str, write: Callable[[bytes], Awaitable[object]], close: Callable[[], Awaitable[object]]
    ) -> None:
        self.key = key
        self.close = close
        self.world = World()
        self.worker = Worker()
        self.resting_seconds = 0  # since the last message that was more than a ping or an ack
        self.module_version = ""  # empty unless its hello named one of ours
        self._write = write
        self._is_refused = False
        self._silent_seconds = 0
        self._messages_this_second = 0
        self._was_throttled = False
        self._has_work = asyncio.Event()

    async def receive(self, data: str | bytes) -> None:
        """Handles one message of the client's, and sends what follows from it."""
        self._silent_seconds = 0
        if self._is_refused:
            return
        if len(data) > MAX_MESSAGE_BYTES:
            # Going on without it could mean judging a scene that lacks some of its walls.
            await self.refuse(Refused(RefusalReason.TOO_LARGE, say("refused.too-large", limit=MAX_MESSAGE_BYTES >> 20)))
            return
        self._messages_this_second += 1
        if self._messages_this_second > MAX_MESSAGES_PER_SECOND:
            await self._throttle()
        if message := self._light_message(data):
            await self._send(_encoded(self.world.handle(message)))
        else:
            self.resting_seconds = 0
            await self.relay(lambda world: world.receive(data))

    async def relay(self, ask: Callable[[World], Iterable[Outgoing]]) -> None:
        """Has the worker put something to the world, and sends the client what comes of it."""
        world = self.world
        texts = await self.worker.call(lambda: _encoded(ask(world)))
        if world is self.world:  # or the client was refused meanwhile
            await self._send(texts)

    async def refuse(self, refused: Refused) -> None:
        """Hears no more from this client, tells it why if it still listens, and hangs up."""
        self.world, self._is_refused = World(), True
        with suppress(ConnectionError, TimeoutError):
            async with asyncio.timeout(FAREWELL_SECONDS):
                await self._send([as_json(refused.message)])
        await self.close()

    async def keep_time(self) -> None:
        """Pings the client, has rejected writes tried again, and hangs up on a client that has fallen silent."""
        with suppress(ConnectionError, TimeoutError):
            for second in count(1):
                await asyncio.sleep(1)
                self._silent_seconds += 1
                self.resting_seconds += 1
                self._messages_this_second = 0
                if self._silent_seconds > SILENCE_SECONDS:
                    break
                # This waits for a busy worker, so the time that we take does not count against the client.
                is_due = not (self.worker.is_idle and self.world.is_settled)
                texts = _encoded(await self.worker.call(self.world.pass_second)) if is_due else []
                if second % PING_SECONDS == 0:
                    texts.append(as_json(KeepAliveMessage(type="ping", id=second)))
                if texts:
                    # A client that reads nothing is not written to, nor read from, so it costs no more memory.
                    async with asyncio.timeout(SILENCE_SECONDS):
                        await self._send(texts)
        await self.close()

    async def work(self) -> None:
        """Works out long answers, between the world's moves."""
        with suppress(ConnectionError):
            while await self._has_work.wait():
                self._has_work.clear()
                await self._send(await self.worker.finish(_next_answer(self.world)))

    def _light_message(self, data: str | bytes) -> Incoming | None:
        if len(data) <= SHORT_MESSAGE_BYTES and self.worker.is_idle:
            with suppress(Unreadable):
                if self.world.is_light(message := read_message(data)):
                    return message
        return None

    async def _throttle(self) -> None:
        if not self._was_throttled:
            self._was_throttled = True
            await self._send([as_json(ProblemMessage(line=say("link.too-fast", limit=MAX_MESSAGES_PER_SECOND)))])
        await asyncio.sleep(1)
        self._messages_this_second = 0

    async def _send(self, texts: list[bytes]) -> None:
        for text in texts:
            await self._write(spelt_out(text) if is_first_release(self.module_version) else text)
        if self.world.has_work:
            self._has_work.set()


def _encoded(messages: Iterable[Outgoing]) -> list[bytes]:
    return [as_json(message) for message in messages]


def _next_answer(world: World) -> Generator[None, None, list[bytes]]:
    while world.has_work:
        if answer := world.work():
            return _encoded(answer)
        yield
    return []


class Sessions:
    """The sessions that are open. `announce` tells the person at the terminal of each world that links."""

    def __init__(self, announce: Callable[[Line], None]) -> None:
        self.open: set[Session] = set()
        self.module_versions: dict[str, str] = {}  # by key, as last said in a hello
        self._announce = announce
        self._told_to_update: set[tuple[str, str]] = set()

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

        session.module_version = self.module_versions.get(session.key, "")
        self.open.add(session)
        tasks = [asyncio.create_task(session.keep_time()), asyncio.create_task(session.work())]
        try:
            yield receive
        finally:
            self.open.discard(session)
            # The socket's objects point at each other, and must not keep the scenes or the thread alive.
            session.world, session.worker = World(), Worker()
            for task in tasks:
                task.cancel()

    async def close_all(self) -> None:
        await asyncio.gather(*(session.close() for session in self.open))

    async def _take_lead(self, session: Session) -> None:
        """Two tabs of one browser share a pairing. Should both think that they hold the lease, the later one does."""
        self._announce(say("serve.linked", world=session.world.title))
        for other in list(self.open):
            if other is not session and other.key == session.key and other.world.is_leading:
                await other.refuse(Refused(RefusalReason.REPLACED))
        await self._mention_update(session)

    async def _mention_update(self, session: Session) -> None:
        """Tells each GM once that the module's version is not ours, in a phrase that every module has."""
        version = session.module_version
        if age_of(version) in (Age.OLDER, Age.NEWER) and (session.key, version) not in self._told_to_update:
            self._told_to_update.add((session.key, version))
            command = "stealth-bridge install-module"
            line = say("doctor.module-version", installed=version, version=VERSION, command=command)
            await session.relay(lambda _: [ProblemMessage(line=line)])
