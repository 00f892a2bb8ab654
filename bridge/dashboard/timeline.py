"""What each world has found since the service started, kept whether or not a dashboard is open."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from itertools import count
from typing import NamedTuple

from bridge.live.live_scene import LiveScene
from bridge.net.session import Session, Sessions
from rules.model.lines import Line

FINDINGS_KEPT = 200


class Finding(NamedTuple):
    number: int
    time: float
    scene: str
    observer: str
    target: str
    observer_name: str
    target_name: str
    how: Line | None


class Timeline:
    """One world's. It outlasts a session, since a GM's tab may be reloaded in the course of an evening."""

    def __init__(self) -> None:
        self.findings: deque[Finding] = deque(maxlen=FINDINGS_KEPT)
        self.watchers: set[asyncio.Event] = set()
        self._numbers = count(1)

    def note(self, scene: LiveScene) -> None:
        """Runs on every move, so it does no more than this."""
        for observer, target, how in scene.findings:
            pair = (observer.id, target.id, observer.name, target.name)
            self.findings.append(Finding(next(self._numbers), time.time(), scene.id, *pair, how))
        for watcher in self.watchers:
            watcher.set()


class WatchedSessions(Sessions):
    """Sessions with a timeline for each key."""

    def __init__(self, announce: Callable[[Line], None]) -> None:
        super().__init__(announce)
        self.timelines: dict[str, Timeline] = {}

    @asynccontextmanager
    async def running(self, session: Session) -> AsyncIterator[Callable[[str | bytes], Awaitable[None]]]:
        note = self.timelines.setdefault(session.key, Timeline()).note
        async with super().running(session) as receive:
            yield partial(_noting, note, session, receive)

    def leaders(self) -> dict[str, Session]:
        return {session.key: session for session in self.open if session.world.is_leading}


def _noting(
    note: Callable[[LiveScene], None],
    session: Session,
    receive: Callable[[str | bytes], Awaitable[None]],
    data: str | bytes,
) -> Awaitable[None]:
    # Looked at each time, since a session's world can be replaced.
    if note not in session.world.listeners:
        session.world.listeners.append(note)
    return receive(data)
