"""Blind-Fight: easier flat checks, never off-guard to the hidden, and it feels an adjacent creature up to its level."""

from rules.common.senses.sense import PASSES
from rules.engine.pair import Pair, the_observer
from rules.engine.parts import Feature
from rules.engine.place import Place, line_fact, neighbours
from rules.model.creatures import is_awake, is_lifeless
from rules.model.scene import State, Token
from rules.sets.pf2e.contact import FEELS_ITS_SPACE
from rules.sets.pf2e.flat_checks import FLAT_DC, NO_CHECK
from rules.sets.pf2e.strikes import IS_OFF_GUARD, the_attacked

BLIND_FIGHT = "blind-fight"
FLAT_DCS = {State.OBSERVED: NO_CHECK, State.HIDDEN: 5}


@line_fact
def _is_adjacent(place: Place, observer: Token) -> bool:
    return any(other.id == observer.id for other in place.fact(neighbours))


def _feels(feels: bool, pair: Pair) -> bool:
    """Not through a wall, and not what no ordinary sense could reach, such as a creature under the ground."""
    fighter, target = pair.observer, pair.target
    is_its_match = not is_lifeless(target) and target.stats.level <= fighter.stats.level
    could = is_awake(fighter) and is_its_match and pair.view.piercing_lines > 0
    return feels or (could and pair.fact(_is_adjacent) and pair.answer(PASSES, True, BLIND_FIGHT))


def _not_to_the_hidden(is_off_guard: bool, target: Token, attacker: Token, state: State) -> bool:
    return is_off_guard and state is not State.HIDDEN


FEATURE = Feature(
    BLIND_FIGHT,
    FEELS_ITS_SPACE.changed_by(_feels, of=the_observer),
    FLAT_DC.changed_by(lambda dc, pair, state: min(dc, FLAT_DCS.get(state, dc)), of=the_observer),
    IS_OFF_GUARD.changed_by(_not_to_the_hidden, of=the_attacked),
)
