"""One linked world. It takes messages and gives messages, whatever carries them."""

import logging
from collections import OrderedDict, deque
from collections.abc import Callable

from bridge.errors import InputError, LimitError
from bridge.limits import MAX_SCENES
from bridge.live.flag_writer import FlagWriter
from bridge.live.incoming_snapshot import IncomingSnapshot
from bridge.live.live_scene import LiveScene, NeedsSnapshot
from bridge.live.replies import answer_message, problem
from bridge.live.rule_sets import read_rules
from bridge.protocol import incoming
from bridge.protocol.rulings import read_rulings
from bridge.reading.fields import Document, shortened
from rules.model.lines import Line, say
from rules.model.outcome import Answer, Job
from rules.model.rulings import Rulings
from rules.sets import DEFAULT_RULES, RULE_SETS

logger = logging.getLogger(__name__)

MOST_PROBLEMS_AT_ONCE = 10
PROBLEMS_REMEMBERED = 500


class World:
    def __init__(self) -> None:
        self.title = ""
        self.is_leading = False
        self.rules = RULE_SETS[DEFAULT_RULES]
        self.options = Rulings()
        self.scenes: dict[str, LiveScene] = {}
        self.listeners: list[Callable[[LiveScene], None]] = []  # told after each message about a scene
        self._jobs: deque[tuple[int | str, Job]] = deque()
        self._drafts: dict[str, IncomingSnapshot] = {}
        self._ledgers: dict[str, FlagWriter] = {}  # they outlast a scene that fails, so its findings are written
        self._awaited: set[str] = set()  # scenes that are not judged until a new snapshot comes
        self._batches = 0
        self._told: OrderedDict[str, None] = OrderedDict()
        self._outbox: list[Document] = []

    def miss(self, cause: Line) -> list[Document]:
        """A message could not be read. It may have held a wall or closed a door, so no scene goes on without it."""
        self._tell(cause)
        self.scenes, self._drafts = {}, {}  # each is asked for again at its next change
        return self._sent()

    def draft_of(self, id: str) -> IncomingSnapshot | None:
        return self._drafts.get(id)

    def handle(self, message: incoming.Message) -> list[Document]:
        match message:
            case incoming.Ping(type="ping"):
                return [{"type": "pong", "id": message.id}]
            case incoming.Ping() | incoming.Hello():
                pass
            case incoming.Lead():
                self._lead(message)
            case _:
                self._handle_guarded(message)
        return self._sent()

    def pass_second(self) -> list[Document]:
        """The caller keeps the time, for trying rejected writes again."""
        for id, ledger in self._ledgers.items():
            if ledger.pass_second():
                self._ask_for_snapshot(id)
            self._flush(id)
        return self._sent()

    @property
    def has_work(self) -> bool:
        return bool(self._jobs)

    def work(self) -> list[Document]:
        """One slice of the oldest long answer."""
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

    def _lead(self, message: incoming.Lead) -> None:
        self.title, self.is_leading = message.title, True
        self.scenes, self._drafts, self._ledgers, self._awaited = {}, {}, {}, set()
        self.options, warnings = read_rulings(message.options)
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
            if isinstance(message, incoming.Change | incoming.Command):
                self._ask_for_snapshot(id)
        if scene := self.scenes.get(id):
            self._pass_on(scene)
        self._flush(id)
        if isinstance(message, incoming.Command):
            if answer is None or isinstance(answer, Answer):
                self._outbox.append(answer_message(message.id, answer or Answer(ok=False, lines=[failure])))
            else:
                self._jobs.append((message.id, answer))

    def _handle_scene(self, message: incoming.SceneMessage) -> Answer | Job | None:
        id = message.scene
        scene = self.scenes.get(id)
        match message:
            case incoming.Snapshot():
                self._awaited.discard(id)
                if len({id, *self._drafts, *self._ledgers}) > MAX_SCENES:
                    raise LimitError(say("link.too-many-scenes", limit=MAX_SCENES))
                self._drafts[id] = IncomingSnapshot(message.header)
            case incoming.Part() if id in self._drafts:
                self._drafts[id].add(message)
            case incoming.Ready() if id in self._drafts:
                draft, ledger = self._drafts.pop(id), self._ledgers.setdefault(id, FlagWriter())
                self.scenes[id] = LiveScene(id, draft, message.combat, self.rules, self.options, ledger, scene)
            case incoming.Drop():
                self.scenes.pop(id, None)
                self._drafts.pop(id, None)
                self._ledgers.pop(id, None)
                self._awaited.discard(id)
            case incoming.Ack() if id in self._ledgers:
                self._ledgers[id].acknowledge(message.batch, ok=message.ok)
                if not message.ok:
                    self._tell(say("link.write-rejected", error=shortened(message.error or "")), id)
            case incoming.Change() if id not in self._awaited:
                if scene is None or id in self._drafts:
                    raise NeedsSnapshot
                scene.change(message.changes)
            case incoming.Command() if scene and id not in self._awaited:
                return scene.command(message)
        return None

    def _ask_for_snapshot(self, id: str) -> None:
        self._awaited.add(id)
        self._outbox.append({"type": "resend", "scene": id})

    def _abandon(self, id: str, cause: Line) -> bool:
        self.scenes.pop(id, None)
        self._drafts.pop(id, None)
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
        ledger = self._ledgers.get(id)
        if ledger and (batch := ledger.next_batch(self._batches + 1)):
            self._batches = batch.number
            self._outbox.append(
                {
                    "type": "verdicts",
                    "scene": id,
                    "batch": batch.number,
                    "writes": batch.writes(),
                    "requests": batch.requests,
                }
            )

    def _tell(self, line: Line, scene: str | None = None) -> bool:
        """Once, and say whether this was that time."""
        key = f"{scene} {line}"
        if key in self._told:
            return False
        self._told[key] = None
        if len(self._told) > PROBLEMS_REMEMBERED:
            self._told.popitem(last=False)
        self._outbox.append(problem(line, scene))
        return True

    def _sent(self) -> list[Document]:
        sent, self._outbox = self._outbox, []
        return sent
