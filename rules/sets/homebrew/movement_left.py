"""How far a sneak may yet move on its check, as its player would count it."""

from dataclasses import dataclass
from math import inf

from rules.engine.context import Context
from rules.engine.parts import Rule
from rules.engine.paths import Journey
from rules.engine.queries import Queries
from rules.heat.gauge_hooks import MOVEMENT_LEFT, MovementLeft
from rules.model.creatures import sees_for_its_player
from rules.model.memory import Lifetime, OnUndo, Record
from rules.model.scene import Token
from rules.sets.homebrew.movement import Walk, feet_allowed, feet_to, walk_so_far
from rules.sets.homebrew.moving_cover import Following
from rules.sets.homebrew.rerolls import BEFORE_REROLL


@dataclass(frozen=True)
class BeforeSecretCheck(Record, lifetime=Lifetime.SNEAK, on_undo=OnUndo.RESTORE, bookkeeping=True):
    """A count that started anew would tell the player that an enemy had called for a check."""

    walk_before_check: Walk | None = None


def _as_its_player_counts(scene: Queries, token: Token) -> Walk:
    walk = walk_so_far(scene, token, continues=False)
    earlier = scene.recall(BeforeSecretCheck, token.id).walk_before_check
    if earlier and earlier.turn == walk.turn:
        return walk.plus(earlier.feet, earlier.in_bright_light, earlier.dashed)
    return walk


def _carry_over(context: Context, token: Token, is_secret: bool) -> None:
    counted = _as_its_player_counts(context, token)
    context.remember(BeforeSecretCheck(counted if is_secret and counted.feet else None), token.id)


def _left(
    _: MovementLeft | None, scene: Queries, token: Token, journey: Journey | None, is_lit: bool
) -> MovementLeft | None:
    if scene.rulings.reroll == "never":
        return None
    if token.sneak and token.sneak.still and scene.turn_for(token.id) == scene.knowledge(token.id).turn:
        return MovementLeft(0, "due" if journey and journey.is_walked else "not-yet")
    if journey and journey.notes[Following].its_cover:
        return MovementLeft(inf, "not-yet")
    further = feet_to(scene, journey.steps[journey.taken - 1]) if journey else 0
    walk = _as_its_player_counts(scene, token).plus(further, is_lit, token.dashing)
    feet = feet_allowed(scene, token, dashed=walk.dashed) - walk.feet
    may_be_lit = walk.in_bright_light or scene.rulings.light != "actual" or not sees_for_its_player(token)
    if not may_be_lit and feet < inf:
        return MovementLeft(feet, "unless-lit")
    return MovementLeft(feet, "due" if feet < 0 else "not-yet")


RULE = Rule(BEFORE_REROLL.runs(_carry_over), MOVEMENT_LEFT.changed_by(_left))
