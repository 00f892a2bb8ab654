"""All of them. They go after the base rules whose questions they answer."""

from rules.engine.parts import Rule
from rules.sets.dnd5e.features import (
    awareness,
    camouflage,
    echoes,
    given_senses,
    glare,
    quiet_gear,
    scant_cover,
    shining,
    skulker,
    supreme_sneak,
    umbral_sight,
    watchfulness,
    web_sense,
)

FEATURES = Rule(
    awareness.RULE,
    camouflage.RULE,
    echoes.RULE,
    given_senses.RULE,
    glare.RULE,
    quiet_gear.RULE,
    scant_cover.RULE,
    shining.RULE,
    skulker.RULE,
    supreme_sneak.RULE,
    umbral_sight.RULE,
    watchfulness.RULE,
    web_sense.RULE,
)
