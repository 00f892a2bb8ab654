"""Sneak: the move comes first, and a secret roll then says who has followed it."""

from collections.abc import Sequence

from rules.model.events import Deed
from rules.model.lines import say
from rules.model.memory import Creep
from rules.model.outcome import Answer, Button, Roll
from rules.model.scene import State, Token
from rules.news import names
from rules.paths import Journey
from rules.pf2e.awareness import Standoff, has_found, knows_its_space, learn, others, standoffs
from rules.pf2e.cover import cover_on_the_move, with_cover
from rules.pf2e.degrees import Degree, degree_of
from rules.pf2e.hiding import ready_for_roll, secret_roll
from rules.pf2e.initiative import STEALTH, keep_what_winners_know
from rules.pf2e.reasons import tell_result
from rules.pf2e.senses import Acuity
from rules.ruleset import Order, Refusal
from rules.sneaking import leave_granted_cover
from rules.surroundings import Surroundings
from rules.table import Table

STEP_FEET = 5


def set_out(table: Table, journeys: Sequence[Journey]) -> None:
    for journey in journeys:
        token, turn = table.tokens[journey.token], table.turn_for(journey.token)
        leave_granted_cover(table, token)
        if not journey.is_walked or not (turn or token.id in table.memories):
            continue
        memory = table.memory(token.id)
        memory.took_cover, memory.stood_still, memory.moved_in = False, False, turn
        if turn and not token.off_stage:
            # For one that is not sneaking, only its latest move can be the Sneak.
            if memory.creep is None or not (token.sneak or journey.continues):
                memory.creep = _from_here(table, table.tokens[token.id])
            memory.creep.turn, memory.creep.is_under_way = turn, True


def _from_here(table: Table, token: Token) -> Creep:
    sighting, place = table.sightings.get(token.id), Surroundings(table, token)
    states = sighting.states if sighting else {}
    bonuses = {each.id: cover_on_the_move(place, each, place.view_from(each)).bonus for each in others(table, token)}
    observed_by = {observer for observer, state in states.items() if state is State.OBSERVED}
    # One that has found it and lost it would pick it up again as soon as it came within earshot.
    finders = {observer for observer in states if token.sneak and has_found(table.hiding(token.id), observer)}
    return Creep(
        observed_by=observed_by,
        hidden_from={observer for observer, state in states.items() if state is State.HIDDEN} | (finders - observed_by),
        cover={observer: bonus for observer, bonus in bonuses.items() if bonus},
    )


def note_step(table: Table, journey: Journey) -> None:
    memory = table.memories.get(journey.token)
    if memory and memory.creep:
        place, held = Surroundings(table, table.tokens[journey.token]), memory.creep.cover
        observers = [table.tokens[observer] for observer in held if observer in table.tokens]
        now = {each.id: cover_on_the_move(place, each, place.view_from(each)).bonus for each in observers}
        memory.creep.cover = {observer: min(bonus, held[observer]) for observer, bonus in now.items() if bonus}


def arrive(table: Table, journey: Journey) -> None:
    token, memory = table.tokens[journey.token], table.memories.get(journey.token)
    creep = memory.creep if memory else None
    if creep and creep.is_under_way:
        creep.is_under_way = False
        creep.feet += round(table.feet(journey.steps[-1].spaces * table.grid_space), 2)
    if creep and journey.ran_into:
        creep.hidden_from.discard(journey.ran_into)
    if token.sneak is None or token.off_stage:
        return
    table.stale.add(token.id)
    _shake_off(table, token)
    if creep is None or not journey.is_walked:
        return
    sneaks = Button(say("pf2e.button.sneak", name=token.name), "sneak", (token.id,))
    strides = Button(say("pf2e.button.stride", name=token.name), "acted", (token.id,))
    if creep.feet <= STEP_FEET:
        steps = Button(say("pf2e.button.step", name=token.name), "step", (token.id,))
        table.journal.tell_keeper(token, say("pf2e.card.stepped", name=token.name, feet=creep.feet), sneaks, steps)
        return
    table.journal.tell_keeper(token, say("pf2e.card.moved", name=token.name, feet=creep.feet), sneaks, strides)
    if creep.feet > token.stats.speed / 2:
        table.journal.tell_gm(say("pf2e.card.too-far", name=token.name, speed=token.stats.speed), strides)


def _shake_off(table: Table, token: Token) -> None:
    """Whoever only knew its space, and cannot sense the new one, has lost it."""
    hiding, place = table.hiding(token.id), Surroundings(table, token)
    for observer in others(table, token):
        if knows_its_space(hiding, observer.id) and not Standoff(place, observer).contact.state.is_located:
            hiding.spotted.discard(observer.id)
            if hiding.opening and observer.id in hiding.opening.grades:
                hiding.opening.grades[observer.id] = State.UNDETECTED


def step(table: Table, order: Order) -> Answer:
    """The move was a Step, so those who knew the token's space know its new one."""
    creeps = {token.id: table.memory(token.id).creep for token in order.sneaks()}
    stepped = [token for token, creep in creeps.items() if creep and creep.feet <= STEP_FEET]
    if not stepped:
        raise Refusal("pf2e.refusal.no-step")
    for token in stepped:
        table.memory(token).creep = None
        table.stale.add(token)
    return Answer()


def sneak(table: Table, order: Order) -> Answer:
    fighting = [token for token in order.tokens if table.turn_for(token.id)]
    if not fighting:
        raise Refusal("pf2e.refusal.no-encounter")
    lines = [] if order.is_gm else [say("pf2e.answer.secret", names=names(fighting), action=say("pf2e.action.sneak"))]
    return Answer(lines=lines, rolls=[secret_roll(order, token, STEALTH, {"kind": "sneak"}) for token in fighting])


def settle_sneak(table: Table, token: Token, deed: Deed) -> None:
    memory = table.memory(token.id)
    creep, memory.creep = memory.creep or _from_here(table, token), None
    sneaker = ready_for_roll(table, token)
    if sneaker is None:
        return
    if token.sneak is None:
        # It had no marker, and the last judgement would leave a mark on the space that it has sneaked to.
        table.sightings.pop(token.id, None)
    hiding = table.hiding(token.id)
    for standoff in standoffs(table, sneaker):
        observer = standoff.observer.id
        if observer in creep.observed_by:
            continue
        total = hiding.totals[observer] = with_cover(deed.total or 0, deed.circumstance, creep.cover.get(observer, 0))
        hiding.found.discard(observer)
        hiding.spotted.discard(observer)
        state = _after_sneak(standoff, degree_of(total, deed.die, standoff.dc))
        if state.is_located and observer in creep.hidden_from:
            # It is no news that the sneak is hidden, and an undo goes back to that.
            hiding.spotted.add(observer)
        learn(table, observer, sneaker, state, None if standoff.is_exposed else say("pf2e.how.sneak"))
    tell_result(table, sneaker, say("pf2e.action.sneak"), deed.total or 0)


def _after_sneak(standoff: Standoff, degree: Degree) -> State:
    contact = standoff.contact
    if standoff.is_exposed:
        return State.OBSERVED
    if degree >= Degree.SUCCESS or contact.acuity is Acuity.NONE:
        return State.UNNOTICED
    return State.HIDDEN if degree is Degree.FAILURE and contact.is_precise else contact.state


def pass_turn(table: Table) -> None:
    """When the turn has changed: what lasted until its end."""
    combat, kept = table.combat, table.scene_memory
    turn = table.turn_for(combat.current) if combat and combat.current else None
    if turn == kept.turn and (combat or not any(each.creep or each.stood_still for each in table.memories.values())):
        return
    for token in table.tokens.values():
        if token.id in table.memories:
            _end_turn(table, token, is_own=token.id == kept.acting)
    kept.turn, kept.acting = turn, combat.current if combat else None


def _end_turn(table: Table, token: Token, *, is_own: bool) -> None:
    memory, combat = table.memory(token.id), table.combat
    table.stale.add(token.id)
    if combat is None or not table.turn_for(token.id):
        memory.creep, memory.stood_still, memory.moved_in = None, False, None
        return
    if is_own:
        memory.stood_still = memory.moved_in != table.scene_memory.turn
    if table.scene_memory.turn:
        keep_what_winners_know(table, token)
    opening = memory.hiding.opening if memory.hiding else None
    # The round counts too, since a whole turn can pass while the service is down.
    if opening and (is_own or combat.round > opening.round + 1):
        opening.needs_cover = True
    creep = memory.creep
    if creep is None or token.sneak is None or creep.feet <= STEP_FEET:
        memory.creep = None
    elif creep.turn and creep.turn != table.turn_for(token.id):
        creep.turn = None
        table.journal.requests.append(Roll(token.id, STEALTH, secret=True, deed={"kind": "sneak"}))
