"""Where rules plug into the course of an event. `pair.py` has the points that concern one pair."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from rules.engine.context import Context
from rules.engine.parts import Hook, Question, Slot
from rules.engine.paths import Journey
from rules.engine.place import Place
from rules.engine.queries import Queries
from rules.geometry.parts import Wall
from rules.model.events import Deed
from rules.model.lines import Line
from rules.model.memory import Knowledge
from rules.model.outcome import Explanation, Hints, Mark
from rules.model.scene import State, Token


class Hide(NamedTuple):
    """A new sneak that someone has written, and that is not yet judged."""

    token: Token
    located_by: Mapping[str, State]  # just before
    earlier: Knowledge | None  # of the sneak that it replaces


# The states of some observers on a sneak at this instant, after any findings; `unnoticed` may be left out. The facts
# of all other pairs are as they were when it last ran.
JUDGE = Slot[[Context, Place, Collection[str]], Mapping[str, State]]()
# The GM's view of one pair.
EXPLAIN = Slot[[Queries, Place, Token], Explanation]()
# A sneak's own situation, from a place with only the given tokens about.
EXPLAIN_TO_PLAYER = Slot[[Place, Sequence[Token]], list[Line]]()
HINTS = Question[Hints | None, [Queries, Token]]()
# Asked only in a scene that has clues.
MARKS = Question[Sequence[Mark], [Queries, Token]]()

ON_START = Hook[[Context]]()  # the scene is loaded, and this event catches up with it
ON_HIDE = Hook[[Context, Hide]]()
ON_TOKEN_CHANGE = Hook[[Context, Token, Token]]()  # before, after
ON_DOOR = Hook[[Context, Wall]]()  # it was opened or closed
ON_DEED = Hook[[Context, Token, Deed]]()  # after the action that it belongs to, if any, has settled it

BEFORE_MOVES = Hook[
    [Context, Sequence[Journey]]
]()  # these are about to move together, and still stand at their origins
BEFORE_STEP = Hook[[Context, Journey]]()
AFTER_STEP = Hook[[Context, Journey]]()  # the token has been judged at one more point of its path
AFTER_MOVE = Hook[[Context, Journey]]()
STOPS_AT_FINDING = Question[bool, [Queries]]()  # whether a move ends where the token finds someone, or is found

BEFORE_JUDGING = Hook[[Context]]()  # more than a place has changed
AFTER_JUDGING = Hook[[Context, Collection[str] | None]]()  # the tokens that had moved; None if more had changed
ON_FINDING = Hook[[Context, Token, Token]]()  # observer, target
ON_SETTLED = Hook[[Context]]()  # every verdict is current: at each point of a path, and at the end of an event
# Right after that, in a scene that has clues: the tokens that may now have a different view of them.
ON_OUTLOOK = Hook[[Context, Sequence[Token]]]()

# At the end of an event, in this order.
ON_COMBAT_START = Hook[[Context]]()
UPKEEP = Hook[[Context]]()
TOKEN_UPKEEP = Hook[[Context, Token]]()  # for each token that the event has touched, which a new turn does to all
HEADLINES = Question[list[Line], [Context]]()  # what the GM's card opens with, above the findings
AFTER_CARDS = Hook[[Context]]()
