"""Sneak: the move comes first, and a secret roll then says who has followed it. A Step needs no roll."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rules.common.awaiting import AWAITING, Matter
from rules.common.senses.sense import Acuity
from rules.engine.actions import Action, Order, PlainOrder, Refusal
from rules.engine.browser import InBrowser, Offline
from rules.engine.context import Context
from rules.engine.grammar import Chat
from rules.engine.hooks import AFTER_MOVE, AFTER_STEP, BEFORE_MOVES
from rules.engine.parts import Hook, Question, Rule
from rules.engine.paths import Journey
from rules.engine.queries import Queries
from rules.model.events import Deed
from rules.model.lines import Line, say
from rules.model.outcome import Answer, Button, Check, Roll
from rules.model.scene import State, Token
from rules.sets.pf2e.awareness import (
    Opened,
    Pending,
    PendingSneak,
    Totals,
    has_found,
    knows_its_space,
    learn,
    note_features,
    pending_sneak,
    pick_up,
    result_of,
)
from rules.sets.pf2e.contact import open_state
from rules.sets.pf2e.cover import bonus_on_the_move, with_cover
from rules.sets.pf2e.degrees import Degree, degree_of
from rules.sets.pf2e.exposure import Prospect, prospects
from rules.sets.pf2e.hiding import ON_SUCCESS
from rules.sets.pf2e.secret_rolls import Rolled, ready_for_roll, rolled_in_secret, tell_result
from rules.sets.pf2e.turns import ON_TURN_END, OUTSIDE_COMBAT, TurnEnd

SNEAK = "sneak"
STEP_FEET = 5


class Attempt(NamedTuple):
    """A Sneak that is being settled."""

    scene: Queries
    token: Token
    move: PendingSneak


def the_sneaker(attempt: Attempt) -> Token:
    return attempt.token


# How far one Sneak may go.
SNEAK_FEET = Question[float, [Token]]()
NEEDS_CHECK = Question[bool, [Attempt]]()
# Against one observer.
SNEAK_DEGREE = Question[Degree, [Attempt]]()
# Whether a Sneak that ends in the open is observed at once. It is asked only of one that has succeeded.
IS_SEEN_AT_ITS_END = Question[bool, [Attempt]]()
# It has succeeded against these observers.
AFTER_SNEAK = Hook[[Context, Attempt, set[str]]]()


@dataclass(slots=True)
class _Held:
    """The cover bonus that has held so far on this move, by observer."""

    cover: dict[str, int] = field(default_factory=dict)


def _set_out(context: Context, journeys: Sequence[Journey]) -> None:
    for journey in journeys:
        token, turn = context.tokens[journey.token], context.turn_for(journey.token)
        pending = pending_sneak(context, token.id)
        if journey.is_walked and turn and not token.off_stage:
            # For one that is not sneaking, only its latest move can be the Sneak.
            if pending is None or not (token.sneak or journey.continues):
                pending = _from_here(context, token)
            elif pending.picked_up:
                pending = replace(pending, picked_up={}) if journey.continues else _moving_on(context, token, pending)
            context.remember(Pending(replace(pending, turn=turn, is_under_way=True)), token.id)
        if pending:
            journey.notes[_Held].cover = dict(pending.cover)


def _from_here(scene: Queries, token: Token) -> PendingSneak:
    states = scene.last_states(token.id) or {}
    bonuses = scene.fresh_place(token).results_for_all(bonus_on_the_move, [each.id for each in scene.others(token)])
    observed_by = frozenset(observer for observer, state in states.items() if state is State.OBSERVED)
    # One that has found it and lost it would pick it up again as soon as it came within earshot.
    hidden_from = frozenset(
        observer
        for observer, state in states.items()
        if state is State.HIDDEN or (token.sneak and has_found(scene, observer, token.id))
    )
    cover = {observer: bonus for observer, bonus in bonuses.items() if bonus}
    return PendingSneak(observed_by=observed_by, hidden_from=hidden_from - observed_by, cover=cover)


def _moving_on(scene: Queries, token: Token, pending: PendingSneak) -> PendingSneak:
    """Those who have picked it up since its last move know where it sets out from."""
    states, kept = scene.last_states(token.id) or {}, _picked_up(scene, token, pending)
    seeing = {observer for observer in kept if states.get(observer) is State.OBSERVED}
    observed_by, hidden_from = pending.observed_by | seeing, pending.hidden_from | kept.keys()
    return replace(pending, observed_by=observed_by, hidden_from=frozenset(hidden_from - observed_by), picked_up={})


def _picked_up(scene: Queries, token: Token, pending: PendingSneak) -> dict[str, State]:
    """Without what the GM has taken back."""
    return {
        observer: state
        for observer, state in pending.picked_up.items()
        if token.sneak and (has_found if state is State.OBSERVED else knows_its_space)(scene, observer, token.id)
    }


def _note_step(context: Context, journey: Journey) -> None:
    held = journey.notes[_Held]
    if held.cover:
        now = context.place(context.tokens[journey.token]).results_for_all(bonus_on_the_move, held.cover)
        held.cover = {observer: min(bonus, held.cover[observer]) for observer, bonus in now.items() if bonus}


def _arrive(context: Context, journey: Journey) -> None:
    token = context.tokens[journey.token]
    if journey.ran_into:
        pick_up(context, journey.ran_into, token.id, State.OBSERVED)
    if pending := pending_sneak(context, token.id):
        walked = round(context.game.feet(journey.steps[-1].spaces * context.grid_space), 2) * pending.is_under_way
        pending = replace(pending, feet=pending.feet + walked, cover=journey.notes[_Held].cover, is_under_way=False)
        context.remember(Pending(pending), token.id)
    if token.sneak and not token.off_stage:
        _shake_off(context, token)
        if pending and journey.is_walked:
            _ask_what_it_was(context, token, pending.feet)


def _shake_off(context: Context, token: Token) -> None:
    """Whoever only knew its space, and cannot sense the new one, has lost it."""
    knowing = [other.id for other in context.others(token) if knows_its_space(context, other.id, token.id)]
    for observer, state in context.place(token).results_for_all(open_state, knowing).items():
        if not state.is_located:
            context.lose_space(observer, token.id)
            if (result := result_of(context, token.id)) and observer in result.grades:
                grades = {**result.grades, observer: State.UNDETECTED}
                context.remember(Opened(replace(result, grades=grades)), token.id)


def _ask_what_it_was(context: Context, token: Token, feet: float) -> None:
    line, sneaks, other = _question(token, feet)
    context.tell_keeper(token, line, sneaks, other)
    features: list[str] = []
    if feet > STEP_FEET and feet > (limit := _limit(context, token, feet, features)):
        code = "pf2e.card.beyond-sneak" if features else "pf2e.card.too-far"
        context.tell_gm(say(code, name=token.name, speed=token.stats.speed, feet=limit), other)


def _question(token: Token, feet: float) -> tuple[Line, Button, Button]:
    """Whether a move was a Sneak, or else a Step or a Stride."""
    sneaks = Button(say("pf2e.button.sneak", name=token.name), SNEAK, (token.id,))
    if feet <= STEP_FEET:
        steps = Button(say("pf2e.button.step", name=token.name), "step", (token.id,))
        return say("pf2e.card.stepped", name=token.name, feet=feet), sneaks, steps
    strides = Button(say("pf2e.button.stride", name=token.name), "acted", (token.id,))
    return say("pf2e.card.moved", name=token.name, feet=feet), sneaks, strides


def _awaiting(matters: list[Matter], scene: Queries) -> list[Matter]:
    """A character's move awaits its player."""
    for token in scene.sneaks():
        pending = pending_sneak(scene, token.id)
        if pending and pending.turn and pending.feet and not token.is_player_character:
            line, sneaks, other = _question(token, pending.feet)
            matters.append(Matter(f"{SNEAK}:{token.id}:{pending.turn}:{pending.feet}", [line], [sneaks, other]))
    return matters


def _limit(scene: Queries, token: Token, feet: float, features: list[str]) -> float:
    """A feature that allows more counts only for a move that needs more."""
    half = token.stats.speed / 2
    return half if feet <= half else scene.rules.answer_noting(features, SNEAK_FEET, half, token)


def _step(context: Context, order: PlainOrder) -> Answer:
    """The move was a Step, so those who knew the token's space know its new one."""
    moves = {token.id: pending_sneak(context, token.id) for token in order.sneaks()}
    stepped = [token for token, pending in moves.items() if pending and pending.feet <= STEP_FEET]
    if not stepped:
        raise Refusal("pf2e.refusal.no-step")
    for token in stepped:
        context.remember(Pending(), token)
    return Answer()


def _sneak(context: Context, order: Order[Rolled]) -> Answer:
    fighting = [token for token in order.tokens if context.turn_for(token.id)]
    if not fighting:
        raise Refusal("pf2e.refusal.no-encounter")
    rolls = [order.roll(token, Check.STEALTH, order.args.result, True) for token in fighting]
    return Answer(lines=rolled_in_secret(order, fighting), rolls=rolls)


def _settle(context: Context, token: Token, deed: Deed) -> None:
    pending = pending_sneak(context, token.id) or _from_here(context, token)
    picked_up = _picked_up(context, token, pending)
    context.remember(Pending(), token.id)
    sneaker = ready_for_roll(context, token)
    if sneaker is None:
        return
    if token.sneak is None:
        # It had no marker, and the last judgement would leave a mark on the space that it has sneaked to.
        context.leave_no_trace(token.id)
    attempt, of_move = Attempt(context, sneaker, pending), list[str]()
    _limit(context, sneaker, pending.feet, of_move)
    needs_check = context.rules.answer_noting(of_move, NEEDS_CHECK, True, attempt)
    totals, counted, beaten = dict(context.recall(Totals, token.id).totals), {}, set()
    for observer, prospect in prospects(context, sneaker).items():
        if observer in pending.observed_by or picked_up.get(observer) is State.OBSERVED:
            continue
        degree, counted[observer] = Degree.SUCCESS, [*of_move, *prospect.features]
        totals.pop(observer, None)
        if needs_check:
            totals[observer] = with_cover(deed.total or 0, deed.circumstance, pending.cover.get(observer, 0))
            degree = degree_of(totals[observer], deed.die, prospect.dc)
        context.lose(observer, token.id)
        context.lose_space(observer, token.id)
        state = _after_sneak(attempt, prospect, degree, counted[observer])
        if not state.is_located and observer not in picked_up:
            beaten.add(observer)
        elif observer in pending.hidden_from or observer in picked_up:
            # It is no news that the sneak is hidden, and an undo goes back to that.
            context.spot(observer, token.id)
        learn(context, observer, token.id, state, None if prospect.is_exposed else say("pf2e.how.sneak"))
    context.remember(Totals(totals), token.id)
    note_features(context, token.id, counted)
    context.rules.fire(ON_SUCCESS, context, sneaker, beaten)
    context.rules.fire(AFTER_SNEAK, context, attempt, beaten)
    tell_result(context, sneaker, SNEAK, (deed.total or 0) if needs_check else None)


def _after_sneak(attempt: Attempt, prospect: Prospect, degree: Degree, features: list[str]) -> State:
    if prospect.acuity is Acuity.NONE:
        return State.UNNOTICED
    rules = attempt.scene.rules
    degree = rules.answer_noting(features, SNEAK_DEGREE, degree, attempt)
    has_succeeded = degree >= Degree.SUCCESS
    if prospect.is_exposed and (not has_succeeded or rules.answer_noting(features, IS_SEEN_AT_ITS_END, True, attempt)):
        return State.OBSERVED
    if has_succeeded:
        return State.UNNOTICED
    return State.HIDDEN if degree is Degree.FAILURE and prospect.is_precise else prospect.best_state


def _end_turn(context: Context, token: Token, ended: TurnEnd) -> None:
    """A move that nobody has called a Sneak or a Stride is rolled as a Sneak."""
    pending = pending_sneak(context, token.id)
    if pending is None or token.sneak is None or pending.feet <= STEP_FEET:
        context.remember(Pending(), token.id)
    elif pending.turn and pending.turn != context.turn_for(token.id):
        context.remember(Pending(replace(pending, turn=None)), token.id)
        context.request(Roll(token.id, Check.STEALTH, secret=True, deed={"kind": SNEAK}))


RULE = Rule(
    Action(SNEAK, _sneak, Rolled, chat=Chat(), settle=_settle),
    Action("step", _step),
    BEFORE_MOVES.runs(_set_out),
    AFTER_STEP.runs(_note_step),
    AFTER_MOVE.runs(_arrive),
    ON_TURN_END.runs(_end_turn),
    AWAITING.changed_by(_awaiting),
    OUTSIDE_COMBAT.runs(lambda context, token: context.remember(Pending(), token.id)),
    InBrowser(
        offline={SNEAK: Offline(Check.STEALTH, SNEAK, "pf2e.offline.sneaked")},
        check_deeds={"sneak": SNEAK},
        quiet_actions=["step"],
    ),
)
