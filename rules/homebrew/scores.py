"""Passive Perception by alertness, and Stealth from a roll or from cover."""

from itertools import combinations
from math import inf

from rules.creatures import has_eyes, is_asleep, is_invisible
from rules.fifth_edition.contest import Standoff, Terms, mode_terms, ordinary_passive, total
from rules.fifth_edition.senses import Contact, has_keen_sense_for, perceive
from rules.geometry.measures import bearing
from rules.geometry.parts import Brightness
from rules.model.scene import Alertness, Token
from rules.surroundings import Surroundings

SPECIAL_SENSE_BONUS = 3
COVER_MODIFIER = 5


def alertness_of(token: Token) -> Alertness:
    if is_asleep(token):
        return Alertness.CARELESS
    if token.is_player_character:
        return Alertness.LOW
    return Alertness.CARELESS if token.busy else token.alertness


def passive_perception(observer: Token, contact: Contact) -> Terms:
    stats, alertness = observer.stats, alertness_of(observer)
    is_proficient = stats.perception_proficiency >= 1
    if alertness is Alertness.CARELESS:
        score = 10 + (stats.wis if is_proficient else min(stats.wis, 0)) + stats.passive_bonus
    elif alertness is Alertness.HIGH and not is_proficient:
        score = 10 + stats.wis + stats.proficiency + stats.passive_bonus
    else:
        score = ordinary_passive(stats)
    hampered = contact.muffled or is_asleep(observer) or bool(observer.vigilance and observer.vigilance.distracted)
    return [
        ("passive" if observer.is_player_character else f"alertness-{alertness}", score),
        *mode_terms(stats, advantage=has_keen_sense_for(stats, contact), disadvantage=hampered),
        ("special-senses", SPECIAL_SENSE_BONUS * len(contact.special)),
    ]


def light_that_counts(place: Surroundings, contact: Contact) -> Brightness:
    return contact.light if place.table.options.light == "perceived" else place.light


def is_exposed(standoff: Standoff) -> bool:
    return standoff.cover is None and light_that_counts(standoff.place, standoff.contact) is Brightness.BRIGHT


def stealth(standoff: Standoff) -> Terms | None:
    """The higher of the rolled result and the cover's passive Stealth."""
    hider = standoff.place.token
    result = hider.sneak.result if hider.sneak else None
    rolled = [] if result is None else [("rolled", result), *_added_to_roll(hider)]
    return max(filter(None, (rolled, _passive_stealth(standoff))), key=total, default=None)


def roll_needed(standoff: Standoff, needed: int) -> float:
    passive = _passive_stealth(standoff)
    return -inf if passive and total(passive) >= needed else needed - total(_added_to_roll(standoff.place.token))


def _held_breath(hider: Token) -> Terms:
    return [("breath", hider.stats.proficiency)] if hider.sneak and hider.sneak.holding_breath else []


def _added_to_roll(hider: Token) -> Terms:
    return _held_breath(hider) if is_invisible(hider) else []


def _passive_stealth(standoff: Standoff) -> Terms:
    place, cover = standoff.place, standoff.cover
    if cover is None:
        return []
    terms = [(f"cover-{cover.kind}", cover.value), *_held_breath(place.token)]
    if light_that_counts(place, standoff.contact) is not Brightness.BRIGHT:
        terms.append(("gloom", COVER_MODIFIER))
    elif place.is_noisy:
        terms.append(("noise", COVER_MODIFIER))
    if place.once(is_watched_from_both_sides):
        terms.append(("both-sides", -COVER_MODIFIER))
    return terms


def is_watched_from_both_sides(place: Surroundings) -> bool:
    table, hider = place.table, place.token
    bearings = [
        bearing(hider.body, enemy.body)
        for enemy, view in place.observers
        if view.in_angle
        and table.feet(view.distance) <= table.options.flank_range
        and enemy.is_enemy_of(hider)
        and has_eyes(enemy)
        and alertness_of(enemy) is not Alertness.CARELESS
        and (view.lines or perceive(place, enemy, view).lines)
    ]
    least = table.options.flank_angle - 1e-6
    return any(abs((one - other + 180) % 360 - 180) >= least for one, other in combinations(bearings, 2))
