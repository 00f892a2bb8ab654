"""Trap Finder: a roll against any trap without Searching, and +1 to find one."""

from rules.engine.parts import Feature
from rules.model.scene import Clue, Token
from rules.sets.pf2e.clues import CLUE_BONUS, GETS_A_ROLL

BONUS = 1  # a master of Thievery has +2, which only the game system knows to add


def _the_finder(token: Token, clue: Clue) -> Token:
    return token


FEATURE = Feature(
    "trap-finder",
    GETS_A_ROLL.changed_by(lambda gets, token, clue: gets or clue.is_trap, of=_the_finder),
    CLUE_BONUS.changed_by(lambda bonus, token, clue: max(bonus, BONUS) if clue.is_trap else bonus, of=_the_finder),
)
