"""One open dashboard. It is told what differs from what it has, as fast as it reads: nothing queues for it."""

import asyncio
import logging
from contextlib import suppress
from typing import Annotated, Literal

from aiohttp import WSMsgType, web
from pydantic import Field, TypeAdapter, ValidationError

from bridge.dashboard import pairs
from bridge.dashboard.mirror import Mirror
from bridge.dashboard.pacing import Pacer
from bridge.dashboard.timeline import Timeline, WatchedSessions
from bridge.live.replies import encode
from bridge.net.session import Session, as_json
from bridge.protocol import incoming
from bridge.protocol.incoming import Id, Pixels
from bridge.reading.fields import Document, Model
from rules.model.outcome import Answer
from rules.model.scene import State

logger = logging.getLogger(__name__)

REST_SECONDS = 0.04  # between two updates, so that a burst of moves makes one
LOOK_SECONDS = 0.5  # worlds and scenes come and go without a word to the listeners
DOOR_SPACES = 2
GM = incoming.Asker(gm=True)


class Wish(Model):
    """What the page shows."""

    type: Literal["show"] = "show"
    table: Id | None = None
    scene: Id | None = None
    selected: Id | None = None
    pair: tuple[Id, Id] | None = None
    view_as: bool = False
    heat: bool = False
    to: tuple[Pixels, Pixels] | None = None


class Pin(Model):
    type: Literal["pin"]
    observer: Id
    target: Id
    state: State | None = None


_REQUEST: TypeAdapter[Wish | Pin] = TypeAdapter(Annotated[Wish | Pin, Field(discriminator="type")])


class Viewer:
    def __init__(
        self, socket: web.WebSocketResponse, worlds: WatchedSessions, samples: WatchedSessions, pacer: Pacer
    ) -> None:
        self._socket, self._worlds, self._samples = socket, worlds, samples
        self._pacer = pacer
        self._wish = Wish()
        self._session: Session | None = None
        self._mirror: Mirror | None = None
        self._timeline = Timeline()
        self._last_finding = 0
        self._told: dict[str, object] = {}
        self._changed, self._light_changed, self._heat_changed = asyncio.Event(), asyncio.Event(), asyncio.Event()
        self._writing = asyncio.Lock()

    async def run(self) -> None:
        work = (self._listen(), self._keep_current(), self._keep_lit(), self._keep_heat())
        tasks = [asyncio.create_task(each) for each in work]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for error in (task.exception() for task in done):
                if error and not isinstance(error, ConnectionError):
                    logger.error("Could not keep a dashboard current", exc_info=error)
        finally:
            self._timeline.watchers.discard(self._changed)
            for task in tasks:
                task.cancel()
        await self._socket.close(drain=False)

    async def _listen(self) -> None:
        async for frame in self._socket:
            try:
                request = _REQUEST.validate_json(frame.data if frame.type is WSMsgType.TEXT else "")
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
            messages = self._session.world.handle(command)
            with suppress(ConnectionError):  # the world's socket, not ours
                await self._session.send(message for message in messages if message["type"] != "answer")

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
        """Find the wished scene as it is now, and say whether it is another than before."""
        worlds = self._worlds.leaders()
        await self._tell("worlds", [_listing(key, worlds[key]) for key in sorted(worlds)])
        key = wish.table or ""
        sessions = self._samples if key in self._samples.timelines else self._worlds
        self._session = sessions.leaders().get(key)
        timeline = sessions.timelines.get(key)
        if timeline and timeline is not self._timeline:
            self._timeline.watchers.discard(self._changed)
            timeline.watchers.add(self._changed)
            self._timeline, self._last_finding = timeline, 0
            await self._send({"type": "timeline"})
        scene = self._session.world.scenes.get(wish.scene or "") if self._session else None
        if scene is (self._mirror.scene if self._mirror else None):
            return False
        self._mirror = Mirror(scene) if scene else None
        self._told = {"worlds": self._told["worlds"]}
        await self._send({"type": "clear"})
        return True

    async def _update(self, mirror: Mirror, wish: Wish) -> None:
        engine = mirror.engine
        await self._tell("scene", mirror.header(wish.selected))
        for message in mirror.changes():
            await self._send(message)
        await self._tell("verdicts", await self._pacer.run(pairs.verdicts(engine, wish.selected)))
        await self._tell("pair", wish.pair and pairs.explanation(engine, *wish.pair))
        token = engine.scene.tokens.get(wish.selected or "")
        await self._tell("doors", engine.doors_near(token, DOOR_SPACES * engine.grid_space) if token else [])
        await self._tell(
            "known", await self._pacer.run(pairs.known_to(engine, token.id)) if token and wish.view_as else None
        )
        if fresh := [finding for finding in self._timeline.findings if finding.number > self._last_finding]:
            self._last_finding = fresh[-1].number
            findings = [each._asdict() | {"how": each.how and encode(each.how)} for each in fresh]
            await self._send({"type": "findings", "findings": findings})

    async def _keep_lit(self) -> None:
        while await self._light_changed.wait():
            self._light_changed.clear()
            while self._mirror and (light := self._mirror.light).stale:
                tile = light.stale.pop()
                dots = await self._pacer.run(light.work_out(tile))
                if self._mirror and self._mirror.light is light:
                    digits = (dots + ord("0")).tobytes().decode() if dots.min() < dots.max() else str(dots[0, 0])
                    await self._send({"type": "light", "tile": tile, "dots": digits, "left": len(light.stale)})

    async def _keep_heat(self) -> None:
        while await self._heat_changed.wait():
            self._heat_changed.clear()
            mirror, wish, heat = self._mirror, self._wish, None
            if mirror and wish.heat and (token := mirror.engine.scene.tokens.get(wish.selected or "")):
                args: Document = {"to": (*wish.to, token.body.z, token.body.level)} if wish.to else {}
                # Asked of the scene and not of the world, which would send a long answer to the module.
                answer = mirror.scene.command(_command(mirror, "heat", token.id, args))
                answer = answer if isinstance(answer, Answer) else await self._pacer.run(answer)
                if any(line.code == "map.busy" for line in answer.lines):  # another dashboard asks the same
                    await asyncio.sleep(LOOK_SECONDS)
                    self._heat_changed.set()
                    continue
                heat = {"token": token.id, "to": wish.to, "data": answer.data, "lines": encode(answer.lines)}
            if mirror is self._mirror:
                await self._tell("heat", heat)

    async def _tell(self, topic: str, value: object) -> None:
        if topic not in self._told or self._told[topic] != value:
            self._told[topic] = value
            await self._send({"type": "set", "topic": topic, "value": value})

    async def _send(self, message: Document) -> None:
        async with self._writing:
            await self._socket.send_frame(as_json(message), WSMsgType.TEXT)
        await asyncio.sleep(0)


def _listing(key: str, session: Session) -> Document:
    scenes = [{"id": id, "name": scene.engine.scene.settings.name} for id, scene in session.world.scenes.items()]
    return {"table": key, "title": session.world.title, "scenes": scenes}


def _command(
    mirror: Mirror, action: str, token: str, args: Document, targets: tuple[str, ...] = ()
) -> incoming.Command:
    return incoming.Command(
        type="command",
        id="dashboard",
        scene=mirror.scene.id,
        action=action,
        tokens=(token,),
        targets=targets,
        args=args,
        user=GM,
    )
