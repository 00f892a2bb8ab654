"""Darkvision: one step more light in 5e, and full light in Pathfinder, whose greater kind pierces magical darkness."""

from rules.common.senses.sense import Sense, as_if_lit
from rules.engine.pair import Pair
from rules.engine.parts import Rule
from rules.geometry.parts import Brightness

DARKVISION, GREATER_DARKVISION = "darkvision", "greater-darkvision"


def _one_step_up(pair: Pair) -> Brightness:
    return min(Brightness.DIM if pair.light is Brightness.DARK else Brightness.BRIGHT, pair.brightest)


FIFTH_EDITION = Rule(Sense(DARKVISION, lifts=_one_step_up), Sense(GREATER_DARKVISION, lifts=_one_step_up))
PATHFINDER = Rule(Sense(DARKVISION, lifts=as_if_lit), Sense(GREATER_DARKVISION, lifts=as_if_lit, pierces_darkness=True))
