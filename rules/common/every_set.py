"""The rules that every rule set has. `FIRST` goes before its own, and `LAST` after them."""

from rules import heat
from rules.common import ambient, collisions, cover, granted_cover, pins, reports, revealing, undoing, why
from rules.common.senses import perceiving, see_invisibility, tremorsense
from rules.engine.parts import Rule

FIRST = Rule(
    perceiving.RULE,
    see_invisibility.SENSE,
    tremorsense.SENSE,
    cover.RULE,
    granted_cover.RULE,
    collisions.RULE,
    revealing.RULE,
)
LAST = Rule(
    why.RULE,
    reports.RULE,
    heat.RULE,
    pins.RULE,
    undoing.RULE,
    ambient.RULE,
)
