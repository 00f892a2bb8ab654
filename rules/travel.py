"""Walks tokens along their paths, judging at every step. Tokens that are moved together walk abreast."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from math import ceil

from rules.creatures import is_asleep, is_awake
from rules.geometry.measures import overlap
from rules.geometry.parts import Body
from rules.journal import Departure, Stop
from rules.model.lines import say
from rules.model.memory import Spot
from rules.model.outcome import Button
from rules.model.scene import State, Token
from rules.news import MOST_FINDINGS
from rules.paths import Journey, Step
from rules.table import Table
from rules.watch import find, settle, state_of


def travel(table: Table, journeys: Sequence[Journey]) -> None:
    for journey in journeys:
        _set_out(table, journey)
    table.rules.before_moves(table, journeys)
    beats = max(len(journey.steps) for journey in journeys)
    for beat in range(1, beats + 1):
        due = [journey for journey in journeys if journey.taken < ceil(beat * len(journey.steps) / beats)]
        _take_steps(table, due)
    for journey in journeys:
        table.rules.after_move(table, journey)


def _set_out(table: Table, journey: Journey) -> None:
    memory = table.memories.get(journey.token)
    hiding = memory.hiding if memory else None
    walk, moving_cover = (hiding.walk, dict(hiding.moving_cover)) if hiding else (None, {})
    creep = deepcopy(memory.creep) if memory and memory.creep else None
    table.journal.departures.append(Departure(journey.origin, journey.destination, walk, moving_cover, creep))
    if memory:
        memory.granted_cover = memory.granted_at = None
    if hiding:
        hiding.pointed_out_to.clear()
        if not journey.continues:
            hiding.found_at.clear()
    if journey.is_walked:
        # A finding that the GM took back can be made again once either of the two moves on.
        if hiding:
            hiding.excused.clear()
        for other in table.sightings:
            if (remembered := table.memories[other].hiding) and journey.token in remembered.excused:
                table.hiding(other).excused.remove(journey.token)
                table.stale.add(other)


def _take_steps(table: Table, journeys: Sequence[Journey]) -> None:
    findings_before = len(table.journal.findings)
    before = {journey.token: table.sightings.get(journey.token) for journey in journeys}
    for journey in journeys:
        if obstacle := _obstacle(table, journey):
            _run_into(table, journey, obstacle)
        table.put_token(replace(table.tokens[journey.token], body=journey.steps[journey.taken].body))
        journey.taken += 1
    settle(table)

    # The place that matters is where a guard saw it, not where a shopper did a step before.
    fresh = [finding for finding in table.journal.findings[findings_before:] if finding.how and not finding.in_passing]
    involved = {token for finding in fresh for token in finding[:2]}
    for journey in journeys:
        token, earlier = table.tokens[journey.token], before[journey.token]
        if token.sneak:
            knew = earlier.states if earlier else {}
            for observer, state in table.sightings[token.id].states.items():
                if state.is_located and not knew.get(observer, State.UNNOTICED).is_located:
                    table.hiding(token.id).found_at[observer] = Spot.of(token.body)
        if token.id in involved and "told where" not in journey.marks:
            journey.marks.add("told where")
            _tell_where(table, token, journey)
        if (stop := table.journal.stops.get(token.id)) and journey.taken <= stop.step:
            table.journal.stops[token.id] = stop._replace(findings=len(table.journal.findings))
        table.rules.on_step(table, journey)


def _tell_where(table: Table, mover: Token, journey: Journey) -> None:
    number, step = next(pair for pair in enumerate(journey.steps, 1) if pair[0] >= journey.taken and pair[1].rest)
    if step.rest is None or step is journey.steps[-1]:
        return
    if sum(button.action == "set-back" for button in table.journal.card().buttons) >= MOST_FINDINGS:
        return
    table.journal.stops[mover.id] = Stop(Spot.of(step.rest), number, len(table.journal.findings))
    doors = table.space.doors_near(step.rest, table.grid_space)
    in_doorway = any(table.scene.walls[door].wall.is_open for door in doors)
    table.journal.tell_gm(
        say("card.in-doorway" if in_doorway else "card.on-the-way", name=mover.name, spaces=round(step.spaces)),
        Button(say("button.set-back", name=mover.name), "set-back", (mover.id,), {"to": [*Spot.of(step.rest)]}),
    )


def _obstacle(table: Table, journey: Journey) -> Token | None:
    """A token that the mover has not detected, and whose space its next step would enter."""
    mover = table.tokens[journey.token]
    if mover.off_stage or not journey.is_walked:
        return None
    body = journey.steps[journey.taken].body
    for other_id in table.space.bodies_near(body, 1.0):
        other = table.tokens[other_id]
        if (
            (other.sneak or mover.sneak)
            and not other.is_ally_of(mover)
            and _enters(body, other.body, table.grid_space)
            and not overlap(journey.origin, other.body)
            and not state_of(table, mover, other).is_located
            and not _moves_along_with(table, other, mover)
        ):
            return other
    return None


def _moves_along_with(table: Table, hider: Token, mover: Token) -> bool:
    """A crowd is dragged ahead of its hider, so those at the back pass through a space that it has already left."""
    cover = table.hiding(hider.id).moving_cover if hider.sneak else {}
    return mover.id in cover or (bool(cover) and not mover.is_enemy_of(hider))


def _enters(body: Body, other: Body, space: float) -> bool:
    """Cutting a corner on a diagonal step is not entering."""
    depth_x = (body.width + other.width) / 2 - abs(body.x - other.x)
    depth_y = (body.height + other.height) / 2 - abs(body.y - other.y)
    return overlap(body, other) and min(depth_x, depth_y) > min(space, body.width, other.width) / 2


def _run_into(table: Table, journey: Journey, obstacle: Token) -> None:
    """End the journey just before the obstacle. Each of the two finds the other."""
    mover = table.tokens[journey.token]
    passed = reversed(journey.steps[: journey.taken])
    rest, spaces = next(
        ((step.rest, step.spaces) for step in passed if step.rest and not overlap(step.rest, obstacle.body)),
        (journey.origin, 0.0),
    )
    stop = Spot.of(rest).holding(journey.destination)
    journey.steps[journey.taken :] = [Step(stop, spaces, stop)]
    journey.ran_into = obstacle.id
    table.send(stop)
    table.journal.departures = [
        departure._replace(destination=stop) if departure.origin.id == mover.id else departure
        for departure in table.journal.departures
    ]
    table.journal.tell_gm(say("card.ran-into", mover=mover.name, other=obstacle.name))
    for observer, target in ((mover, obstacle), (obstacle, mover)):
        if target.sneak and (is_awake(observer) or is_asleep(observer)):
            find(table, observer.id, target.id, say("how.ran-into"))
            table.stale.add(target.id)
