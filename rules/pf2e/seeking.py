"""Seek and Point Out."""

from collections.abc import Iterator, Sequence

from rules.actions.asking import as_known
from rules.creatures import is_awake
from rules.model.events import Deed
from rules.model.lines import Line, say
from rules.model.outcome import Answer, Roll
from rules.model.scene import Json, State, Token
from rules.news import tally
from rules.pf2e.attacks import make_noise
from rules.pf2e.awareness import Standoff, learn
from rules.pf2e.degrees import Degree, degree_of
from rules.pf2e.hiding import secret_roll
from rules.ruleset import Order, Refusal
from rules.second_tries import circumstances, hold_for_gm
from rules.surroundings import Surroundings
from rules.table import Table
from rules.watch import located_by, state_of

AROUND_SEEKER_FEET = 30
AROUND_TARGET_FEET = 15


def stealth_dc(token: Token) -> int:
    return 10 + token.stats.stealth


def seek(table: Table, order: Order) -> Answer:
    if order.args.feet is not None and not order.is_gm:
        raise Refusal("pf2e.refusal.gm-sets-area")
    answer = Answer()
    deed: dict[str, Json] = {"kind": "search", "targets": [each.id for each in order.targets], "feet": order.args.feet}
    for token in order.tokens:
        # In an encounter each Seek costs an action, which is limit enough.
        last_try = None if table.turn_for(token.id) else table.memory(token.id).last_search
        if not hold_for_gm(table, order, token, last_try, answer, {}):
            answer.rolls.append(secret_roll(order, token, "perception", deed))
    return answer


def settle_seek(table: Table, seeker: Token, deed: Deed) -> None:
    total, journal = deed.total or 0, table.journal
    table.memory(seeker.id).last_search = circumstances(table, seeker)
    found: list[tuple[Token, State]] = []
    for target in list(_in_the_area(table, seeker, deed)):
        was, best = state_of(table, seeker, target), Standoff(Surroundings(table, target), seeker).contact.state
        degree = degree_of(total, deed.die, stealth_dc(target))
        stays_unseen = degree is Degree.SUCCESS and not was.is_located and best is State.OBSERVED
        now = State.HIDDEN if stays_unseen else best
        if degree >= Degree.SUCCESS and _rank(now) > _rank(was):
            found.append((target, now))
            how = say("pf2e.how.sought", total=total, dc=stealth_dc(target), state=say(f"state.{now}"))
            findings = len(journal.findings)
            learn(table, seeker.id, target, now, how)
            # A finding is on the GM's card already.
            if len(journal.findings) == findings:
                journal.tell_gm(say("pf2e.card.sought", name=seeker.name, target=target.name, how=how))
    if found:
        journal.tell_players(seeker.id, say("card.search-finds", name=seeker.name, found=_as_found(found)))
    else:
        journal.tell_gm(say("pf2e.card.seek-fails", name=seeker.name, total=total))
        journal.tell_players(seeker.id, say("card.search-fails", name=seeker.name))


def _as_found(found: Sequence[tuple[Token, State]]) -> list[str | Line]:
    """For the seeker's player, who may know the names of the observed and the number of the hidden."""
    words = tally(token for token, state in found if state is State.OBSERVED)
    states = [state for _, state in found]
    if unseen := states.count(State.HIDDEN):
        words.append(say("word.someone") if unseen == 1 else say("pf2e.word.several-unseen", count=unseen))
    if State.UNDETECTED in states:
        words.append(say("pf2e.word.a-trace"))
    return words


def _rank(state: State) -> int:
    return list(State).index(state)


def _in_the_area(table: Table, seeker: Token, deed: Deed) -> Iterator[Token]:
    """Round a targeted token whose place the seeker knows, or else round the seeker."""
    if seeker.off_stage:
        return
    aimed_at = [token for token, _ in located_by(table, seeker) if token.id in deed.targets]
    centre, feet = (aimed_at[0], AROUND_TARGET_FEET) if aimed_at else (seeker, AROUND_SEEKER_FEET)
    for target in table.sneaks():
        if target.id != seeker.id and not target.is_ally_of(seeker) and seeker.id not in target.pins:
            distance = 0.0 if target is centre else table.space.view(centre.body, target.body).distance
            if table.feet(distance) <= (deed.feet or feet):
                yield target


def point(table: Table, order: Order) -> Answer:
    answer, chosen = Answer(), {target.id for target in order.targets}
    for pointer in order.tokens:
        if pointed := point_out(table, pointer, chosen):
            answer.lines.append(say("pf2e.answer.pointed", name=pointer.name, found=pointed))
    if not answer.lines:
        raise Refusal("refusal.nothing-to-point-at")
    return answer


def point_out(table: Table, pointer: Token, chosen: set[str]) -> list[str | Line]:
    """One creature: the targeted one, or else the nearest that the pointer has located."""
    located = [pair for pair in located_by(table, pointer) if pair[0].sneak and not pair[0].is_ally_of(pointer)]
    if not located:
        return []
    target, state = min(
        located, key=lambda pair: (pair[0].id not in chosen, table.space.view(pointer.body, pair[0].body).distance)
    )
    here, there = Surroundings(table, pointer), Surroundings(table, target)
    for ally in table.on_stage():
        if ally is pointer or not ally.is_ally_of(pointer) or not is_awake(ally):
            continue
        on_pointer = Standoff(here, ally).contact
        if on_pointer.is_precise and _could_detect(there, ally) and not state_of(table, ally, target).is_located:
            if "deafened" in ally.stats.conditions:
                deed: dict[str, Json] = {"kind": "gesture", "targets": [target.id]}
                table.journal.requests.append(Roll(ally.id, "perception", secret=True, deed=deed))
            else:
                learn(table, ally.id, target, State.HIDDEN, say("pf2e.how.pointed"))
    make_noise(table, pointer)
    return [as_known(target, state)]


def _could_detect(place: Surroundings, ally: Token) -> bool:
    standoff = Standoff(place, ally)
    return bool(standoff.contact.acuity) or standoff.view.piercing_lines > 0


def settle_gesture(table: Table, ally: Token, deed: Deed) -> None:
    """An ally who cannot hear the pointer has rolled Perception to follow the gesture."""
    for target in table.sneaks():
        if target.id in deed.targets and degree_of(deed.total or 0, deed.die, stealth_dc(target)) >= Degree.SUCCESS:
            learn(table, ally.id, target, State.HIDDEN, say("pf2e.how.pointed"))
