"""Distracting Shadows: a larger creature is cover enough to Hide and Sneak, though it adds nothing to the roll.

Ceaseless Shadows: it needs no cover, and what creatures give it is one grade better.
"""

from rules.engine.pair import Pair, the_target
from rules.engine.parts import Feature, Rule
from rules.sets.pf2e.cover import COVER_OF_PLACE, SIZES_FOR_STANDARD, Grade, largest_in_the_way
from rules.sets.pf2e.exposure import IS_EXPOSED


def _unless_behind_the_larger(is_exposed: bool, pair: Pair) -> bool:
    if not is_exposed:
        return False
    size = pair.fact(largest_in_the_way)
    return size is None or size <= pair.target.stats.size


def _better_from_creatures(grade: Grade, pair: Pair) -> Grade:
    size = pair.fact(largest_in_the_way)
    if size is None:
        return grade
    is_giant = size >= max(pair.target.stats.size, pair.observer.stats.size) + SIZES_FOR_STANDARD
    return max(grade, Grade.GREATER if is_giant else Grade.STANDARD)


FEATURES = Rule(
    Feature("distracting-shadows", IS_EXPOSED.changed_by(_unless_behind_the_larger, of=the_target)),
    Feature(
        "ceaseless-shadows",
        IS_EXPOSED.changed_by(lambda is_exposed, pair: False, of=the_target),
        COVER_OF_PLACE.changed_by(_better_from_creatures, of=the_target),
    ),
)
