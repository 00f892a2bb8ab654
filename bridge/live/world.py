"""One linked world. It takes messages and gives messages, whatever carries them."""

import logging
from collections import OrderedDict, deque
from collections.abc import Callable

from bridge.errors import InputError, LimitError
from bridge.limits import MAX_SCENES
from bridge.live.flag_writer import FlagWriter
from bridge.live.incoming_snapshot import IncomingSnapshot
from bridge.live.live_scene import LiveScene, NeedsSnapshot
from bridge.live.replies import answer_message
from bridge.live.rule_sets import read_rules
from bridge.protocol import incoming
from bridge.protocol.outgoing import KeepAliveMessage, Outgoing, ProblemMessage, ResendMessage
from bridge.protocol.rulings import read_rulings
from bridge.reading.fields import shortened
from bridge.reading.surrogates import legible
from bridge.turns import give_way
from rules.model.lines import Line, say
from rules.model.outcome import Answer, Job
from rules.model.rulings import Rulings
from rules.sets import DEFAULT_RULES, RULE_SETS

logger = logging.getLogger(__name__)

MOST_PROBLEMS_AT_ONCE = 10
PROBLEMS_REMEMBERED = 500


class World:
    """Judges the scenes of one leading tab. Only one thread at a time may use it, or any of its scenes."""

    def __init__(self) -> None:
        self.title = ""
        self.is_leading = False
        self.rules = RULE_SETS[DEFAULT_RULES]
        self.rulings = Rulings()
        self.scenes: dict[str, LiveScene] = {}
        self.listeners: list[Callable[[LiveScene], None]] = []  # told after each message about a scene
        self._jobs: deque[tuple[int | str, Job]] = deque()
        self._arriving: dict[str, IncomingSnapshot] = {}
        self._writers: dict[str, FlagWriter] = {}  # they outlast a scene that fails, so its findings are written
        self._awaited: set[str] = set()  # scenes that are not judged until a new snapshot comes
        self._may_patch = self._can_walk = False
        self._batches = 0
        self._told: OrderedDict[str, None] = OrderedDict()
        self._outbox: list[Outgoing] = []

    def receive(self, data: str | bytes) -> list[Outgoing]:
        """Reads one message's text, and gives the replies to it."""
        try:
            message = incoming.read_message(data)
        except incoming.Unreadable as error:
            return self._miss(error)
        return self.handle(message)

    def handle(self, message: incoming.Incoming) -> list[Outgoing]:
        """Gives the replies to one message."""
        match message:
            case incoming.PingMessage(type="ping"):
                return [KeepAliveMessage(type="pong", id=message.id)]
            case incoming.PingMessage() | incoming.HelloMessage():
                pass
            case incoming.LeadMessage():
                self._lead(message)
            case _:
                self._handle_guarded(message)
        return self._sent()

    def is_light(self, message: incoming.Incoming) -> bool:
        """Whether handling it is sure to take next to no time: it runs no rule, and brings no further batch."""
        if isinstance(message, incoming.AckMessage):
            writer = self._writers.get(message.scene)
            return not (writer and writer.has_waiting)
        return isinstance(message, incoming.PingMessage)

    @property
    def is_settled(self) -> bool:
        """Whether `pass_second` has nothing to do."""
        return all(writer.is_settled for writer in self._writers.values())

    def pass_second(self) -> list[Outgoing]:
        """Tells it that a second has passed, after which a rejected or lost batch may be sent again."""
        for id, writer in self._writers.items():
            if writer.pass_second():
                self._ask_for_snapshot(id)
            self._flush(id)
        return self._sent()

    @property
    def has_work(self) -> bool:
        return bool(self._jobs)

    def work(self) -> list[Outgoing]:
        """Does one step of the oldest long answer, and gives that answer if it is finished."""
        command, job = self._jobs[0]
        try:
            next(job)
            return []
        except StopIteration as done:
            answer = done.value
        except Exception as error:
            logger.exception("Could not answer a command")
            answer = Answer(ok=False, lines=[say("link.internal-error", error=type(error).__name__)])
        self._jobs.popleft()
        return [answer_message(command, answer)]

    def _miss(self, error: incoming.Unreadable) -> list[Outgoing]:
        """The message may have closed a door, so no scene that it could be about goes on without a new snapshot."""
        if error.scene is not None and error.scene in {*self._writers, *self._arriving}:
            self._abandon(error.scene, error.line)
        else:
            self._tell(error.line)
            self.scenes, self._arriving = {}, {}
        return self._sent()

    def _lead(self, message: incoming.LeadMessage) -> None:
        self.title, self.is_leading = legible(message.title), True
        self._may_patch = incoming.PARTIAL_WRITES in message.accepts
        self._can_walk = incoming.WALKS in message.accepts
        self.scenes, self._arriving, self._writers, self._awaited = {}, {}, {}, set()
        self.rulings, warnings = read_rulings(message.options)
        try:
            self.rules = read_rules(message.rules)
        except InputError as error:
            self.is_leading = False
            warnings.append(error.line)
        for line in warnings:
            self._tell(line)

    def _handle_guarded(self, message: incoming.SceneMessage) -> None:
        """Whatever goes wrong with one scene leaves its last verdicts standing, and the other scenes running."""
        id = message.scene
        failure = say("link.scene-not-ready")
        answer = None
        try:
            answer = self._handle_scene(message) if self.is_leading else None
        except NeedsSnapshot:
            self._ask_for_snapshot(id)
        except InputError as error:
            failure = error.line
            self._abandon(id, failure)
        except Exception as error:
            failure = say("link.internal-error", error=type(error).__name__)
            if self._abandon(id, failure):
                logger.exception("Could not judge a scene")
            if isinstance(message, incoming.ChangeMessage | incoming.CommandMessage):
                self._ask_for_snapshot(id)
        if scene := self.scenes.get(id):
            self._pass_on(scene)
        self._flush(id)
        if isinstance(message, incoming.CommandMessage):
            if answer is None or isinstance(answer, Answer):
                self._outbox.append(answer_message(message.id, answer or Answer(ok=False, lines=[failure])))
            else:
                self._jobs.append((message.id, answer))

    def _handle_scene(self, message: incoming.SceneMessage) -> Answer | Job | None:
        id = message.scene
        scene = self.scenes.get(id)
        match message:
            case incoming.SnapshotMessage():
                self._awaited.discard(id)
                if len({id, *self._arriving, *self._writers}) > MAX_SCENES:
                    raise LimitError(say("link.too-many-scenes", limit=MAX_SCENES))
                self._arriving[id] = IncomingSnapshot(message.header)
            case incoming.PartMessage() if id in self._arriving:
                self._arriving[id].add(message)
            case incoming.ReadyMessage() if id in self._arriving:
                snapshot = self._arriving.pop(id)
                snapshot.space.prepare(give_way)
                writer = self._writers.setdefault(id, FlagWriter(may_patch=self._may_patch))
                self.scenes[id] = LiveScene(
                    id, snapshot, message.combat, self.rules, self.rulings, writer, scene, can_walk=self._can_walk
                )
            case incoming.DropMessage():
                self.scenes.pop(id, None)
                self._arriving.pop(id, None)
                self._writers.pop(id, None)
                self._awaited.discard(id)
            case incoming.AckMessage() if id in self._writers:
                self._writers[id].acknowledge(message.batch, ok=message.ok)
                if not message.ok:
                    self._tell(say("link.write-rejected", error=shortened(message.error or "")), id)
            case incoming.ChangeMessage() if id not in self._awaited:
                if scene is None or id in self._arriving:
                    raise NeedsSnapshot
                scene.change(message.changes)
            case incoming.CommandMessage() if scene and id not in self._awaited:
                return scene.command(message)
        return None

    def _ask_for_snapshot(self, id: str) -> None:
        self._awaited.add(id)
        self._outbox.append(ResendMessage(scene=id))

    def _abandon(self, id: str, cause: Line) -> bool:
        self.scenes.pop(id, None)
        self._arriving.pop(id, None)
        return self._tell(cause, id)

    def _pass_on(self, scene: LiveScene) -> None:
        if warnings := scene.reader.warnings:
            for line in warnings[:MOST_PROBLEMS_AT_ONCE]:
                self._tell(line, scene.id)
            if len(warnings) > MOST_PROBLEMS_AT_ONCE:
                self._tell(say("reading.moreWarnings", count=len(warnings) - MOST_PROBLEMS_AT_ONCE), scene.id)
            warnings.clear()
        for listener in self.listeners:
            try:
                listener(scene)
            except Exception as error:
                if self._tell(say("link.listener-failed", error=type(error).__name__), scene.id):
                    logger.exception("Could not pass a scene on")
        scene.findings.clear()

    def _flush(self, id: str) -> None:
        writer = self._writers.get(id)
        if writer and (batch := writer.next_batch(self._batches + 1)):
            self._batches = batch.number
            self._outbox.append(batch.message(id))

    def _tell(self, line: Line, scene: str | None = None) -> bool:
        """Tell the GM of a problem, unless that has been done. Says whether it is new."""
        key = f"{scene} {line}"
        if key in self._told:
            return False
        self._told[key] = None
        if len(self._told) > PROBLEMS_REMEMBERED:
            self._told.popitem(last=False)
        self._outbox.append(ProblemMessage(scene=scene, line=line))
        return True

    def _sent(self) -> list[Outgoing]:
        sent, self._outbox = self._outbox, []
        return sent
