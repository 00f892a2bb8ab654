"""Avoid Notice, Hide and Take Cover, and what it takes to stay hidden."""

from collections.abc import Mapping
from dataclasses import replace

from rules.creatures import is_invisible
from rules.model.events import Deed
from rules.model.lines import say
from rules.model.outcome import Answer, Button, Roll
from rules.model.scene import Json, Sneak, State, Token
from rules.news import ambient_buttons, is_unlit, names
from rules.pf2e.awareness import (
    Standoff,
    has_found,
    join_unseen,
    knows_its_space,
    learn,
    standoffs,
    start_sneaking,
    supersede_initiative,
)
from rules.pf2e.cover import with_cover
from rules.pf2e.degrees import Degree, degree_of
from rules.pf2e.initiative import STEALTH
from rules.pf2e.reasons import tell_result
from rules.ruleset import Order, Refusal
from rules.surroundings import Surroundings
from rules.table import Table
from rules.watch import open_states


def secret_roll(order: Order, token: Token, check: str, deed: Mapping[str, Json]) -> Roll:
    result = order.args.result
    return Roll(token.id, check if result is None else None, result, secret=True, deed=deed)


def hide(table: Table, order: Order) -> Answer:
    """The Hide action in an encounter, and Avoid Notice outside one."""
    cover, answer = order.args.cover, Answer()
    if cover and not order.is_gm:
        raise Refusal("refusal.gm-grants-cover")
    fighting = [token for token in order.tokens if table.turn_for(token.id)]
    answer.rolls += [secret_roll(order, token, STEALTH, {"kind": "hide", "cover": cover}) for token in fighting]
    for token in (token for token in order.tokens if token not in fighting):
        if token.sneak and token.initiative:
            # A new sneak would wipe out what its roll has led to.
            table.edit(replace(token, sneak=replace(token.sneak, cover=cover or token.sneak.cover)))
        else:
            answer.rolls.append(Roll(token.id, None, sneak=Sneak(cover=cover)))
    if fighting and not order.is_gm:
        answer.lines.append(say("pf2e.answer.secret", names=names(fighting), action=say("pf2e.action.hide")))
    return answer


def note_sneak(table: Table, token: Token, located_by: Mapping[str, State]) -> None:
    """A client has written a new sneak. It has a result only if the Hide was rolled with no service to ask."""
    assert token.sneak is not None
    table.journal.hid.remove(token.id)
    if token.sneak.result is not None and table.turn_for(token.id):
        join_unseen(table, token, located_by)
        _judge_hide(table, token, Deed(token.id, "hide", token.sneak.result))
        return
    table.hiding(token.id).met.clear()
    table.memory(token.id).perceived_by.clear()
    if token.initiative is None:
        _tell_of_avoiding_notice(table, token)


def _tell_of_avoiding_notice(table: Table, token: Token) -> None:
    journal = table.journal
    journal.tell_gm(say("pf2e.card.avoiding", name=token.name))
    if token.is_player_character:
        button = Button(say("pf2e.button.perception"), "perception", (token.id,), {"on": True})
        journal.tell_players(token.id, say("pf2e.card.will-roll-stealth", name=token.name), button)
    if is_unlit(table) and not table.scene_memory.told_unlit:
        table.scene_memory.told_unlit = True
        journal.tell_gm(say("problem.unlit"), *ambient_buttons())


def ready_for_roll(table: Table, token: Token, cover: int | None = None) -> Token | None:
    """The token, sneaking and ready for a Hide or a Sneak. Outside an encounter it only starts to Avoid Notice."""
    if not table.turn_for(token.id):
        if token.sneak is None:
            _tell_of_avoiding_notice(table, start_sneaking(table, token, cover))
        return None
    if token.sneak is None:
        states = {} if token.off_stage else open_states(Surroundings(table, token))
        token = start_sneaking(table, token, cover)
        join_unseen(table, token, states)
    else:
        table.edit(replace(token, sneak=replace(token.sneak, cover=cover or token.sneak.cover)))
        supersede_initiative(table, token)
        # After a new roll, whoever knows its space knows it from that roll, which no undo takes back.
        for past in table.history:
            past.findings = [each for each in past.findings if not (each.space_only and each.target == token.id)]
    return table.tokens[token.id]


def settle_hide(table: Table, token: Token, deed: Deed) -> None:
    if hider := ready_for_roll(table, token, deed.cover):
        _judge_hide(table, hider, deed)


def _judge_hide(table: Table, token: Token, deed: Deed) -> None:
    hiding = table.hiding(token.id)
    table.memory(token.id).creep = None
    for standoff in standoffs(table, token):
        observer = standoff.observer.id
        total = hiding.totals[observer] = with_cover(deed.total or 0, deed.circumstance, standoff.cover.bonus)
        succeeds = not standoff.is_exposed and degree_of(total, deed.die, standoff.dc) >= Degree.SUCCESS
        if succeeds and observer in hiding.found:
            hiding.found.remove(observer)
            if standoff.contact.state.is_located:
                hiding.spotted.add(observer)
    tell_result(table, token, say("pf2e.action.hide"), deed.total or 0)


def take_cover(table: Table, order: Order) -> Answer:
    for token in order.tokens:
        table.memory(token.id).took_cover = True
        table.stale.add(token.id)
    return Answer(lines=[say("pf2e.answer.cover", names=names(order.tokens))])


def needs_cover(table: Table, token: Token) -> bool:
    """False before initiative, and while a success at initiative stands by itself."""
    memory = table.memories.get(token.id)
    opening = memory.hiding.opening if memory and memory.hiding else None
    if table.options.cover_at_initiative:
        return True
    if opening is None:
        return token.sneak is None and table.turn_for(token.id) is not None
    return opening.needs_cover or not (token.initiative and token.initiative.statistic == STEALTH)


def find_the_exposed(place: Surroundings) -> None:
    """With neither cover nor concealment, a sneak is observed. It may cross open ground on the way, though."""
    table, token = place.table, place.token
    hiding, creep = table.hiding(token.id), table.memory(token.id).creep
    if creep and creep.is_under_way:
        return
    by_anyone = hiding.opening is not None and needs_cover(table, token)
    exposed = set()
    for observer, view in place.observers:
        has_lost_it = creep is not None and observer.id in creep.hidden_from
        is_watching = knows_its_space(hiding, observer.id) or has_lost_it
        is_settled = observer.id in token.pins or (has_found(hiding, observer.id) and not has_lost_it)
        if (by_anyone or is_watching) and not is_settled and Standoff(place, observer, view).is_exposed:
            exposed.add(observer.id)
    hiding.excused &= exposed
    for observer_id in sorted(exposed - hiding.excused):
        learn(table, observer_id, token, State.OBSERVED, say("pf2e.how.exposed"))


def note_vanishing(table: Table, before: Token, token: Token) -> None:
    """One that turns invisible in an encounter is hidden to those who watched it go, and undetected to the rest."""
    sighting = table.sightings.get(token.id)
    if is_invisible(before) or not is_invisible(token) or sighting is None or not table.turn_for(token.id):
        return
    watchers = {observer for observer, state in sighting.states.items() if state is State.OBSERVED}
    if token.sneak is None:
        token = start_sneaking(table, token)
        join_unseen(table, token, dict.fromkeys(watchers, State.OBSERVED))
    table.hiding(token.id).spotted |= watchers & table.tokens.keys()
