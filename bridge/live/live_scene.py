"""One scene in live play: turns reports into the rules' events, and their outcomes into writes."""

from collections.abc import Collection
from dataclasses import replace

from bridge.errors import InputError
from bridge.live import written_flags
from bridge.live.batches import Owner
from bridge.live.deeds import read_deeds
from bridge.live.flag_writer import FlagWriter
from bridge.live.incoming_snapshot import IncomingSnapshot
from bridge.live.memory import memory_flag, read_memory
from bridge.live.replies import request_message
from bridge.protocol import incoming
from bridge.protocol.incoming import DocumentKind
from bridge.reading.fields import Document
from bridge.reading.flags import MODULE_ID, our_flags
from bridge.reading.scene_reader import SceneReader, check_count
from rules.engine import Engine, RuleSet
from rules.model.events import Change, Command, Removed, TokenChanged, Waypoint
from rules.model.lines import Line, say
from rules.model.memory import Memory, SceneMemory, Spot
from rules.model.outcome import Answer, Job, Outcome
from rules.model.rulings import Rulings
from rules.model.scene import Token

# Every other document is read by these fields of the header.
_MEASURES = ("grid", "levels", "initialLevel", "tokenVision")


class NeedsSnapshot(Exception):
    """The scene has changed in a way that makes all that was read of it wrong."""


def _id_of(report: incoming.Report) -> str | None:
    id = report.data.get("_id") if report.data else None
    return id if isinstance(id, str) else report.id


class LiveScene:
    """Feeds one scene's engine, and tells its `writer` what the flags should then hold."""

    def __init__(
        self,
        id: str,
        snapshot: IncomingSnapshot,
        combat: Document | None,
        rules: RuleSet,
        rulings: Rulings,
        writer: FlagWriter,
        earlier: "LiveScene | None",
        *,
        can_walk: bool,
    ) -> None:
        """The memory of an `earlier` model of this scene carries over; without one, it comes from the flags."""
        self.id = id
        self.reader = snapshot.reader
        self.writer = writer
        self.findings: list[tuple[Token, Token, Line | None]] = []  # for the caller to empty
        self._header = snapshot.header
        scene = snapshot.scene
        scene.settings = SceneReader(self._as_edited(None, snapshot.header)).settings
        scene.tokens = {token.id: token for token in snapshot.each(self._read_token, snapshot.tokens)}
        scene.combat = next(snapshot.each(self.reader.combat, [combat] if combat else []), None)
        for owner in list(writer.stored):
            if owner is not None and owner not in scene.tokens:
                writer.forget(owner)

        past = earlier.engine if earlier else None
        new = [token for token in scene.tokens.values() if not (past and past.remembers(token.id))]
        memories = {token.id: self._stored_memory(token) for token in new}
        scene_memory = read_memory(SceneMemory, writer.memory(None), None)
        self.engine: Engine = Engine(
            scene, rules, rulings, memories, scene_memory, snapshot.space, past, can_walk=can_walk
        )
        deeds = read_deeds(entry for token in scene.tokens for entry in writer.new_deeds(token))
        shown = {token: written_flags.shown_states(writer.stored[token].get("seenBy")) for token in scene.tokens}
        self._record(self.engine.start(deeds, shown), scene.tokens)

    def change(self, reports: list[incoming.Report]) -> None:
        """Judges what one event changed."""
        self._check_limits(reports)
        changes: list[Change] = []
        reported: dict[str, Token] = {}
        # Each holds the whole document, so of several reports on one the last says it all.
        for report in {(report.kind, _id_of(report)): report for report in reports}.values():
            try:
                change = self._read_change(report)
            except InputError as error:
                # What was known of it stands, which for a token keeps its last verdict.
                self.reader.warnings.append(say("reading.skipped", cause=error.line))
                continue
            changes.append(change)
            if isinstance(change, TokenChanged):
                reported[change.token.id] = change.token
        known = self.engine.scene.tokens
        memories = {token.id: self._stored_memory(token) for token in reported.values() if token.id not in known}
        deeds = [deed for token in reported for deed in self.writer.new_deeds(token)]
        self._record(self.engine.apply([*changes, *read_deeds(deeds)] if deeds else changes, memories), reported)

    def command(self, message: incoming.CommandMessage) -> Answer | Job:
        """Obeys a command, and gives its answer or the job that will work it out."""
        user = message.user
        outcome = self.engine.command(
            Command(message.action, message.tokens, message.targets, message.args, user.gm, frozenset(user.owns))
        )
        self._record(outcome)
        return outcome.answer or Answer()

    def _check_limits(self, reports: list[incoming.Report]) -> None:
        scene = self.engine.scene
        held: dict[DocumentKind, Collection[str]]
        held = {
            DocumentKind.TOKEN: scene.tokens,
            DocumentKind.WALL: scene.walls,
            DocumentKind.LIGHT: scene.lamps,
            DocumentKind.REGION: scene.zones,
        }
        for kind in held.keys() & {report.kind for report in reports}:
            ids = {report.id for report in reports if report.kind == kind and report.data}
            check_count(kind, len(held[kind]) + sum(id not in held[kind] for id in ids))

    def _read_change(self, report: incoming.Report) -> Change:
        reader, id, data = self.reader, report.id or "", report.data
        match report.kind:
            case DocumentKind.SCENE:
                return self._read_header(data or {})
            case DocumentKind.TOKEN if data:
                return self._read_move(data, report)
            case DocumentKind.TOKEN:
                self.writer.forget(id)
                return Removed("token", id)
            case DocumentKind.WALL:
                return reader.wall(data) if data else Removed("wall", id)
            case DocumentKind.LIGHT:
                return (reader.lamp(data) if data else None) or Removed("lamp", id)
            case DocumentKind.REGION | DocumentKind.TILE:
                read = reader.region if report.kind is DocumentKind.REGION else reader.tile
                return (read(data) if data else None) or Removed("zone", id)
            case DocumentKind.COMBAT:
                return reader.combat(data) if data else Removed("combat", id)

    def _read_header(self, header: Document) -> Change:
        if any(header.get(key) != self._header.get(key) for key in _MEASURES):
            raise NeedsSnapshot
        settings = SceneReader(self._as_edited(None, header)).settings
        if settings.environment.ground != self.reader.settings.environment.ground:  # which decides what tiles are kept
            raise NeedsSnapshot
        return settings

    def _read_move(self, document: Document, report: incoming.Report) -> TokenChanged:
        token = self._read_token(document)
        known = self.engine.scene.tokens.get(token.id)
        if known and not report.path and self.writer.will_move(token.id):
            # It has yet to be set back, and must not look around from where it never got to.
            return TokenChanged(replace(token, body=Spot.of(known.body).holding(token.body)))
        try:
            path = [
                Waypoint(self.reader.place(token, point), point.get("teleport") is True) for point in report.path or ()
            ]
        except InputError as error:
            self.reader.warnings.append(say("reading.skipped", cause=error.line))
            path = []
        return TokenChanged(token, tuple(path), report.continues, report.auto_rotate, report.asked)

    def _read_token(self, document: Document) -> Token:
        id = document.get("_id")
        if not isinstance(id, str) or not id:
            raise InputError(say("link.token-without-id"))
        return self.reader.token(self._as_edited(id, document))

    def _as_edited(self, owner: Owner, document: Document) -> Document:
        stored = our_flags(document)
        edited = self.writer.report(owner, stored)
        if edited is stored or not edited:
            return document
        others = document.get("flags")
        return document | {"flags": (others if isinstance(others, dict) else {}) | {MODULE_ID: edited}}

    def _stored_memory(self, token: Token) -> Memory:
        flag = self.writer.memory(token.id)
        # A token keeps its id in a copy of its scene, and may keep it when it is moved to another.
        if isinstance(flag, dict) and flag.get("scene", self.id) != self.id:
            return Memory()
        memory = read_memory(Memory, flag, token.id)
        if memory is None:
            self.reader.warnings.append(say("link.memory-unreadable", name=token.name))
        return memory or Memory()

    def _record(self, outcome: Outcome, doers: Collection[str] = ()) -> None:
        """Hands an outcome to the writer. `doers` are the tokens whose deeds went into it."""
        writer = self.writer
        for token in doers:
            writer.settle_deeds(token)
        self.findings += outcome.findings
        for before, after in outcome.edits:
            for key, value in written_flags.edited_flags(before, after, writer.current(after.id), self.reader).items():
                writer.edit(after.id, key, value)
        if outcome.ambient is not None:
            writer.edit(None, "ambient", outcome.ambient.name.lower())
        if outcome.terrain is not None:
            writer.edit(None, "terrain", sorted(outcome.terrain))
        for token, standing in outcome.standings.items():
            memory = memory_flag(standing.memory, token)
            wanted = {
                "seenBy": written_flags.seen_by(standing.verdict, self.id, self.reader),
                "hints": written_flags.hints_flag(standing.hints),
                "marks": written_flags.marks_flag(standing.marks, token, self.id),
                "memory": memory and memory | {"scene": self.id},
            }
            writer.want(token, wanted)
        writer.want(None, {"memory": memory_flag(outcome.scene_memory, self.id)})
        writer.request([request_message(request, self.reader) for request in outcome.requests])
