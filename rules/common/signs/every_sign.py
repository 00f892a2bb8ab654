"""All the rules of this folder."""

from rules.common.signs import alarm, fights, noise, reactions, sights, sign, throwing
from rules.engine.parts import Rule

SIGNS = Rule(noise.RULE, throwing.RULE, reactions.RULE, alarm.RULE, fights.RULE, sights.RULE, sign.RULE)
