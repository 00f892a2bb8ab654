"""Pathfinder's lifesense: it finds the living and the undead along a line, but no construct, corpse or object."""

from rules.common.senses.sense import PASSES, Sense, through_any_darkness
from rules.engine.pair import Pair, the_target
from rules.engine.parts import Feature, Rule
from rules.model.creatures import is_lifeless

LIFESENSE = "lifesense"


def _reaches(pair: Pair, lines: int) -> bool:
    return through_any_darkness(pair, lines) and not is_lifeless(pair.target)


PATHFINDER = Rule(
    Sense(LIFESENSE, reaches=_reaches),
    Feature("construct", PASSES.changed_by(lambda passes, pair, sense: passes and sense != LIFESENSE, of=the_target)),
)
