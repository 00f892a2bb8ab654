"""The homebrew's rules, in the order in which they have their say."""

from rules.common import every_set
from rules.engine.parts import RuleSet
from rules.sets.dnd5e.editions import FIFTH_EDITION
from rules.sets.homebrew import (
    alertness,
    breath,
    clues,
    crowd_checks,
    dash,
    engaged,
    flanking,
    hiding,
    loud_sounds,
    movement,
    movement_left,
    moving_cover,
    passive_stealth,
    rerolls,
    route_risks,
    vigilance,
)

HOMEBREW = RuleSet(
    "homebrew",
    [
        FIFTH_EDITION,
        hiding.RULE,
        engaged.RULE,
        passive_stealth.RULE,
        loud_sounds.RULE,
        flanking.RULE,
        vigilance.RULE,
        moving_cover.RULE,
        movement.RULE,
        movement_left.RULE,
        breath.RULE,
        dash.RULE,
        rerolls.RULE,
        route_risks.RULE,
        clues.RULE,
        alertness.RULE,
        crowd_checks.RULE,
        every_set.LAST,
    ],
)
