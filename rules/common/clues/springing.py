"""A player character who enters a trap that it has not found springs it, once. The GM is told, and rolls the rest."""

from collections.abc import Sequence
from dataclasses import replace

from rules.common.clues.findings import has_just_found, tell_buttons
from rules.common.clues.looking import has_found
from rules.common.clues.placed import Placed, WhichClue, all_clues, clue_named
from rules.common.clues.records import Chances, Entry, SpentClues
from rules.common.clues.treading import steps_into, treads
from rules.common.collisions import IS_STOPPED_BY
from rules.engine.actions import Action, Order, Refusal
from rules.engine.cards import set_back_button
from rules.engine.context import Context
from rules.engine.hooks import BEFORE_MOVES, BEFORE_STEP
from rules.engine.parts import Rule
from rules.engine.paths import Journey
from rules.engine.queries import Queries
from rules.model.lines import say
from rules.model.memory import Spot
from rules.model.outcome import Answer, Button
from rules.model.scene import Token


class _Met(set[tuple[str, str]]):
    """The tokens that have entered a trap in this event, each with its key."""


class _Arm(WhichClue):
    on: bool = True


def springs_traps(token: Token) -> bool:
    return token.is_player_character and not token.off_stage and not token.stats.is_object and treads(token)


def is_set(scene: Queries, placed: Placed) -> bool:
    return placed.clue.is_trap and placed.key not in scene.recall(SpentClues).traps_sprung


def _look_ahead(context: Context, journey: Journey) -> None:
    """Before the step, so that a trap is never found from inside it."""
    if not context.clued:
        return
    mover = context.tokens[journey.token]
    if not springs_traps(mover):
        return
    step, met = journey.steps[journey.taken], context.note(_Met)
    is_walked = step.spaces > (journey.steps[journey.taken - 1].spaces if journey.taken else 0)
    for placed in all_clues(context):
        is_ahead = is_set(context, placed) and (mover.id, placed.key) not in met
        if not is_ahead or (has_found(context, mover, placed) and not has_just_found(context, mover, placed)):
            continue
        if steps_into(context, placed.thing, mover.body, step.body, is_walked=is_walked):
            met.add((mover.id, placed.key))
            _enter(context, mover, placed, _stops_around(context, journey))


def _stops_around(context: Context, journey: Journey) -> Entry:
    """The spaces on its way just before the next step, and at or just after it."""
    rests = [(0, journey.origin), *((number, step.rest) for number, step in enumerate(journey.steps, 1) if step.rest)]
    last = max(index for index, (number, _) in enumerate(rests) if number <= journey.taken)
    for number, body in rests[last : last + 2]:
        context.note_stop(journey.token, Spot.of(body), number)
    return Entry(Spot.of(rests[last][1]), Spot.of(rests[last + 1][1]))


def _enter(context: Context, token: Token, placed: Placed, entry: Entry) -> None:
    chances = context.recall(Chances, token.id)
    if chances.awaits_roll(placed.key) and not has_found(context, token, placed):
        entered = {placed.key: entry, **chances.traps_entered}
        context.remember(replace(chances, traps_entered=entered), token.id)
    else:
        _settle(context, token, placed, entry)


def settle_entry(context: Context, token: Token, key: str) -> None:
    """The roll that decides it has been made. The token may have walked into the trap while that was on its way."""
    chances = context.recall(Chances, token.id)
    if entry := chances.traps_entered.get(key):
        others = {other: each for other, each in chances.traps_entered.items() if other != key}
        context.remember(replace(chances, traps_entered=others), token.id)
        for placed in all_clues(context):
            if placed.key == key and key not in context.recall(SpentClues).traps_sprung:
                _settle(context, token, placed, entry)


def _wait_no_longer(context: Context, journeys: Sequence[Journey]) -> None:
    """A roll that was lost must not keep a trap from ever going off."""
    for journey in journeys if context.clued else ():
        for key in () if journey.continues else context.recall(Chances, journey.token).traps_entered:
            settle_entry(context, context.tokens[journey.token], key)


def _settle(context: Context, token: Token, placed: Placed, entry: Entry) -> None:
    if has_found(context, token, placed):
        # Its player has not been told yet, and dragged it on.
        line = say("clues.card.in-time", name=token.name, thing=placed.label)
        context.tell_gm(line, set_back_button(say("clues.button.stop", name=token.name), token, entry.before))
        return
    spent = context.recall(SpentClues)
    context.remember(replace(spent, traps_sprung={**spent.traps_sprung, placed.key: token.id}))
    code = "clues.card.sprung-text" if placed.clue.text else "clues.card.sprung"
    context.tell_gm(
        say(code, name=token.name, thing=placed.name, text=placed.clue.text),
        set_back_button(say("clues.button.back", name=token.name, thing=placed.name), token, entry.inside),
        tell_buttons(placed, [token])[0],
        arm_button(placed, on=True),
    )


def arm_button(placed: Placed, *, on: bool) -> Button:
    label = say("clues.button.arm" if on else "clues.button.disarm", thing=placed.label)
    return Button(label, "arm", args={"clue": placed.key, "on": on})


def _arm(context: Context, order: Order[_Arm]) -> Answer:
    placed, spent = clue_named(context, order.args.clue), context.recall(SpentClues)
    if not placed.clue.is_trap:
        raise Refusal("clues.refusal.no-trap", thing=placed.label)
    others = {key: by for key, by in spent.traps_sprung.items() if key != placed.key}
    context.remember(replace(spent, traps_sprung=others if order.args.on else {**others, placed.key: ""}))
    context.look_again()
    return Answer(lines=[say("clues.answer.armed" if order.args.on else "clues.answer.disarmed", thing=placed.label)])


def _stops_nobody(is_stopped: bool, scene: Queries, mover: Token, other: Token) -> bool:
    return is_stopped and not (other.stats.is_hazard or (other.clue and other.clue.is_trap))


RULE = Rule(
    BEFORE_MOVES.runs(_wait_no_longer),
    BEFORE_STEP.runs(_look_ahead),
    IS_STOPPED_BY.changed_by(_stops_nobody),
    Action("arm", _arm, _Arm, gm_only=True, needs_tokens=False),
)
