"""Pathfinder's thoughtsense: it finds whatever thinks, along a line, so nothing mindless and no corpse or object."""

from rules.common.senses.sense import PASSES, Sense, through_any_darkness
from rules.engine.pair import Pair, the_target
from rules.engine.parts import Feature, Rule
from rules.model.creatures import is_lifeless

THOUGHTSENSE = "thoughtsense"


def _reaches(pair: Pair, lines: int) -> bool:
    return through_any_darkness(pair, lines) and not is_lifeless(pair.target)


PATHFINDER = Rule(
    Sense(THOUGHTSENSE, reaches=_reaches),
    Feature("mindless", PASSES.changed_by(lambda passes, pair, sense: passes and sense != THOUGHTSENSE, of=the_target)),
)
