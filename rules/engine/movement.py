"""Walks tokens along their paths, judging at every step. Tokens that are moved together walk abreast."""

from collections.abc import Sequence
from math import ceil

from rules.engine.cards import MOST_FINDINGS, set_back_button
from rules.engine.hooks import AFTER_MOVE, AFTER_STEP, BEFORE_MOVES, BEFORE_STEP, STOPS_AT_FINDING
from rules.engine.judging import Judge
from rules.engine.paths import Journey, Step
from rules.engine.state import SceneState
from rules.geometry.parts import Body
from rules.model.bounds import MAX_PATROL_POINTS
from rules.model.events import TokenChanged
from rules.model.lines import say
from rules.model.memory import Spot
from rules.model.scene import State


def travel(judge: Judge, journeys: Sequence[Journey]) -> None:
    context, rules = judge.context, judge.context.rules
    for journey in journeys:
        _set_out(judge.state, journey)
        if journey.is_errand and _has_met_at_a_door(judge.state, journey.token) and _stops_at_findings(judge):
            _stop(judge, journey, Step(journey.origin, 0.0, journey.origin))
    rules.fire(BEFORE_MOVES, context, journeys)
    beats = max(len(journey.steps) for journey in journeys)
    told_where: set[str] = set()
    for beat in range(1, beats + 1):
        due = [journey for journey in journeys if journey.taken < ceil(beat * len(journey.steps) / beats)]
        _take_steps(judge, due, told_where)
    for journey in journeys:
        rules.fire(AFTER_MOVE, context, journey)


def note_drag(state: SceneState, origin: Body, move: TokenChanged) -> None:
    """A drag goes on past its checkpoints, and begins anew after a teleport."""
    corners = list(state.drags.get(origin.id, ()) if move.continues else ()) or [Spot.of(origin)]
    for body, teleport in move.path:
        corners[0 if teleport else len(corners) :] = [Spot.of(body)]
    state.drags[origin.id] = tuple(corners[: MAX_PATROL_POINTS + 1])  # one too many, which is refused


def _set_out(state: SceneState, journey: Journey) -> None:
    state.note_departure(journey.origin, journey.destination)
    hiding = state.memories[journey.token].hiding
    if hiding:
        for observer in hiding.pointed_out_to | (hiding.excused if journey.is_walked else set()):
            state.doubt_pair(observer, journey.token)
        hiding.pointed_out_to.clear()
        if not journey.continues:
            hiding.found_at.clear()
    if journey.is_walked:
        # A finding that the GM took back can be made again once either of the two moves on.
        if hiding:
            hiding.excused.clear()
        for other in state.sightings:
            if (remembered := state.memories[other].hiding) and journey.token in remembered.excused:
                remembered.excused.remove(journey.token)
                state.doubt_pair(journey.token, other)


def _take_steps(judge: Judge, journeys: Sequence[Journey], told_where: set[str]) -> None:
    state, context, rules = judge.state, judge.context, judge.context.rules
    undo = state.effects.undo
    findings_before = len(undo.findings)
    before = {journey.token: context.last_states(journey.token) or {} for journey in journeys}
    for journey in journeys:
        rules.fire(BEFORE_STEP, context, journey)
        state.move(journey.steps[journey.taken].body)
        journey.taken += 1
    judge.settle()

    # The place that matters is where a guard saw it, not where a shopper did a step before.
    fresh = [finding for finding in undo.findings[findings_before:] if finding.how and not finding.in_passing]
    involved = {token for finding in fresh for token in finding[:2]}
    for journey in journeys:
        token, knew = state.tokens[journey.token], before[journey.token]
        if token.sneak and (knows := state.sightings[token.id].states) is not knew:
            for observer, known in knows.items() - knew.items():
                if known.is_located and not knew.get(observer, State.UNNOTICED).is_located:
                    state.hiding(token.id).found_at[observer] = Spot.of(token.body)
        if token.id in involved and token.id not in told_where:
            told_where.add(token.id)
            if _stops_at_findings(judge):
                _stop(judge, journey, _next_rest(journey)[1])
            else:
                _offer_set_back(judge, journey)
        for stop, point in undo.set_backs.items():
            if stop[0] == token.id and journey.taken <= point.step:
                undo.set_backs[stop] = point._replace(findings=len(undo.findings))
        rules.fire(AFTER_STEP, context, journey)


def _stops_at_findings(judge: Judge) -> bool:
    return judge.context.rules.answer(STOPS_AT_FINDING, False, judge.context)


def _has_met_at_a_door(state: SceneState, token: str) -> bool:
    """Opening a door is an event of its own, after which Foundry sets out on the leg without asking."""
    order = state.effects.undo.order
    findings = (finding for event in (order.sequels if order else ()) for finding in event.findings)
    return any(finding.how and not finding.in_passing and token in finding[:2] for finding in findings)


def _next_rest(journey: Journey) -> tuple[int, Step]:
    """The first step from here on that is in a grid space, and how many steps lead there."""
    return next(pair for pair in enumerate(journey.steps, 1) if pair[0] >= journey.taken and pair[1].rest)


def _stop(judge: Judge, journey: Journey, step: Step) -> None:
    context = judge.context
    if step.rest is None or step is journey.steps[-1]:
        judge.state.halt(journey.token)
        return
    context.cut_short(journey, step.rest, step.spaces)
    context.tell_gm(say("found.stopped", name=context.tokens[journey.token].name))


def _offer_set_back(judge: Judge, journey: Journey) -> None:
    """Tell the GM where on its way a token found someone or was found."""
    context, undo, mover = judge.context, judge.state.effects.undo, judge.state.tokens[journey.token]
    number, step = _next_rest(journey)
    if step.rest is None or step is journey.steps[-1] or len(undo.set_backs) >= MOST_FINDINGS:
        return
    context.note_stop(mover.id, Spot.of(step.rest), number)
    doors = context.space.doors_near(step.rest, context.grid_space)
    in_doorway = any(context.scene.walls[door].wall.is_open for door in doors)
    context.tell_gm(
        say("card.in-doorway" if in_doorway else "card.on-the-way", name=mover.name, spaces=round(step.spaces)),
        set_back_button(say("button.set-back", name=mover.name), mover, Spot.of(step.rest)),
    )
