"""The `overview` action: all that the GM's panel shows. It is a job, so that a crowd holds up no move."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Annotated

from pydantic import Field

from rules.common.awaiting import AWAITING, Matter
from rules.common.overview.sneaks import SneakReport, report_on
from rules.engine.actions import Action, Arguments, Order
from rules.engine.cards import tally
from rules.engine.queries import Queries
from rules.model.bounds import MAX_TOKENS, Id, Ids
from rules.model.creatures import can_notice, is_asleep, is_awake, is_lifeless
from rules.model.lines import Line, say
from rules.model.outcome import Answer, Job
from rules.model.scene import Token


class _Wanted(Arguments):
    open: Ids = ()  # the sneaks whose rows are on show
    why: Annotated[tuple[tuple[Id, Id], ...], Field(max_length=MAX_TOKENS)] = ()  # observer, sneak


@dataclass(frozen=True, slots=True)
class _Npc:
    id: str
    facts: Sequence[Line]


@dataclass(frozen=True, slots=True)
class _Overview:
    sneaks: Sequence[SneakReport]
    npcs: Sequence[_Npc]
    awaiting: Sequence[Matter]
    caller: str | None  # who raises the alarm if the GM names nobody


def _overview(scene: Queries, order: Order[_Wanted]) -> Job:
    opened, sneaks = set(order.args.open), []
    for sneak in [token.id for token in scene.sneaks()]:
        explained = {observer for observer, target in order.args.why if target == sneak}
        if report := (yield from report_on(scene, sneak, is_open=sneak in opened, explained=explained)):
            sneaks.append(report)
        yield
    matters = scene.rules.answer(AWAITING, [], scene)
    yield
    found = _enemies_found(scene)
    npcs = [token for token in scene.on_stage() if not (token.is_player_character or is_lifeless(token))]
    callers = [npc for npc in npcs if npc.id in found and is_awake(npc)]
    caller = min(callers, key=lambda npc: npc.sneak is not None).id if callers else None
    reports = [_Npc(npc.id, _facts(npc, found.get(npc.id, ()))) for npc in npcs]
    yield
    return Answer(data=asdict(_Overview(sneaks, reports, matters, caller)))


def _enemies_found(scene: Queries) -> dict[str, list[Token]]:
    found: dict[str, list[Token]] = {}
    for sneak in scene.sneaks():
        for observer, state in (scene.last_states(sneak.id) or {}).items():
            if state.is_located and scene.tokens[observer].is_enemy_of(sneak):
                found.setdefault(observer, []).append(sneak)
    return found


def _facts(npc: Token, found: Sequence[Token]) -> list[Line]:
    facts = {
        "bystander": npc.is_bystander,
        "asleep": is_asleep(npc),
        "senseless": not can_notice(npc),
        "vigilant": npc.vigilance is not None,
        "patrol": bool(npc.patrol),
    }
    lines = [say(f"panel.fact.{fact}") for fact, holds in facts.items() if holds]
    return [say("panel.fact.found", names=tally(found)), *lines] if found else lines


RULE = Action("overview", _overview, _Wanted, gm_only=True, needs_tokens=False)
