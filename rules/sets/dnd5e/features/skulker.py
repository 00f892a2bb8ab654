"""Skulker. In 2014: light obscurement is enough to hide in, dim light does not hinder, and a missed shot tells nothing.

In 2024: blindsight, advantage to Hide in combat, and no miss tells anything.
"""

from rules.engine.browser import InBrowser
from rules.engine.pair import Pair, the_observer, the_target
from rules.engine.parts import Feature
from rules.engine.place import Place
from rules.model.events import Deed
from rules.sets.dnd5e.attacks import ATTACK_GIVES_AWAY
from rules.sets.dnd5e.contact import Contact
from rules.sets.dnd5e.contest import DIM_LIGHT_HINDERS, STILL_SEEN_CLEARLY
from rules.sets.dnd5e.features.plugs import ADVANTAGE, gives_sense, is_2014, on_stealth, who_stands_there
from rules.sets.dnd5e.features.scant_cover import is_veiled
from rules.sets.dnd5e.stealth_check import Attempt

SKULKER, BLINDSIGHT_FEET = "skulker", 10


def _unless_veiled(seen: bool, pair: Pair, contact: Contact) -> bool:
    return seen and not (is_2014(SKULKER, pair.target, pair.game) and is_veiled(pair, contact))


def _unless_it_missed(gives_away: bool, place: Place, deed: Deed) -> bool:
    return gives_away and not (deed.missed and (deed.ranged or not is_2014(SKULKER, place.token, place.game)))


def _in_the_fog_of_war(attempt: Attempt) -> bool:
    place = attempt.place
    return attempt.is_hide and place.turn is not None and not is_2014(SKULKER, place.token, place.game)


RULE = Feature(
    SKULKER,
    STILL_SEEN_CLEARLY.changed_by(_unless_veiled, of=the_target),
    DIM_LIGHT_HINDERS.changed_by(
        lambda hinders, pair: hinders and not is_2014(SKULKER, pair.observer, pair.game), of=the_observer
    ),
    ATTACK_GIVES_AWAY.changed_by(_unless_it_missed, of=who_stands_there),
    gives_sense("blindsight", BLINDSIGHT_FEET, lambda token, game: not is_2014(SKULKER, token, game)),
    on_stealth(ADVANTAGE, _in_the_fog_of_war),
    InBrowser(unseen_attack_features=[SKULKER]),
)
