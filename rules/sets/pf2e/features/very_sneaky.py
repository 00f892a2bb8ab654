"""Very Sneaky: 5 ft more to a Sneak, and while its Sneaks succeed it needs cover only when the turn ends.

Very, Very Sneaky: it Sneaks at its full Speed, and needs no cover at all.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.engine.context import Context
from rules.engine.hooks import BEFORE_MOVES, ON_DEED
from rules.engine.pair import the_target
from rules.engine.parts import Feature, Rule
from rules.engine.paths import Journey
from rules.engine.place import Place
from rules.model.events import Act, Deed
from rules.model.memory import Lifetime, OnUndo, Record, token_ids
from rules.model.scene import Token
from rules.sets.pf2e.awareness import Pending
from rules.sets.pf2e.exposure import IS_EXPOSED
from rules.sets.pf2e.features.swift_sneak import AT_FULL_SPEED
from rules.sets.pf2e.judging import FIND_THE_EXPOSED
from rules.sets.pf2e.sneaking import AFTER_SNEAK, IS_SEEN_AT_ITS_END, SNEAK, SNEAK_FEET, Attempt, the_sneaker

VERY_SNEAKY = "very-sneaky"
MORE_FEET = 5


@dataclass(frozen=True)
class Slipping(Record, lifetime=Lifetime.SNEAK, on_undo=OnUndo.RESTORE):
    """Those against whom its latest Sneak succeeded, until it does anything else."""

    slipping_past: frozenset[str] = token_ids()
    slipping_in: str | None = None  # the turn


def _farther(feet: float, token: Token) -> float:
    return min(feet + MORE_FEET, token.stats.speed)


def _is_late(attempt: Attempt) -> bool:
    """The turn of the move has ended before its roll."""
    return attempt.move.feet > 0 and attempt.move.turn != attempt.scene.turn_for(attempt.token.id)


def _not_yet(exposed: list[str], place: Place) -> list[str]:
    """Between a move and its roll, nobody can tell that the Sneak will not succeed."""
    move, slipping = place.recall(Pending).creep, place.recall(Slipping)
    if move and move.turn == place.turn:
        return [observer for observer in exposed if observer in move.observed_by]
    if slipping.slipping_in == place.turn:
        return [observer for observer in exposed if observer not in slipping.slipping_past]
    return exposed


def _slip_past(context: Context, attempt: Attempt, beaten: set[str]) -> None:
    token = attempt.token
    if VERY_SNEAKY in token.stats.features:
        slipping = Slipping(frozenset(beaten), context.turn_for(token.id))
        context.remember(Slipping() if _is_late(attempt) else slipping, token.id)


def _move_on(context: Context, journeys: Sequence[Journey]) -> None:
    for journey in journeys:
        if journey.is_walked:
            context.remember(Slipping(), journey.token)


def _do_something_else(context: Context, token: Token, deed: Deed) -> None:
    # An aim can still be cancelled, and an ability in the chat may only have been shown.
    if deed.kind not in (SNEAK, Act.AIM, Act.ITEM):
        context.remember(Slipping(), token.id)


FEATURES = Rule(
    Feature(
        VERY_SNEAKY,
        SNEAK_FEET.changed_by(_farther, of=lambda token: token),
        IS_SEEN_AT_ITS_END.changed_by(lambda is_seen, attempt: is_seen and _is_late(attempt), of=the_sneaker),
        FIND_THE_EXPOSED.changed_by(_not_yet, of=lambda place: place.token),
        AFTER_SNEAK.runs(_slip_past),
        BEFORE_MOVES.runs(_move_on),
        ON_DEED.runs(_do_something_else),
    ),
    Feature("very-very-sneaky", AT_FULL_SPEED, IS_EXPOSED.changed_by(lambda is_exposed, pair: False, of=the_target)),
)
