"""Moving more than half your speed through bright light calls for a new check, and so does breaking stillness."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf

from rules.common.moved import Moved
from rules.engine.context import Context
from rules.engine.hooks import AFTER_MOVE, AFTER_STEP, BEFORE_MOVES
from rules.engine.pair import Pair
from rules.engine.parts import Rule
from rules.engine.paths import Journey, Step
from rules.engine.place import Place
from rules.engine.queries import Queries
from rules.geometry.parts import Brightness
from rules.model.lines import say
from rules.model.memory import Lifetime, OnUndo, Record
from rules.model.scene import Token
from rules.sets.dnd5e.contact import perceive
from rules.sets.dnd5e.stealth_check import ON_NEW_CHECK
from rules.sets.homebrew import breath, rerolls
from rules.sets.homebrew.moving_cover import Following


@dataclass(frozen=True, slots=True)
class Walk:
    """Movement since the last Stealth roll: in one combat turn or, outside combat, in one move."""

    turn: str | None = None
    feet: float = 0.0
    in_bright_light: bool = False
    dashed: bool = False

    def plus(self, feet: float, in_bright_light: bool, dashed: bool) -> "Walk":
        is_lit = self.in_bright_light or in_bright_light
        return Walk(self.turn, round(self.feet + feet, 3), is_lit, self.dashed or dashed)


@dataclass(frozen=True)
class Walked(Record, lifetime=Lifetime.SNEAK, on_undo=OnUndo.RESTORE, bookkeeping=True):
    walk: Walk = Walk()


@dataclass(slots=True)
class _OnTheWay:
    in_bright_light: bool = False
    within_senses: bool = False
    broke_stillness: bool = False


def _set_out(context: Context, journeys: Sequence[Journey]) -> None:
    for journey in journeys:
        token, turn = context.tokens[journey.token], context.turn_for(journey.token)
        if turn and journey.is_walked:
            context.remember(Moved(turn), token.id)
        # The GM is still arranging a token that is off the stage.
        if token.sneak is None or token.off_stage:
            continue
        if token.sneak.still:
            journey.notes[_OnTheWay].broke_stillness = turn == context.knowledge(token.id).turn
            context.edit(replace(token, sneak=replace(token.sneak, still=False)))
        breath.lapse_outside_combat(context, token)
        _note_step(context, journey)


def _note_step(context: Context, journey: Journey) -> None:
    token, way = context.tokens[journey.token], journey.notes[_OnTheWay]
    if token.sneak is None or token.off_stage or (way.in_bright_light and way.within_senses):
        return
    place = context.place(token)
    way.within_senses = way.within_senses or rerolls.is_within_enemy_senses(place)
    way.in_bright_light = way.in_bright_light or is_in_bright_light(place)


def _enemy_sees_as_bright(pair: Pair) -> bool:
    contact = perceive(pair)
    return pair.observer.is_enemy_of(pair.target) and contact.sees and contact.light is Brightness.BRIGHT


def is_in_bright_light(place: Place) -> bool:
    if place.light is Brightness.BRIGHT or place.game.rulings.light == "actual":
        return place.light is Brightness.BRIGHT
    return any(place.observers_for_whom(_enemy_sees_as_bright))


def _arrive(context: Context, journey: Journey) -> None:
    token, way, rulings = context.tokens[journey.token], journey.notes[_OnTheWay], context.rulings
    if token.sneak is None or token.off_stage or not journey.is_walked:
        return
    walk = _add_to_walk(context, token, journey)
    limit = feet_allowed(context, token, dashed=walk.dashed)
    is_too_far = walk.feet > limit and not journey.notes[Following].its_cover
    # The player cannot tell how bright the way was to an enemy's darkvision.
    may_be_lit = walk.in_bright_light or rulings.light != "actual"
    if way.broke_stillness or (is_too_far and may_be_lit):
        rerolls.note_cause(context, token)
    if way.within_senses and way.broke_stillness:
        rerolls.call_for(context, token, say("cause.broke-stillness"))
    elif way.within_senses and is_too_far and walk.in_bright_light:
        rerolls.call_for(context, token, say("cause.moved", feet=round(walk.feet), limit=limit))


def feet_allowed(scene: Queries, token: Token, *, dashed: bool) -> float:
    """How far it may move through bright light on one check."""
    if dashed and scene.rulings.dash == "exempt":
        return inf
    return token.stats.speed / 2 * (2 if dashed else 1)


def walk_so_far(scene: Queries, token: Token, *, continues: bool) -> Walk:
    """What counts towards that, of the moves before this one."""
    turn = scene.turn_for(token.id)
    walk = scene.recall(Walked, token.id).walk if token.sneak else Walk(turn)
    return Walk(turn) if walk.turn != turn or (turn is None and not continues) else walk


def feet_to(scene: Queries, step: Step) -> float:
    return step.spaces * scene.grid_space / scene.scene.settings.environment.foot


def _add_to_walk(context: Context, token: Token, journey: Journey) -> Walk:
    walk = walk_so_far(context, token, continues=journey.continues)
    if not journey.notes[Following].its_cover:
        walk = walk.plus(feet_to(context, journey.steps[-1]), journey.notes[_OnTheWay].in_bright_light, token.dashing)
    context.remember(Walked(walk), token.id)
    return walk


RULE = Rule(
    BEFORE_MOVES.runs(_set_out),
    AFTER_STEP.runs(_note_step),
    AFTER_MOVE.runs(_arrive),
    ON_NEW_CHECK.runs(lambda context, token: context.remember(Walked(), token.id)),
)
