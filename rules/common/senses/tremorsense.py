"""Tremorsense: it passes walls, between two that are on the same ground."""

from rules.common.senses.sense import Sense
from rules.engine.pair import Pair
from rules.engine.place import Place, line_fact
from rules.model.scene import Token


@line_fact
def _share_ground(place: Place, observer: Token) -> bool:
    return observer.body.z == place.token.body.z


def _reaches(pair: Pair, lines: int) -> bool:
    return pair.fact(_share_ground)


SENSE = Sense("tremorsense", reaches=_reaches)
