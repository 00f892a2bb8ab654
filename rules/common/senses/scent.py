"""Scent goes where sound does, within its own range. In 5e, a keen nose is such a sense."""

from collections.abc import Mapping

from rules.common.senses.sense import SENSES_OF, Acuity, Sense, wherever_in_range
from rules.engine.pair import Game
from rules.engine.parts import Rule
from rules.model.scene import Token

KEEN_NOSE_FEET = 30


def _with_keen_nose(senses: Mapping[str, float], token: Token, game: Game) -> Mapping[str, float]:
    return {SCENT.name: KEEN_NOSE_FEET, **senses} if "smell" in token.stats.keen else senses


SCENT = Sense("scent", reaches=wherever_in_range, goes_as_sound=True, comes_by_air=True, acuity=Acuity.VAGUE)
FIFTH_EDITION = Rule(SCENT, SENSES_OF.changed_by(_with_keen_nose))
PATHFINDER = SCENT
