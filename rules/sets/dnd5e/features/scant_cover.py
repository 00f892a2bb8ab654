"""Traits that let a creature hide where another would be seen outright."""

from rules.engine.pair import Pair, the_target
from rules.engine.parts import Feature, Rule
from rules.engine.place import Place, line_fact, neighbours
from rules.geometry.measures import is_on_centre_line
from rules.geometry.parts import Brightness
from rules.model.scene import Token
from rules.sets.dnd5e.contact import Contact
from rules.sets.dnd5e.contest import STILL_SEEN_CLEARLY


def is_veiled(pair: Pair, contact: Contact) -> bool:
    """In a lightly obscured region, from one who has only its eyes to go by."""
    is_felt = any(sense.is_as_sight and not sense.uses_eyes for sense in contact.special)
    return pair.brightest is not Brightness.BRIGHT and not is_felt


@line_fact
def _is_behind_a_larger_creature(place: Place, observer: Token) -> bool:
    """Unlike cover, this may be an enemy."""
    hider = place.token
    return any(
        other.id != observer.id
        and other.stats.size > hider.stats.size
        and not other.body.is_lying
        and is_on_centre_line(other.body, observer.body, hider.body)
        for other in place.fact(neighbours)
    )


RULE = Rule(
    Feature(
        "mask-of-the-wild",
        STILL_SEEN_CLEARLY.changed_by(lambda seen, pair, contact: seen and not is_veiled(pair, contact), of=the_target),
    ),
    Feature(
        "naturally-stealthy",
        STILL_SEEN_CLEARLY.changed_by(
            lambda seen, pair, contact: seen and not pair.fact(_is_behind_a_larger_creature), of=the_target
        ),
    ),
)
