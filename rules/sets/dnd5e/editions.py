"""D&D 5e by the book: no alertness, no passive Stealth, no flat bonus for special senses."""

from rules.common import editions, every_set
from rules.common.senses import blindsight, darkvision, devils_sight, low_light_vision, scent, truesight, unnamed
from rules.engine.parts import Rule, RuleSet
from rules.sets.dnd5e import (
    attacks,
    clues,
    contact,
    correcting,
    cover_statuses,
    finding,
    group_check,
    hiding,
    hiding_2024,
    invisibility,
    own_rolls,
    passive_perception,
    pointing,
    reasons,
    searching,
    shelter,
    stealth_check,
    sunlight,
    surprise,
)
from rules.sets.dnd5e.features.every_feature import FEATURES

FIFTH_EDITION = Rule(
    every_set.FIRST,
    blindsight.FIFTH_EDITION,
    darkvision.FIFTH_EDITION,
    devils_sight.FIFTH_EDITION,
    low_light_vision.FIFTH_EDITION,
    scent.FIFTH_EDITION,
    truesight.FIFTH_EDITION,
    unnamed.FIFTH_EDITION,
    contact.RULE,
    cover_statuses.RULE,
    finding.RULE,
    reasons.RULE,
    invisibility.RULE,
    stealth_check.RULE,
    hiding.RULE,
    group_check.RULE,
    correcting.RULE,
    searching.RULE,
    clues.BY_SEARCH,
    pointing.RULE,
    attacks.RULE,
    own_rolls.RULE,
    surprise.RULE,
    sunlight.RULE,
    FEATURES,
)

_BY_THE_BOOK = Rule(passive_perception.RULE, clues.IN_PASSING, shelter.BY_THE_BOOK)

RULES_2014 = RuleSet("dnd5e-2014", [FIFTH_EDITION, editions.always("2014"), _BY_THE_BOOK, every_set.LAST])
RULES_2024 = RuleSet(
    "dnd5e-2024", [FIFTH_EDITION, editions.always("2024"), _BY_THE_BOOK, hiding_2024.RULE, every_set.LAST]
)
