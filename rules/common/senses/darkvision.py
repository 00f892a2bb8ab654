"""Darkvision: one step more light in 5e. In Pathfinder it is full light, and passes magical darkness.

There, what is in or behind darkness of the fourth rank or higher is concealed, except from greater darkvision.
"""

from rules.common.senses.sense import Sense, as_if_lit
from rules.common.senses.sight import EYESIGHT, Eyesight
from rules.engine.pair import Pair
from rules.engine.parts import Rule
from rules.geometry.parts import DEEP_DARKNESS, Brightness

DARKVISION, GREATER_DARKVISION = "darkvision", "greater-darkvision"


def _one_step_up(pair: Pair) -> Brightness:
    return min(Brightness.DIM if pair.light is Brightness.DARK else Brightness.BRIGHT, pair.brightest)


def _dimmed_by_deep_darkness(eyes: Eyesight, pair: Pair) -> Eyesight:
    if pair.view.darkness_rank < DEEP_DARKNESS or any(sense.name == GREATER_DARKVISION for sense in eyes.aids):
        return eyes
    return eyes._replace(light=min(eyes.light, Brightness.DIM))


FIFTH_EDITION = Rule(Sense(DARKVISION, lifts=_one_step_up), Sense(GREATER_DARKVISION, lifts=_one_step_up))
PATHFINDER = Rule(
    Sense(DARKVISION, lifts=as_if_lit, pierces_darkness=True),
    Sense(GREATER_DARKVISION, lifts=as_if_lit, pierces_darkness=True),
    EYESIGHT.changed_by(_dimmed_by_deep_darkness),
)
