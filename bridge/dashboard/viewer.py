"""One open dashboard. It is told what differs from what it has, as fast as it reads: nothing queues for it."""

import asyncio
import logging
from contextlib import suppress

from aiohttp import WSMsgType, web
from pydantic import ValidationError

from bridge.dashboard import pairs
from bridge.dashboard.messages import (
    FindingsMessage,
    HeatMap,
    LightMessage,
    Pin,
    ResetMessage,
    SceneName,
    SetMessage,
    Topic,
    TopicValue,
    Wish,
    WorldListing,
    read_request,
)
from bridge.dashboard.mirror import Mirror
from bridge.dashboard.sheet import sheet_of
from bridge.dashboard.timeline import SessionsWithTimelines, Timeline
from bridge.net.session import Session
from bridge.protocol.incoming import Asker, CommandMessage
from bridge.protocol.outgoing import AnswerMessage, Outgoing, as_json
from bridge.reading.fields import Document
from rules.model.outcome import Answer, Job

logger = logging.getLogger(__name__)

REST_SECONDS = 0.04  # between two updates, so that a burst of moves makes one
LOOK_SECONDS = 0.5  # worlds and scenes come and go without a word to the listeners
GM = Asker(gm=True)


class Viewer:
    """Serves one page. It reads a scene only through that scene's worker."""

    def __init__(
        self, socket: web.WebSocketResponse, worlds: SessionsWithTimelines, samples: SessionsWithTimelines
    ) -> None:
        self._socket, self._worlds, self._samples = socket, worlds, samples
        self._wish = Wish()
        self._session: Session | None = None
        self._mirror: Mirror | None = None
        self._timeline = Timeline()
        self._last_finding = 0
        self._told: dict[Topic, TopicValue] = {}
        self._changed, self._light_changed, self._heat_changed = asyncio.Event(), asyncio.Event(), asyncio.Event()
        self._writing = asyncio.Lock()

    async def run(self) -> None:
        """Keeps the page current until it closes, or sends nonsense."""
        work = (self._listen(), self._keep_current(), self._keep_lit(), self._keep_heat())
        tasks = [asyncio.create_task(each) for each in work]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for error in (task.exception() for task in done):
                if error and not isinstance(error, ConnectionError):
                    logger.error("Could not keep a dashboard current", exc_info=error)
        finally:
            self._timeline.viewers.discard(self._changed)
            for task in tasks:
                task.cancel()
        await self._socket.close(drain=False)

    async def _listen(self) -> None:
        async for frame in self._socket:
            try:
                request = read_request(frame.data if frame.type is WSMsgType.TEXT else "")
            except ValidationError:
                return
            if isinstance(request, Wish):
                self._wish = request
            else:
                await self._pin(request)
            self._changed.set()

    async def _pin(self, pin: Pin) -> None:
        if self._session and self._mirror:
            command = _command(self._mirror, "pin", pin.target, {"state": pin.state}, (pin.observer,))
            relaying = self._session.relay(
                lambda world: [each for each in world.handle(command) if not isinstance(each, AnswerMessage)]
            )
            # The module must get its batch even if this page closes meanwhile. An error is the world's socket's.
            with suppress(ConnectionError):
                await asyncio.shield(relaying)

    async def _keep_current(self) -> None:
        heat_for = None
        while True:
            has_changed, wish = self._changed.is_set(), self._wish
            self._changed.clear()
            has_changed |= await self._follow(wish)
            if has_changed and (mirror := self._mirror):
                await self._update(mirror, wish)
                self._light_changed.set()
                if heat_for != (heat_for := (mirror, mirror.revision, wish.heat, wish.selected, wish.to)):
                    self._heat_changed.set()
            await asyncio.sleep(REST_SECONDS)
            with suppress(TimeoutError):
                async with asyncio.timeout(LOOK_SECONDS):
                    await self._changed.wait()

    async def _follow(self, wish: Wish) -> bool:
        """Finds the wished scene as it is now, and says whether it is another than before."""
        worlds = self._worlds.leaders()
        await self._tell(Topic.WORLDS, [_listing(key, worlds[key]) for key in sorted(worlds)])
        key = wish.table or ""
        sessions = self._samples if key in self._samples.timelines else self._worlds
        timeline = sessions.timelines.get(key)
        if timeline and timeline is not self._timeline:
            self._timeline.viewers.discard(self._changed)
            timeline.viewers.add(self._changed)
            self._timeline, self._last_finding = timeline, 0
            await self._send(ResetMessage(type="timeline"))
        session = self._session = sessions.leaders().get(key)
        scene = session.world.scenes.get(wish.scene or "") if session else None
        if scene is (self._mirror.scene if self._mirror else None):
            return False
        self._mirror = None
        if session and scene:
            self._mirror = await session.worker.call(Mirror, scene, session.worker)
        self._told = {Topic.WORLDS: self._told[Topic.WORLDS]}
        await self._send(ResetMessage(type="clear"))
        return True

    async def _update(self, mirror: Mirror, wish: Wish) -> None:
        engine, worker, selected = mirror.engine, mirror.worker, wish.selected
        await self._tell(Topic.SCENE, await worker.call(mirror.header, selected))
        changes = mirror.changes()
        while message := await worker.call(lambda: next(changes, None)):
            await self._send(message)
        await self._tell(Topic.VERDICTS, await worker.finish(pairs.verdicts(engine, selected)))
        await self._tell(Topic.PAIR, wish.pair and await worker.call(pairs.explanation, engine, *wish.pair))
        await self._tell(Topic.DOORS, await worker.call(mirror.doors_near, selected))
        await self._tell(Topic.SHEET, await worker.call(sheet_of, engine, selected))
        await self._tell(Topic.KNOWN, await worker.finish(pairs.known_to(engine, selected)) if wish.view_as else None)
        if fresh := self._timeline.after(self._last_finding):
            self._last_finding = fresh[-1].number
            await self._send(FindingsMessage(findings=fresh))

    async def _keep_lit(self) -> None:
        while await self._light_changed.wait():
            self._light_changed.clear()
            while self._mirror and (light := self._mirror.light).stale:
                tile = light.stale.pop()
                dots = await self._mirror.worker.finish(light.work_out(tile))
                if self._mirror and self._mirror.light is light:
                    digits = (dots + ord("0")).tobytes().decode() if dots.min() < dots.max() else str(dots[0, 0])
                    await self._send(LightMessage(tile=tile, dots=digits, left=len(light.stale)))

    async def _keep_heat(self) -> None:
        while await self._heat_changed.wait():
            self._heat_changed.clear()
            mirror, wish, heat = self._mirror, self._wish, None
            if mirror and wish.heat and wish.selected and (answer := await _heat(mirror, wish.selected, wish)):
                if any(line.code == "map.busy" for line in answer.lines):  # another dashboard asks the same
                    await asyncio.sleep(LOOK_SECONDS)
                    self._heat_changed.set()
                    continue
                heat = HeatMap(token=wish.selected, to=wish.to, data=answer.data, lines=answer.lines)
            if mirror is self._mirror:
                await self._tell(Topic.HEAT, heat)

    async def _tell(self, topic: Topic, value: TopicValue) -> None:
        if topic not in self._told or self._told[topic] != value:
            self._told[topic] = value
            await self._send(SetMessage(topic=topic, value=value))

    async def _send(self, message: Outgoing) -> None:
        async with self._writing:
            await self._socket.send_frame(as_json(message), WSMsgType.TEXT)
        await asyncio.sleep(0)


def _listing(key: str, session: Session) -> WorldListing:
    """It does not wait for the world's worker, so it reads a copy of the scenes, and only their names."""
    scenes = session.world.scenes.copy()
    names = [SceneName(id=id, name=scene.engine.scene.settings.name) for id, scene in scenes.items()]
    return WorldListing(table=key, title=session.world.title, scenes=names)


async def _heat(mirror: Mirror, token_id: str, wish: Wish) -> Answer | None:
    """Asks the scene and not the world, which would send a long answer to the module."""

    def ask() -> Answer | Job | None:
        token = mirror.engine.scene.tokens.get(token_id)
        if token is None:
            return None
        args: Document = {"to": (*wish.to, token.body.z, token.body.level)} if wish.to else {}
        return mirror.scene.command(_command(mirror, "heat", token_id, args))

    answer = await mirror.worker.call(ask)
    return answer if answer is None or isinstance(answer, Answer) else await mirror.worker.finish(answer)


def _command(mirror: Mirror, action: str, token: str, args: Document, targets: tuple[str, ...] = ()) -> CommandMessage:
    return CommandMessage(
        type="command",
        id="dashboard",
        scene=mirror.scene.id,
        action=action,
        tokens=(token,),
        targets=targets,
        args=args,
        user=GM,
    )
