"""Low-light vision: in Pathfinder, dim light counts as bright. 5e has no such sense, so there it does nothing."""

from rules.common.senses.sense import Sense
from rules.engine.pair import Pair
from rules.geometry.parts import Brightness


def _dim_as_bright(pair: Pair) -> Brightness:
    return pair.light if pair.light is Brightness.DARK else pair.brightest


FIFTH_EDITION = Sense("low-light-vision")
PATHFINDER = Sense("low-light-vision", lifts=_dim_as_bright)
