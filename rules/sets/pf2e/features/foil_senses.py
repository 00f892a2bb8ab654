"""Foil Senses: it always guards against special senses, so none of them observes it without a roll."""

from rules.common.senses.sense import SIGHT
from rules.engine.pair import Pair, the_target
from rules.engine.parts import Feature
from rules.sets.pf2e.contact import perceive
from rules.sets.pf2e.exposure import IS_EXPOSED


def _only_to_eyes(is_exposed: bool, pair: Pair) -> bool:
    sense = perceive(pair).sense
    return is_exposed and sense is not None and sense.name == SIGHT


FEATURE = Feature("foil-senses", IS_EXPOSED.changed_by(_only_to_eyes, of=the_target))
