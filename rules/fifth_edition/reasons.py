"""Puts a 5e verdict into lines. Only ever run on request."""

from collections.abc import Sequence

from rules.cover import Cover, best_cover
from rules.creatures import has_eyes, is_asleep, is_awake, is_dead, is_invisible
from rules.fifth_edition.contest import Standoff, Terms, light_word, total, worded
from rules.fifth_edition.senses import Contact
from rules.geometry.parts import Brightness
from rules.model.lines import Line, say
from rules.model.scene import Token
from rules.news import tally
from rules.surroundings import Surroundings

NAMED_SENSES = frozenset({"blindsight", "truesight", "tremorsense", "scent"})


def explain_senses(place: Surroundings, observer: Token, contact: Contact) -> list[Line]:
    if not is_awake(observer) and not is_asleep(observer):
        return [say("reason.senseless")]
    if contact.sees:
        reasons = [say("reason.sees", lines=contact.lines, light=light_word(place.light))]
    else:
        reasons = [say(f"reason.{_why_unseen(place, observer, contact)}")]
    if contact.hears:
        reasons.append(say("reason.hears-through-door" if contact.muffled else "reason.hears"))
    if contact.special:
        senses = [say(f"sense.{sense}") if sense in NAMED_SENSES else sense for sense in contact.special]
        reasons.append(say("reason.special-senses", senses=senses))
    if not contact.reaches:
        reasons.append(say("reason.out-of-reach"))
    return reasons


def _why_unseen(place: Surroundings, observer: Token, contact: Contact) -> str:
    if not has_eyes(observer):
        return "asleep" if is_asleep(observer) else "blinded"
    view = place.view_from(observer)
    if contact.lines == 0:
        return "magical-darkness" if view.piercing_lines else "no-line"
    if not view.in_angle:
        return "facing-away"
    return "invisible" if is_invisible(place.token) and contact.light is not Brightness.DARK else "too-dark"


def explain_standoff(standoff: Standoff, stealth: Terms | None, perception: Terms, how: Line | None) -> list[Line]:
    """`how` says how the observer would find the hider at this instant, if it would."""
    target, observer = standoff.place.token, standoff.observer
    reasons = []
    if standoff.contact.reaches:
        reasons += [
            say("reason.stealth", total=total(stealth), terms=worded(stealth))
            if stealth
            else explain_no_stealth(target, "reason.no-stealth"),
            say("reason.perception", total=total(perception), terms=worded(perception)),
        ]
    hiding = standoff.place.table.hiding(target.id)
    if observer.id in target.pins:
        reasons.append(say("reason.pinned"))
    elif observer.id in hiding.excused:
        reasons.append(say("reason.excused"))
    elif how:
        reasons.append(say("reason.found", how=how))
    elif observer.id in hiding.found:
        reasons.append(say("reason.found-earlier"))
    elif observer.id in hiding.pointed_out_to:
        reasons.append(say("reason.pointed-out"))
    else:
        reasons.append(say("reason.met" if observer.id in hiding.met else "reason.not-found"))
    return reasons


def explain_no_stealth(hider: Token, if_unrolled: str) -> Line:
    result = hider.sneak.result if hider.sneak else None
    return say(if_unrolled) if result is None else say("reason.missed-dc", result=result)


def explain_own_place(place: Surroundings, known: Sequence[Token]) -> list[Line]:
    token = place.token
    assert token.sneak is not None
    light, result = light_word(place.light), token.sneak.result
    lines = [
        say("why.own-unrolled", name=token.name, light=light)
        if result is None
        else say("why.own", name=token.name, result=result, light=light)
    ]
    if token.sneak.holding_breath:
        lines.append(say("why.holding-breath"))
    known_ids = {other.id for other in known}
    enemies: dict[Cover | None, list[Token]] = {}
    for enemy in known:
        if enemy.is_enemy_of(token) and not is_dead(enemy):
            enemies.setdefault(best_cover(place, enemy, place.view_from(enemy), known_ids), []).append(enemy)
    for cover, alike in enemies.items():
        if cover:
            lines.append(say("why.cover", name=tally(alike), cover=say(f"term.cover-{cover.kind}", value=cover.value)))
        else:
            lines.append(say("why.no-cover", name=tally(alike)))
    return lines
