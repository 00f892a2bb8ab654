"""What each world has found since the service started, kept whether or not a dashboard is open."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from itertools import count

from bridge.dashboard.messages import TimelineEntry
from bridge.live.live_scene import LiveScene
from bridge.net.session import Session, Sessions
from rules.model.lines import Line

FINDINGS_KEPT = 200


class Timeline:
    """One world's findings. It outlasts a session, since a GM's tab may be reloaded in the course of an evening."""

    def __init__(self) -> None:
        self.viewers: set[asyncio.Event] = set()
        self._findings: deque[TimelineEntry] = deque(maxlen=FINDINGS_KEPT)
        self._numbers = count(1)
        self._loop = asyncio.get_running_loop()

    def note(self, scene: LiveScene) -> None:
        """Keeps a scene's new findings, and wakes the viewers. The world's worker calls it on every move."""
        for observer, target, how in scene.findings[-FINDINGS_KEPT:]:
            finding = TimelineEntry(
                number=next(self._numbers),
                time=time.time(),
                scene=scene.id,
                observer=observer.id,
                target=target.id,
                observer_name=observer.name,
                target_name=target.name,
                how=how,
            )
            self._findings.append(finding)
        for viewer in self.viewers.copy():
            self._loop.call_soon_threadsafe(viewer.set)

    def after(self, number: int) -> list[TimelineEntry]:
        return [finding for finding in self._findings.copy() if finding.number > number]


class SessionsWithTimelines(Sessions):
    """Sessions with a timeline for each key."""

    def __init__(self, announce: Callable[[Line], None]) -> None:
        super().__init__(announce)
        self.timelines: dict[str, Timeline] = {}

    @asynccontextmanager
    async def running(self, session: Session) -> AsyncIterator[Callable[[str | bytes], Awaitable[None]]]:
        session.world.listeners.append(self.timelines.setdefault(session.key, Timeline()).note)
        async with super().running(session) as receive:
            yield receive

    def leaders(self) -> dict[str, Session]:
        return {session.key: session for session in self.open if session.world.is_leading}
