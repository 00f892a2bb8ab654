"""The rules that every rule set has. `FIRST` goes before its own, and `LAST` after them."""

from rules import heat
from rules.common import (
    ambient,
    being_found,
    busy,
    collisions,
    cover,
    ethereal,
    granted_cover,
    ground,
    pins,
    reports,
    revealing,
    route_risks,
    second_tries,
    sight_range,
    silence,
    undoing,
    why,
)
from rules.common.clues import findings, ledger, springing, telling
from rules.common.overview import checklist, panel
from rules.common.patrols import command as patrols
from rules.common.senses import ethereal_sight, perceiving, see_invisibility, tremorsense
from rules.common.signs.every_sign import SIGNS
from rules.engine.parts import Rule
from rules.heat import gauge

FIRST = Rule(
    perceiving.RULE,
    see_invisibility.SENSE,
    ethereal_sight.SENSE,
    tremorsense.SENSE,
    sight_range.RULE,
    ground.RULE,
    ethereal.RULE,
    silence.RULE,
    cover.RULE,
    granted_cover.RULE,
    collisions.RULE,
    revealing.RULE,
    SIGNS,
)
LAST = Rule(
    findings.RULE,
    telling.RULE,
    springing.RULE,
    ledger.RULE,
    why.RULE,
    reports.RULE,
    panel.RULE,
    checklist.RULE,
    second_tries.RULE,
    heat.RULE,
    route_risks.RULE,
    gauge.RULE,
    busy.RULE,
    pins.RULE,
    patrols.RULE,
    being_found.RULE,
    undoing.RULE,
    ambient.RULE,
)
