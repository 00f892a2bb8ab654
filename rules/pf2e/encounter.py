"""From first contact to the start of an encounter: the GM's cards, their buttons, and the tracker."""

from collections.abc import Sequence
from dataclasses import replace

from rules.creatures import is_dead
from rules.model.lines import Word, say
from rules.model.memory import Opening
from rules.model.outcome import Answer, Button, Roll, Tracker
from rules.model.scene import State, Token
from rules.news import names
from rules.paths import Journey
from rules.pf2e import initiative
from rules.pf2e.awareness import has_found, knows_its_space, others, standoffs
from rules.pf2e.senses import perceive
from rules.ruleset import Order, Refusal
from rules.surroundings import Surroundings
from rules.table import Table
from rules.watch import state_of

# Allies this near to one who is involved roll too, also behind a wall.
GROUP_FEET = 30
COLUMNS = (State.OBSERVED, State.HIDDEN, State.UNDETECTED, State.UNNOTICED)


def note_contact(place: Surroundings) -> None:
    """One card for two groups, when an enemy's senses first reach a sneak that has not rolled."""
    table, token = place.table, place.token
    told = table.hiding(token.id).contacts
    sensing = [
        observer
        for observer, view in place.observers
        if observer.id not in told and observer.is_enemy_of(token) and perceive(place, observer, view).acuity
    ]
    if not sensing or token.initiative or token.id in initiative.combatants(table) or is_dead(token):
        return
    involved = _with_their_groups(table, [token, *sensing])
    ids = tuple(each.id for each in involved)
    on_cards = [table.hiding(each.id).contacts for each in involved if each.sneak]
    if all(any({token.id, observer.id} <= named for named in on_cards) for observer in sensing):
        # It was on the card for these groups before it began to sneak.
        told.update(observer.id for observer in sensing)
        return
    for named in on_cards:
        named.update(ids)
    buttons = [Button(say("pf2e.button.secret"), "roll-in-secret", ids), Button(say("pf2e.button.pass"), "pass", ids)]
    is_mutual = initiative.both_sides_sneak(table, involved)
    if not is_mutual:
        buttons.insert(0, Button(say("pf2e.button.initiative"), "roll-initiative", ids))
    line = say("pf2e.card.contact", name=token.name, observers=names(sensing), involved=names(involved))
    table.journal.tell_gm(line, *buttons)
    if is_mutual:
        table.journal.tell_gm(say("pf2e.card.both-sneak"))


def note_run_into(table: Table, journey: Journey) -> None:
    """Enemies that collide outside an encounter have met, so the GM can start one."""
    if journey.ran_into is None:
        return
    mover, other = table.tokens[journey.token], table.tokens[journey.ran_into]
    if not mover.is_enemy_of(other) or (table.turn_for(mover.id) and table.turn_for(other.id)):
        return
    buttons = table.journal.card().buttons
    if not any(button.action == "roll-initiative" and mover.id in button.tokens for button in buttons):
        ids = tuple(each.id for each in _with_their_groups(table, [mover, other]))
        buttons.append(Button(say("pf2e.button.initiative"), "roll-initiative", ids))


def _with_their_groups(table: Table, tokens: Sequence[Token]) -> list[Token]:
    group, reach = list(tokens), GROUP_FEET * table.scene.settings.environment.foot
    for member in group:
        known = {each.id for each in group}
        allies = [each.id for each in table.on_stage() if each.is_ally_of(member) and each.id not in known]
        near = (table.tokens[view.target] for view in table.space.views_from(member.body, reach, allies))
        group += [ally for ally in near if not is_dead(ally)]
    return group


def roll_initiative(table: Table, order: Order) -> Answer:
    table.journal.requests.append(Tracker("roll", dict.fromkeys(token.id for token in order.tokens)))
    return Answer()


def roll_in_secret(table: Table, order: Order) -> Answer:
    rolls = [Roll(token.id, "initiative", secret=True) for token in order.tokens if not table.turn_for(token.id)]
    if not rolls:
        raise Refusal("pf2e.refusal.begun")
    return Answer(rolls=rolls)


def let_pass(table: Table, order: Order) -> Answer:
    passing = [token for token in order.tokens if not table.turn_for(token.id)]
    if not passing:
        raise Refusal("pf2e.refusal.begun")
    for token in passing:
        table.edit(replace(token, initiative=None))
        if token.sneak:
            table.hiding(token.id).contacts.update(other.id for other in order.tokens if other.is_enemy_of(token))
            table.sightings.pop(token.id, None)
            table.stale.add(token.id)
    if listed := [token.id for token in passing if token.id in initiative.combatants(table)]:
        table.journal.requests.append(Tracker("leave", dict.fromkeys(listed)))
    return Answer(lines=[say("pf2e.answer.passed")])


def start(table: Table, order: Order) -> Answer:
    rolled = [token for token in order.tokens if token.initiative and not table.turn_for(token.id)]
    if not rolled:
        raise Refusal("pf2e.refusal.no-rolls")
    table.journal.requests.append(Tracker("start", {each.id: initiative.tracker_value(table, each) for each in rolled}))
    return Answer()


def expose(table: Table, order: Order) -> Answer:
    """End the grace that a success at initiative has without cover."""
    for token in order.sneaks():
        if opening := table.hiding(token.id).opening:
            opening.needs_cover = True
            table.stale.add(token.id)
    return Answer()


def announce(table: Table) -> None:
    """Tell what the rolls have led to, once."""
    standing, listed = initiative.openings(table), initiative.combatants(table)
    if not standing:
        return
    _correct_tracker(table, standing)
    if not initiative.may_still_pass(table):
        _warn_winners(table, standing, listed)
    if not all(opening.is_reported for _, opening in standing):
        _report(table, standing, listed)


def _correct_tracker(table: Table, standing: Sequence[tuple[Token, Opening]]) -> None:
    shown = dict(table.scene.combat.combatants) if table.scene.combat else {}
    values: dict[str, int | None] = {}
    for token, opening in standing:
        value = initiative.tracker_value(table, token)
        if shown.get(token.id) is not None and value != opening.tracker and not opening.needs_cover:
            opening.tracker = value
            if shown[token.id] != value:
                values[token.id] = value
    if values:
        table.journal.requests.append(Tracker("set", values))


def _warn_winners(table: Table, standing: Sequence[tuple[Token, Opening]], listed: set[str]) -> None:
    winners = {winner for _, opening in standing for winner in opening.winners} & listed
    warned = {winner for _, opening in standing for winner in opening.warned}
    for winner in sorted(winners - warned):
        hidings = [table.hiding(token.id) for token, opening in standing if winner in opening.winners]
        # It is no news to one who has already located them all.
        if not all(has_found(hiding, winner) or knows_its_space(hiding, winner) for hiding in hidings):
            table.journal.tell_players(winner, say("pf2e.card.someone-near", name=table.tokens[winner].name))
    for _, opening in standing:
        opening.warned |= winners


def _report(table: Table, standing: Sequence[tuple[Token, Opening]], listed: set[str]) -> None:
    rows: list[list[Word]] = [[say("pf2e.column.sneak"), *(say(f"pf2e.column.{state}") for state in COLUMNS)]]
    for token, opening in standing:
        opening.is_reported = True
        rows.append(_row(table, token, opening))
    journal = table.journal
    journal.tell_gm(say("pf2e.card.initiative"))
    journal.card().table = rows
    if exposed := [token for token, opening in standing if not opening.needs_cover and _is_in_the_open(table, token)]:
        button = Button(say("pf2e.button.expose"), "expose", tuple(token.id for token in exposed))
        journal.tell_gm(say("pf2e.card.in-the-open", names=names(exposed)), button)
    rolled = tuple(token.id for token in table.on_stage() if token.initiative and not table.turn_for(token.id))
    if table.combat and rolled:
        _offer_to_join(table, rolled)
    elif initiative.may_still_pass(table) or not listed.issuperset(rolled):
        if initiative.has_met(table):
            journal.tell_gm(say("pf2e.card.met"))
        else:
            seen = initiative.in_plain_view(table, [table.tokens[token] for token in rolled])
            line = say("pf2e.card.in-plain-view", names=names(seen)) if seen else say("pf2e.card.not-met")
            journal.tell_gm(line, Button(say("pf2e.button.pass"), "pass", rolled))
        journal.card().buttons.append(Button(say("pf2e.button.start"), "start", rolled))


def _offer_to_join(table: Table, rolled: tuple[str, ...]) -> None:
    """For those who have rolled in secret beside an encounter that has begun."""
    newcomers = [table.tokens[token] for token in rolled]
    buttons = [Button(say("pf2e.button.join"), "start", rolled)]
    if not any(
        other.is_enemy_of(token) and state_of(table, other, token).is_located
        for token in newcomers
        if token.sneak
        for other in others(table, token)
    ):
        buttons.insert(0, Button(say("pf2e.button.pass"), "pass", rolled))
    table.journal.tell_gm(say("pf2e.card.not-joined", names=names(newcomers)), *buttons)


def _row(table: Table, token: Token, opening: Opening) -> list[Word]:
    assert token.initiative is not None
    by_state: dict[State, list[Token]] = {state: [] for state in COLUMNS}
    for observer in others(table, token):
        state = state_of(table, observer, token)
        if state is State.UNNOTICED and observer.id in opening.winners:
            state = State.UNDETECTED
        if state is not State.UNNOTICED or (observer.initiative and observer.is_enemy_of(token)):
            by_state[state].append(observer)
    code = "card.hider" if token.initiative.statistic == initiative.STEALTH else "pf2e.card.no-stealth"
    heading = say(code, name=token.name, result=token.initiative.total)
    return [heading, *(names(observers) or "–" for observers in by_state.values())]


def _is_in_the_open(table: Table, token: Token) -> bool:
    return any(
        standoff.observer.is_enemy_of(token)
        and standoff.is_exposed
        and not state_of(table, standoff.observer, token).is_located
        for standoff in standoffs(table, token)
    )
