"""Dash is a switch that the module sets. It lasts for that turn in combat, and for one move outside it."""

from dataclasses import dataclass, replace

from rules.engine.actions import Action
from rules.engine.context import Context
from rules.engine.grammar import SWITCH, Chat
from rules.engine.hooks import AFTER_MOVE, TOKEN_UPKEEP
from rules.engine.parts import Rule
from rules.engine.paths import Journey
from rules.model.memory import Lifetime, Record
from rules.model.scene import Token


@dataclass(frozen=True)
class Dashed(Record, lifetime=Lifetime.TOKEN, bookkeeping=True):
    dashed_in: str | None = None  # the turn


def _end_with_move(context: Context, journey: Journey) -> None:
    token = context.tokens[journey.token]
    if token.dashing and context.turn_for(token.id) is None and journey.is_walked:
        context.edit(replace(token, dashing=False))


def _end_with_turn(context: Context, token: Token) -> None:
    token = context.tokens[token.id]
    since, turn = context.recall(Dashed, token.id).dashed_in, context.turn_for(token.id) if token.dashing else None
    if since == turn:
        return
    context.remember(Dashed(turn if since is None else None), token.id)
    if since is not None:
        context.edit(replace(token, dashing=False))


RULE = Rule(
    Action("dash", None, chat=Chat(SWITCH, usage="[on|off]")),
    AFTER_MOVE.runs(_end_with_move),
    TOKEN_UPKEEP.runs(_end_with_turn),
)
