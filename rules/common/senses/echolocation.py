"""Pathfinder's echolocation: a precise sense that needs ears and a line."""

from rules.common.senses.sense import Acuity, Sense
from rules.engine.pair import Pair
from rules.model.creatures import has_ears


def _reaches(pair: Pair, lines: int) -> bool:
    return pair.view.piercing_lines > 0 and has_ears(pair.observer)


PATHFINDER = Sense("echolocation", reaches=_reaches, acuity=Acuity.PRECISE)
