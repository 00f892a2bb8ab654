"""Tremorsense and wavesense miss a creature that has stood still through its latest turn, and since."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.common.moved import Moved
from rules.common.senses import tremorsense, wavesense
from rules.common.senses.sense import HINDRANCES, PASSES
from rules.engine.context import Context
from rules.engine.hooks import BEFORE_MOVES
from rules.engine.pair import Pair, Scope
from rules.engine.parts import Rule
from rules.engine.paths import Journey
from rules.engine.place import Place, place_fact
from rules.model.lines import Line, say
from rules.model.memory import Lifetime, Record
from rules.model.scene import Token
from rules.sets.pf2e.turns import ON_TURN_END, OUTSIDE_COMBAT, TurnEnd

_OF_MOTION = frozenset({tremorsense.SENSE.name, wavesense.PATHFINDER.name})


@dataclass(frozen=True)
class StoodStill(Record, lifetime=Lifetime.TOKEN):
    stood_still: bool = False


@place_fact(Scope.BESIDE)
def _stood_still(place: Place) -> bool:
    return place.recall(StoodStill).stood_still


def _passes(passes: bool, pair: Pair, sense: str) -> bool:
    return passes and not (sense in _OF_MOTION and pair.fact(_stood_still))


def _hindrances(lines: list[Line], pair: Pair) -> list[Line]:
    is_missed = not _OF_MOTION.isdisjoint(pair.observer.stats.senses) and pair.fact(_stood_still)
    return [*lines, say("pf2e.reason.stood-still")] if is_missed else lines


def _note_moves(context: Context, journeys: Sequence[Journey]) -> None:
    for journey in journeys:
        if journey.is_walked:
            context.remember(StoodStill(), journey.token)
            context.remember(Moved(context.turn_for(journey.token)), journey.token)


def _end_turn(context: Context, token: Token, ended: TurnEnd) -> None:
    if ended.is_own:
        context.remember(StoodStill(context.recall(Moved, token.id).moved_in != ended.turn), token.id)


def _leave_combat(context: Context, token: Token) -> None:
    context.remember(StoodStill(), token.id)
    context.remember(Moved(), token.id)


RULE = Rule(
    PASSES.changed_by(_passes),
    HINDRANCES.changed_by(_hindrances),
    BEFORE_MOVES.runs(_note_moves),
    ON_TURN_END.runs(_end_turn),
    OUTSIDE_COMBAT.runs(_leave_combat),
)
