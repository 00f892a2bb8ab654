"""Keeps the verdicts current: judges whatever is in doubt, and remembers who has met whom."""

from rules.creatures import is_dead
from rules.journal import Finding
from rules.model.lines import Line
from rules.model.memory import Hiding, Spot
from rules.model.outcome import Verdict
from rules.model.scene import State, Token
from rules.surroundings import Surroundings
from rules.table import Sighting, Table


def settle(table: Table) -> None:
    """Judge, let the findings have their effects, and go round until nothing more follows."""
    journal = table.journal
    while True:
        judge_stale(table)
        fresh, journal.acted_on = journal.findings[journal.acted_on :], len(journal.findings)
        for finding in fresh:
            table.rules.on_finding(table, table.tokens[finding.observer], table.tokens[finding.target])
        if not table.stale:
            table.rules.on_settled(table)
            if not table.stale:
                return


def judge_stale(table: Table) -> None:
    stale, table.stale = table.stale, set()
    for token_id in sorted(stale):
        if token := table.tokens.get(token_id):
            _judge(table, token)


def find(table: Table, observer: str, target: str, how: Line | None, *, in_passing: bool = False) -> None:
    """Record that an observer has found a sneaking token. It stays found until it hides again."""
    hiding = table.hiding(target)
    if observer not in hiding.found:
        note_finding(table, observer, target, how, in_passing=in_passing)
        hiding.found.add(observer)
        hiding.met.setdefault(observer, None)
        hiding.excused.discard(observer)


def note_finding(
    table: Table, observer: str, target: str, how: Line | None, *, in_passing: bool = False, space_only: bool = False
) -> None:
    """Call it before the observer learns anything: an undo goes back to what it knows now."""
    hiding = table.hiding(target)
    before = observer in hiding.met, observer in hiding.seen_by, hiding.met.get(observer)
    table.journal.findings.append(Finding(observer, target, how, hiding.sneak, *before, in_passing, space_only))


def state_of(table: Table, observer: Token, target: Token) -> State:
    """Any pair's state, sneaking or not. The verdicts must be current."""
    if observer.off_stage or target.off_stage:
        return State.UNNOTICED
    if target.sneak and not observer.is_ally_of(target):
        return table.sightings[target.id].states.get(observer.id, State.UNNOTICED)
    place = Surroundings(table, target)
    return table.rules.sense(place, observer, place.view_from(observer))


def surroundings_of(table: Table, token: Token) -> Surroundings:
    """Those that it was last judged in, while nothing has put them in doubt."""
    sighting = None if token.id in table.stale else table.sightings.get(token.id)
    return sighting.place if sighting and sighting.place else Surroundings(table, token)


def located_by(table: Table, observer: Token) -> list[tuple[Token, State]]:
    """Every token whose place the observer knows. All that its player is told must follow from these."""
    others = [token for token in table.on_stage() if token.id != observer.id]
    open_tokens = [token.id for token in others if not token.sneak or token.is_ally_of(observer)]
    in_contact = {view.target for view in table.space.views_from(observer.body, table.reach_of(observer), open_tokens)}
    states = ((token, state_of(table, observer, token)) for token in others if token.sneak or token.id in in_contact)
    return [(token, state) for token, state in states if state.is_located]


def enemies_on_screen(table: Table, observer: Token) -> list[tuple[Token, State]]:
    """The living that its player has a token or a marker for. One that is only heard, and not sneaking, has neither."""
    located = located_by(table, observer)
    return [
        (other, state)
        for other, state in located
        if other.is_enemy_of(observer) and not is_dead(other) and (other.sneak or state is State.OBSERVED)
    ]


def open_states(place: Surroundings) -> dict[str, State]:
    """The states on a token if it were not sneaking, without allies and `unnoticed`."""
    sense = place.table.rules.sense
    states = ((observer.id, sense(place, observer, view)) for observer, view in place.observers)
    return {observer: state for observer, state in states if state is not State.UNNOTICED}


def verdict_on(table: Table, token: Token) -> Verdict | None:
    if token.sneak is None:
        return None
    hiding, states = table.hiding(token.id), table.sightings[token.id].states
    return Verdict(
        sneak=token.sneak.id,
        at=token.body,
        states=states,
        found_at={observer: spot for observer, spot in hiding.found_at.items() if observer in states},
        last_known={
            observer: spot for observer, spot in hiding.met.items() if spot and states.get(observer) is State.UNDETECTED
        },
        rows=table.rules.rows,
        unseen_by=sorted(states.keys() - hiding.seen_by),
    )


def _judge(table: Table, token: Token) -> None:
    table.journal.touched.add(token.id)
    before = table.sightings.pop(token.id, None)
    combat = table.combat.id if table.combat and table.turn_for(token.id) else None
    memory = table.memories.get(token.id)
    if (memory.combat if memory else None) != combat:
        memory = table.memory(token.id)
        memory.combat, memory.perceived_by = combat, {}
    if memory is None or not (token.sneak or combat):
        return

    if token.off_stage:
        sighting = Sighting(token.body, {}, frozenset())
    else:
        place = Surroundings(table, token)
        states = _sneak_states(place, memory.hiding) if memory.hiding else open_states(place)
        views = place.views if table.rules.distant_allies_matter else [view for _, view in place.observers]
        nearby = [view.observer for view in views] + [other.id for other in place.neighbours]
        sighting = Sighting(token.body, states, None if place.depends_on_anyone else frozenset(nearby), place)
    if memory.hiding:
        memory.hiding.at = Spot.of(token.body)
        memory.hiding.seen_by.update(who for who, state in sighting.states.items() if state is State.OBSERVED)
        _note_meetings(memory.hiding.met, before, sighting)
    if combat:
        _note_meetings(memory.perceived_by, before, sighting)
    table.sightings[token.id] = sighting


def _sneak_states(place: Surroundings, hiding: Hiding) -> dict[str, State]:
    table, token = place.table, place.token
    judged = table.rules.judge(place)
    states = dict.fromkeys(hiding.met, State.UNDETECTED) | dict.fromkeys(hiding.pointed_out_to, State.HIDDEN)
    for observer, state in judged.items():
        if state.is_located or (state is State.UNDETECTED and observer not in states):
            states[observer] = state
    states.update(token.pins)

    watching: dict[str, State] = {}
    for observer_id, state in states.items():
        other = table.tokens.get(observer_id)
        if other is None or other.off_stage or other.is_ally_of(token):
            # It will matter again if it comes back, wherever it then stands.
            place.depends_on_anyone = True
        elif state is not State.UNNOTICED and other is not token:
            watching[observer_id] = state
    return watching


def _note_meetings(met: dict[str, Spot | None], before: Sighting | None, now: Sighting) -> None:
    if before:
        met.update((observer, Spot.of(before.body)) for observer in _locators(before))
    met.update(dict.fromkeys(_locators(now)))


def _locators(sighting: Sighting) -> list[str]:
    return [observer for observer, state in sighting.unpinned_states().items() if state.is_located]
