"""What a heat map asks of the rules, besides `TOTAL_NEEDED`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterable, Sequence
from typing import NamedTuple

from rules.engine.parts import Plug, Question
from rules.engine.place import Place
from rules.engine.queries import Queries
from rules.geometry.parts import Body, Wall
from rules.model.lines import Line
from rules.model.scene import Token

# The observers whose notice does not count as being found in this place.
OVERLOOKED = Question[set[str], [Place]]()
# In combat: those who would find the token here whatever its total, given the enemies that know of it.
GIVEN_AWAY_IN_A_FIGHT = Question[set[str], [Place, Container[str]]]()
# The Stealth total that a sneak has to set against a space's, if any.
STANDING_TOTAL = Question[int | None, [Token]]()


class Stride(NamedTuple):
    """From one point of a route at which the token would be judged to the next."""

    start: Body
    place: Place
    feet: float  # walked by then
    doors: Sequence[Wall]  # opened for it
    is_by_a_door: bool  # this leg of the route opens one, or the next does


class Lookout(ABC):
    """Watches one route for the GM. It is made from the scene itself, and then shown the walk on a copy."""

    def watch(self, scene: Queries, stride: Stride) -> None:
        """The copy has the map and the tokens, but of all records only the walker's."""
        return

    @abstractmethod
    def risks(self) -> Iterable[Line]:
        """What could spoil the route although its total is met."""


LOOKOUTS = Question[list[Lookout], [Queries, Token]]()


def keeps_lookout(make: Callable[[Queries, Token], Lookout]) -> Plug:
    return LOOKOUTS.changed_by(lambda lookouts, scene, token: [*lookouts, make(scene, token)])
