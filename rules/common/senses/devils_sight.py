"""Devil's Sight: darkness, magical or not, counts as bright light. Only the 2024 text lifts dim light too."""

from rules.common.editions import edition_of
from rules.common.senses.sense import Sense
from rules.engine.pair import Pair
from rules.geometry.parts import Brightness

DEVILS_SIGHT = "devils-sight"


def _lifts(pair: Pair) -> Brightness:
    is_lifted = pair.light is Brightness.DARK or edition_of(pair.observer, DEVILS_SIGHT, pair.game) == "2024"
    return pair.brightest if is_lifted else pair.light


FIFTH_EDITION = Sense(DEVILS_SIGHT, lifts=_lifts, pierces_darkness=True)
