"""Tells the rules whose effects last until a turn's end that one has ended."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.engine.context import Context
from rules.engine.hooks import TOKEN_UPKEEP, UPKEEP
from rules.engine.parts import Hook, Rule
from rules.model.memory import Lifetime, Record
from rules.model.scene import Token


@dataclass(frozen=True)
class Turn(Record, lifetime=Lifetime.SCENE, bookkeeping=True):
    turn: str | None = None
    acting: str | None = None  # the token whose turn that is


class TurnEnd(NamedTuple):
    turn: str | None  # None where the encounter has only just begun
    is_own: bool
    round: int  # the one that it now is


ON_TURN_END = Hook[[Context, Token, TurnEnd]]()  # for every token in the encounter
OUTSIDE_COMBAT = Hook[[Context, Token]]()  # for a token in no encounter, whenever an event has touched it


def _pass_turn(context: Context) -> None:
    combat, kept = context.combat, context.recall(Turn)
    turn = context.turn_for(combat.current) if combat and combat.current else None
    if turn == kept.turn:
        return
    for token in list(context.tokens.values()):
        if combat and context.turn_for(token.id):
            is_own = context.masters.get(token.id, token.id) == kept.acting
            context.rules.fire(ON_TURN_END, context, token, TurnEnd(kept.turn, is_own, combat.round))
    context.remember(Turn(turn, combat.current if combat else None))


def _tidy(context: Context, token: Token) -> None:
    if not context.turn_for(token.id):
        context.rules.fire(OUTSIDE_COMBAT, context, token)


RULE = Rule(UPKEEP.runs(_pass_turn), TOKEN_UPKEEP.runs(_tidy))
