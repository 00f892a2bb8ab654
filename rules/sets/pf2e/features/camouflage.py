"""Camouflage and Vanish into the Land: in the right terrain, Hide and Sneak need neither cover nor concealment."""

from rules.common.terrain import terrain
from rules.engine.pair import Pair, the_target
from rules.engine.parts import Feature, Rule
from rules.sets.pf2e.exposure import IS_EXPOSED
from rules.sets.pf2e.features.terrain_stalker import stalked_by

NATURAL = frozenset({"natural", "rubble", "snow", "stone", "underbrush", "water"})


def _outside_nature(is_exposed: bool, pair: Pair) -> bool:
    return is_exposed and NATURAL.isdisjoint(pair.fact(terrain))


def _outside_its_terrain(is_exposed: bool, pair: Pair) -> bool:
    return is_exposed and stalked_by(pair.target).isdisjoint(pair.fact(terrain))


FEATURES = Rule(
    Feature("camouflage", IS_EXPOSED.changed_by(_outside_nature, of=the_target)),
    Feature("vanish-into-the-land", IS_EXPOSED.changed_by(_outside_its_terrain, of=the_target)),
)
