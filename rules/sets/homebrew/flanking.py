"""Passive Stealth is 5 less while two enemies watch from both sides of the cover."""

from rules.common.senses.sense import PASSES, SIGHT
from rules.engine.pair import RANGES, Pair, Scope, numberless
from rules.engine.parts import Rule
from rules.engine.place import Place, place_fact
from rules.geometry.measures import bearing
from rules.model.creatures import has_eyes
from rules.model.scene import Alertness
from rules.sets.dnd5e.contact import Contact, perceive
from rules.sets.dnd5e.contest import PASSIVE_STEALTH, Terms
from rules.sets.homebrew.alertness import alertness_of
from rules.sets.homebrew.passive_stealth import COVER_MODIFIER


@numberless
def _watches(pair: Pair) -> bool:
    enemy = pair.observer
    return (
        pair.view.in_angle
        and pair.within(pair.game.rulings.flank_range)
        and enemy.is_enemy_of(pair.target)
        and has_eyes(enemy)
        and alertness_of(enemy) is not Alertness.CARELESS
        and perceive(pair).eyes.lines > 0
        and pair.answer(PASSES, True, SIGHT)
    )


@place_fact(Scope.CONTACT, at_worst=(True,))
def _is_watched_from_both_sides(place: Place) -> bool:
    least, bearings = place.game.rulings.flank_angle - 1e-6, list[float]()
    for enemy in place.observers_for_whom(_watches):
        one = bearing(place.token.body, place.tokens[enemy].body)
        for other in bearings:
            if least <= abs(one - other) <= 360 - least:
                return True
        bearings.append(one)
    return False


def _when_flanked(terms: Terms, pair: Pair, contact: Contact) -> Terms:
    return [*terms, ("both-sides", -COVER_MODIFIER)] if terms and pair.fact(_is_watched_from_both_sides) else terms


RULE = Rule(
    PASSIVE_STEALTH.changed_by(_when_flanked),
    RANGES.changed_by(lambda ranges, token, game: ranges | {game.rulings.flank_range}),
)
