"""Blindsight that works by ear."""

from rules.common.senses.sense import PASSES
from rules.engine.pair import RANGES, Pair, the_observer
from rules.engine.parts import Feature, Rule
from rules.model.creatures import has_ears
from rules.sets.dnd5e.features.plugs import the_token

BY_SMELL_FEET = 10


def _needs_ears(passes: bool, pair: Pair, sense: str) -> bool:
    return passes and (sense != "blindsight" or has_ears(pair.observer))


def _needs_ears_or_nose(passes: bool, pair: Pair, sense: str) -> bool:
    return _needs_ears(passes, pair, sense) or (passes and pair.within(BY_SMELL_FEET))


RULE = Rule(
    Feature("echolocation", PASSES.changed_by(_needs_ears, of=the_observer)),
    Feature(
        "blind-senses",
        PASSES.changed_by(_needs_ears_or_nose, of=the_observer),
        RANGES.changed_by(lambda ranges, token, game: ranges | {BY_SMELL_FEET}, of=the_token),
    ),
)
