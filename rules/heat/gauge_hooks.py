"""What a player's gauge asks of the rules, besides what a heat map does."""

from typing import Literal, NamedTuple

from rules.engine.context import Context
from rules.engine.pair import Pair
from rules.engine.parts import Hook, Question, Slot
from rules.engine.paths import Journey
from rules.engine.queries import Queries
from rules.model.scene import Token


class Shelter(NamedTuple):
    """A sneak's cover against one observer."""

    rank: int  # 0 for none
    name: str  # `gauge.cover.<name>` words it


class MovementLeft(NamedTuple):
    feet: float  # before a new check; inf where nothing limits it
    check: Literal["not-yet", "due", "unless-lit"]


SHELTER = Slot[[Pair], Shelter]()
STEALTH_WITH_NO_ROLL = Question[int | None, [Pair]]()
# At rest, or at the journey's latest step; given whether the journey has been in bright light so far.
MOVEMENT_LEFT = Question[MovementLeft | None, [Queries, Token, Journey | None, bool]]()
# In a copy of the scene for a gauge: takes out of the sneak's records whatever rests on a secret.
AS_ITS_PLAYER_KNOWS = Hook[[Context, Token]]()
