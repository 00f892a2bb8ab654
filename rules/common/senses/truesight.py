"""Truesight: in 5e, eyes that need only a line. In Pathfinder it shows the invisible and the ethereal, and no more."""

from rules.common.senses.sense import Sense
from rules.engine.pair import Pair
from rules.model.creatures import has_eyes


def _reaches(pair: Pair, lines: int) -> bool:
    return lines > 0 and has_eyes(pair.observer)


FIFTH_EDITION = Sense(
    "truesight", reaches=_reaches, pierces_darkness=True, is_as_sight=True, uses_eyes=True, sees_ethereal=True
)
PATHFINDER = Sense("truesight", sees_invisible=True, unblurs_invisible=True, sees_ethereal=True)
