"""Keen Eyes: +2 to Seek within 30 ft, and flat checks of DC 3 against the concealed and DC 9 against the hidden."""

from rules.engine.pair import RANGES, Pair, the_observer
from rules.engine.parts import Feature
from rules.model.scene import State
from rules.sets.pf2e.flat_checks import FLAT_DC
from rules.sets.pf2e.seeking import SEEK_BONUS

BONUS, BONUS_FEET = 2, 30
FLAT_DCS = {State.OBSERVED: 3, State.HIDDEN: 9}


def _nearby(bonus: int, pair: Pair) -> int:
    return max(bonus, BONUS) if pair.within(BONUS_FEET) else bonus


FEATURE = Feature(
    "keen-eyes",
    SEEK_BONUS.changed_by(_nearby, of=the_observer),
    RANGES.changed_by(lambda ranges, token, game: ranges | {BONUS_FEET}, of=lambda token, game: token),
    FLAT_DC.changed_by(lambda dc, pair, state: min(dc, FLAT_DCS.get(state, dc)), of=the_observer),
)
