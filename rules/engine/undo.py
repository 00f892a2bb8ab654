"""Takes back an event's findings, reveals and moves. Rules say how their own records take part."""

from collections.abc import Collection, Container, Iterable, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from rules.engine import poses
from rules.engine.effects import Departure, Finding, UndoRecord
from rules.engine.parts import Question
from rules.engine.state import SceneState
from rules.model.memory import Lifetime, OnUndo, Record, Spot, blank, pruned
from rules.model.outcome import ShutDoor
from rules.model.scene import Token

# A token without what finding someone has done to it, given how it was before.
CALMED = Question[Token, [Token]]()


class Undone(NamedTuple):
    tokens: list[Token]  # sneaks that are hidden again, and those whose doings are taken back
    returned: list[Token]
    strayed: list[Token]  # they have moved since, and stay


def take_back(state: SceneState, sneaks: Collection[str] | None, actors: Collection[str] | None) -> Undone | None:
    """The latest event that still has a finding, a reveal or an act standing; with `sneaks`, a finding of one of those.

    With `actors`, an act of one of those. A command that sent tokens somewhere goes together with the events
    in which they walked.
    """
    later: list[UndoRecord] = []
    for past in reversed(state.history):
        if past.is_undone:
            continue
        is_meant = actors is None or any(token in actors for token in past.acted)
        if is_meant and (sneaks is None or any(finding.target in sneaks for finding in past.findings)):
            events = [past.order, *past.order.sequels] if past.order else [past, *past.sequels]
            restored = []
            for event in reversed(events):
                restored += _take_back_reveals(state, event) + _take_back_findings(state, event.findings)
            if restored or (sneaks is None and events[0].acted):
                restored += [state.tokens[token] for token in events[0].acted if token in state.tokens]
                for event in reversed(events):
                    event.is_undone = True
                    poses.take_back(state, event)
                    _take_back_edits(state, event, _finders(state, later))
                moved = _take_back_moves(state, events)
                _shut_doors(state, events[0])
                return Undone(list({token.id: token for token in restored}.values()), *moved)
        later.append(past)
    return None


def set_back(state: SceneState, token: Token, spot: Spot) -> bool:
    """Put a token on a point of its last path. False if that move has been undone."""
    past = next((past for past in reversed(state.history) if _stops_at(past, token, spot)), None)
    if past and past.is_undone:
        return False
    if past and all(each.is_undone for each in takewhile(lambda each: each is not past, reversed(state.history))):
        _take_back_rest_of_move(state, past, token, spot)
    state.send(spot.holding(token.body))
    return True


def _take_back_reveals(state: SceneState, past: UndoRecord) -> list[Token]:
    restored = []
    for token_id, (sneak, hiding) in past.revealed.items():
        token = state.tokens.get(token_id)
        if token and token.sneak is None:
            state.memories[token_id].hiding = pruned(hiding, state.tokens)
            state.edit(replace(token, sneak=sneak))
            state.judge_afresh(token_id)
            restored.append(token)
    return restored


def _stands(state: SceneState, finding: Finding) -> bool:
    target = state.tokens.get(finding.target)
    if target is None or target.sneak is None or target.sneak.id != finding.sneak:
        return False
    hiding = state.hiding(target.id)
    return finding.observer in hiding.found or (finding.space_only and finding.observer in hiding.spotted)


def _take_back_findings(state: SceneState, findings: Sequence[Finding]) -> list[Token]:
    restored = []
    for finding in findings:
        if not _stands(state, finding):
            continue
        target = state.tokens[finding.target]
        hiding, memory = state.hiding(target.id), state.memories[target.id]
        hiding.found.discard(finding.observer)
        if finding.space_only:
            hiding.spotted.discard(finding.observer)
        hiding.found_at.pop(finding.observer, None)
        hiding.excused.add(finding.observer)
        if finding.how and finding.in_passing:
            hiding.bystanders_told = False
        if not (finding.had_met and finding.had_seen):
            hiding.seen_by.discard(finding.observer)
        # A mark left where the finding ended would still show the player the place.
        for met in (hiding.met, memory.perceived_by):
            if not finding.had_met:
                met.pop(finding.observer, None)
            elif finding.observer in met:
                met[finding.observer] = finding.last_known
        state.judge_afresh(target.id)
        restored.append(target)
    return restored


def _finders(state: SceneState, events: Iterable[UndoRecord]) -> set[str]:
    return {finding.observer for past in events for finding in past.findings if _stands(state, finding)}


def _take_back_edits(state: SceneState, past: UndoRecord, still_roused: Container[str]) -> None:
    for token_id, before in past.edited.items():
        if token := state.tokens.get(token_id):
            if token.sneak and before.sneak and token.sneak.id == before.sneak.id:
                token = replace(token, sneak=before.sneak)
            state.edit(token if token_id in still_roused else state.game.rules.answer(CALMED, token, before))


def _take_back_moves(state: SceneState, events: Sequence[UndoRecord]) -> tuple[list[Token], list[Token]]:
    whole: dict[str, Departure] = {}
    for part in (departure for event in events for departure in event.departures):
        whole[part.origin.id] = whole.get(part.origin.id, part)._replace(destination=part.destination)
    returned, strayed = [], []
    for departure in whole.values():
        token = state.tokens.get(departure.origin.id)
        if token and Spot.of(token.body) != Spot.of(departure.destination):
            strayed.append(token)
        elif token:
            returned.append(token)
            state.send(departure.origin)
            _take_back_records(state, token, departure)
    return returned, strayed


def _shut_doors(state: SceneState, order: UndoRecord) -> None:
    doors = (state.scene.walls.get(door) for door in dict.fromkeys(order.opened))
    state.effects.requests += [ShutDoor(door.wall.id) for door in doors if door and door.wall.is_open]


def _take_back_records(state: SceneState, token: Token, departure: Departure) -> None:
    of_sneak = Record.kinds[Lifetime.SNEAK] if token.sneak and departure.was_sneaking else []
    for kind in Record.kinds[Lifetime.TOKEN] + of_sneak:
        if kind.on_undo is not OnUndo.KEEP:
            record = departure.records.get(kind) if kind.on_undo is OnUndo.RESTORE else None
            state.remember(pruned(record or blank(kind), state.tokens), token.id)


def _stops_at(past: UndoRecord, token: Token, spot: Spot) -> bool:
    return (token.id, spot) in past.set_backs


def _take_back_rest_of_move(state: SceneState, past: UndoRecord, token: Token, spot: Spot) -> None:
    """The token never went further, so what it found beyond there, or was found by, does not count."""
    point = past.set_backs[token.id, spot]
    move = next(departure for departure in past.departures if departure.origin.id == token.id)
    if Spot.of(move.destination) != Spot.of(token.body):
        return
    past.departures[past.departures.index(move)] = move._replace(destination=spot.holding(token.body))
    beyond = [each for each in past.findings[point.findings :] if token.id in (each.observer, each.target)]
    _take_back_findings(state, beyond)
    for observer in sorted({each.observer for each in beyond} - _finders(state, [past])):
        if (before := past.edited.get(observer)) and observer in state.tokens:
            state.edit(state.game.rules.answer(CALMED, state.tokens[observer], before))
