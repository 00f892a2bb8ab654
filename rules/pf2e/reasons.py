"""Puts a Pathfinder verdict into lines."""

from collections.abc import Sequence

from rules.creatures import has_eyes, is_asleep, is_awake, is_invisible
from rules.model.lines import Line, say
from rules.model.outcome import Explanation
from rules.model.scene import State, Token
from rules.news import names
from rules.pf2e.awareness import Standoff, has_found, knows_its_space, lost_on_the_move, others
from rules.pf2e.cover import cover_from
from rules.pf2e.senses import lines_for
from rules.surroundings import Surroundings
from rules.table import Table
from rules.watch import judge_stale, state_of

NAMED_SENSES = frozenset({"scent", "tremorsense", "blindsight"})


def explain(place: Surroundings, observer: Token) -> Explanation:
    table, target = place.table, place.token
    standoff = Standoff(place, observer)
    sight, reasons = Explanation.sight_of(lines_for(observer, standoff.view)), _senses(standoff)
    if target.sneak is None or observer.is_ally_of(target):
        reasons.insert(0, say("reason.not-sneaking" if target.sneak is None else "reason.ally"))
        return Explanation(sight, place.light, standoff.contact.state, None, None, reasons)
    stealth = table.hiding(target.id).totals.get(observer.id)
    reasons.append(standoff.cover.word)
    if stealth is not None:
        reasons.append(say("pf2e.reason.against", stealth=stealth, dc=standoff.dc))
    reasons.append(say(_cause(table, observer, target)))
    return Explanation(sight, place.light, state_of(table, observer, target), stealth, standoff.dc, reasons)


def _senses(standoff: Standoff) -> list[Line]:
    observer, contact, place = standoff.observer, standoff.contact, standoff.place
    if not is_awake(observer) and not is_asleep(observer):
        return [say("reason.senseless")]
    if contact.sense == "sight":
        light = say(f"light.{place.light.name.lower()}")
        seen = say("reason.sees", lines=lines_for(observer, standoff.view), light=light)
        return [seen, say("pf2e.word.concealed")] if contact.is_concealed else [seen]
    if contact.sense in ("", "hearing"):
        return [_why_unseen(standoff), say("reason.hears" if contact.sense else "reason.out-of-reach")]
    sense = say(f"sense.{contact.sense}") if contact.sense in NAMED_SENSES else contact.sense
    return [say("pf2e.reason.sense", sense=sense, acuity=say(f"pf2e.acuity.{contact.acuity.name.lower()}"))]


def _why_unseen(standoff: Standoff) -> Line:
    observer, view = standoff.observer, standoff.view
    causes = {
        "asleep": is_asleep(observer),
        "blinded": not has_eyes(observer),
        "no-line": view.piercing_lines == 0,
        "magical-darkness": lines_for(observer, view) == 0,
        "facing-away": not view.in_angle,
        "invisible": is_invisible(standoff.place.token),
    }
    cause = next((cause for cause, holds in causes.items() if holds), "too-dark")
    return say(f"reason.{cause}")


def _cause(table: Table, observer: Token, target: Token) -> str:
    hiding, who = table.hiding(target.id), observer.id
    opening, roll = hiding.opening, target.initiative
    is_graded = opening is not None and who in opening.grades
    causes = {
        "reason.pinned": who in target.pins,
        "reason.excused": who in hiding.excused,
        "pf2e.reason.sneak-due": who in lost_on_the_move(table.memory(target.id).creep),
        "pf2e.reason.gave-up": is_graded and roll is not None and roll.statistic != "stealth",
        "pf2e.reason.initiative": is_graded and who not in hiding.found,
        "reason.found-earlier": has_found(hiding, who),
        "pf2e.reason.spotted": knows_its_space(hiding, who),
        "pf2e.reason.won": opening is not None and who in opening.winners,
        "reason.met": who in hiding.met,
        "pf2e.reason.avoiding": opening is None,
    }
    return next((code for code, holds in causes.items() if holds), "reason.not-found")


def explain_own_place(place: Surroundings, known: Sequence[Token]) -> list[Line]:
    """The rolls are secret, so only the light and the cover are told."""
    token, ids = place.token, {other.id for other in known}
    lines = [say("pf2e.why.own", name=token.name, light=say(f"light.{place.light.name.lower()}"))]
    return lines + [
        say("why.cover", name=enemy.name, cover=cover_from(place, enemy, place.view_from(enemy), ids).word)
        for enemy in known
        if enemy.is_enemy_of(token)
    ]


def tell_result(table: Table, token: Token, action: Line, total: int) -> None:
    """Tell the GM where a secret Stealth roll has left the token."""
    table.stale.add(token.id)
    judge_stale(table)
    states = [(observer, state_of(table, observer, token)) for observer in others(table, token)]
    results = [
        say(f"pf2e.result.{state}", names=names(observers))
        for state in (State.OBSERVED, State.HIDDEN, State.UNDETECTED)
        if (observers := [observer for observer, own in states if own is state])
    ]
    outcome = results or [say("pf2e.result.unnoticed")]
    table.journal.tell_gm(say("pf2e.card.rolled", name=token.name, action=action, total=total, results=outcome))
