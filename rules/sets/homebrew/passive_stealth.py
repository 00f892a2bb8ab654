"""Cover gives a passive Stealth, with 5 more in gloom or noise. With no cover, bright light shows a hider clearly."""

from rules.common.cover import FULL, GOOD, SLIGHT, best_cover
from rules.engine.pair import Pair, Scope
from rules.engine.parts import Rule
from rules.engine.place import Place, place_fact
from rules.geometry.parts import Brightness
from rules.heat.gauge_hooks import STEALTH_WITH_NO_ROLL
from rules.sets.dnd5e import shelter
from rules.sets.dnd5e.contact import Contact, perceive
from rules.sets.dnd5e.contest import PASSIVE_STEALTH, SEES_CLEARLY, Terms, total
from rules.sets.homebrew.breath import held_breath
from rules.sets.homebrew.loud_sounds import Din

COVER_MODIFIER = 5


def light_that_counts(pair: Pair, contact: Contact) -> Brightness:
    return contact.light if pair.game.rulings.light == "perceived" else pair.light


def _sees_clearly(pair: Pair, contact: Contact) -> bool:
    return light_that_counts(pair, contact) is Brightness.BRIGHT and best_cover(pair) is None


@place_fact(Scope.BESIDE)
def _is_noisy(place: Place) -> bool:
    if place.recall(Din).is_in_din:
        return True
    tokens = place.token, *place.beside()
    return place.game.settings.noisy or any(zone.noisy for zone in place.zones) or any(each.noisy for each in tokens)


def _from_cover(terms: Terms, pair: Pair, contact: Contact) -> Terms:
    cover = best_cover(pair)
    if cover is None:
        return terms
    terms = [(f"cover-{cover.kind}", cover.value), *held_breath(pair.target)]
    if light_that_counts(pair, contact) is not Brightness.BRIGHT:
        terms.append(("gloom", COVER_MODIFIER))
    elif pair.fact(_is_noisy):
        terms.append(("noise", COVER_MODIFIER))
    return terms


def _in_all(_: int | None, pair: Pair) -> int | None:
    terms = pair.answer(PASSIVE_STEALTH, [], perceive(pair))
    return total(terms) if terms else None


RULE = Rule(
    SEES_CLEARLY.filled_by(_sees_clearly),
    PASSIVE_STEALTH.changed_by(_from_cover),
    STEALTH_WITH_NO_ROLL.changed_by(_in_all),
    shelter.named({SLIGHT: "slight", GOOD: "good", FULL: "full"}),
)
