"""Tremorsense: it passes walls, between two that are on the same ground."""

from rules.common.senses.sense import Sense
from rules.engine.pair import Pair


def _reaches(pair: Pair, lines: int) -> bool:
    return pair.view.shares_ground


SENSE = Sense("tremorsense", reaches=_reaches)
