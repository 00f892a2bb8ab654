"""Traits and spells that do nothing but give a sense."""

from math import inf

from rules.engine.parts import Feature, Rule
from rules.sets.dnd5e.features.plugs import gives_sense

RULE = Rule(
    Feature("see-invisibility", gives_sense("see-invisibility", inf)),
    Feature("true-seeing", gives_sense("truesight", 120)),
    Feature("devils-sight", gives_sense("devils-sight", 120)),
    Feature("ethereal-sight", gives_sense("ethereal-sight", 60)),
)
