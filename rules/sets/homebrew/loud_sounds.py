"""A noise of 120 ft or more that the GM makes counts as loud sounds within its reach.

That lasts for one round or, outside combat, until the token's next move has ended.
"""

from dataclasses import dataclass, replace

from rules.common.senses.earshot import reached_by
from rules.common.signs.hearing import SHOUT
from rules.common.signs.noise import ON_GM_NOISE
from rules.engine.context import Context
from rules.engine.hooks import AFTER_MOVE, AFTER_STEP, TOKEN_UPKEEP
from rules.engine.parts import Rule
from rules.engine.paths import Journey
from rules.heat.gauge_hooks import AS_ITS_PLAYER_KNOWS
from rules.model.memory import Lifetime, OnUndo, Record, Spot
from rules.model.scene import Combat, Token


@dataclass(frozen=True)
class Din(Record, lifetime=Lifetime.TOKEN, on_undo=OnUndo.RESTORE):
    din_at: Spot | None = None
    din_feet: float = 0
    is_in_din: bool = False
    din_since: tuple[str, int, str | None] | None = None  # the combat, its round, and whose turn it was


def _begin(context: Context, at: Spot, feet: float, reached: set[str]) -> None:
    """Also for those who may yet hide, or walk into it."""
    if feet < SHOUT:
        return
    combat = context.combat
    since = (combat.id, combat.round, combat.current) if combat else None
    for token in list(context.on_stage()):
        may_sneak = token.sneak or token.is_player_character or token.id in context.combatants
        if may_sneak and (token.id in reached or not context.recall(Din, token.id).is_in_din):
            context.remember(Din(at, feet, token.id in reached, since), token.id)


def _follow(context: Context, journey: Journey) -> None:
    din = context.recall(Din, journey.token)
    if din.din_at:
        is_in = bool(reached_by(context, din.din_at, din.din_feet, among=[journey.token]))
        context.remember(replace(din, is_in_din=is_in), journey.token)


def _end_with_move(context: Context, journey: Journey) -> None:
    if journey.is_walked and context.recall(Din, journey.token).din_since is None:
        context.remember(Din(), journey.token)


def _end_with_round(context: Context, token: Token) -> None:
    since, combat = context.recall(Din, token.id).din_since, context.combat
    if since and not (combat and combat.id == since[0] and _is_within_a_round(combat, *since[1:])):
        context.remember(Din(), token.id)


def _is_within_a_round(combat: Combat, round: int, turn: str | None) -> bool:
    order = {each.token: number for number, each in enumerate(combat.combatants)}
    return (combat.round, order.get(combat.current or "", 0)) < (round + 1, order.get(turn or "", 0))


RULE = Rule(
    ON_GM_NOISE.runs(_begin),
    AFTER_STEP.runs(_follow),
    AFTER_MOVE.runs(_end_with_move),
    TOKEN_UPKEEP.runs(_end_with_round),
    # It may have come through a secret door.
    AS_ITS_PLAYER_KNOWS.runs(lambda context, token: context.remember(Din(), token.id)),
)
