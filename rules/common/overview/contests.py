"""Stealth against Perception, as two bare numbers. It is far cheaper than an explanation, so it suits a whole scene."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.engine.parts import Slot
from rules.engine.place import Place


class Contest(NamedTuple):
    stealth: int
    perception: int
    hider_wins: bool  # which for a tie the numbers do not say
    is_dc: bool = False  # the Perception is a DC, and no passive score

    @property
    def margin(self) -> int:
        return self.stealth - self.perception


# For each observer whose senses reach a sneak; None where no numbers are compared, as in plain view.
CONTESTS = Slot[[Place], Mapping[str, Contest | None]]()
