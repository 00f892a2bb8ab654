"""Cover that the GM grants with a Hide. It holds until the token moves, also from one Hide to the next."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.common.cover import LostCover
from rules.engine.context import ON_REVEAL, Context
from rules.engine.hooks import BEFORE_MOVES
from rules.engine.parts import Rule
from rules.engine.paths import Journey
from rules.engine.queries import Queries
from rules.model.memory import Lifetime, Record, Spot
from rules.model.scene import Token

GM_GRANTS_COVER = {"cover": "refusal.gm-grants-cover"}


@dataclass(frozen=True)
class LastGrant(Record, lifetime=Lifetime.TOKEN, bookkeeping=True):
    """Of the sneak that ended at `granted_at`, for the next Hide there."""

    granted_cover: int | None = None
    granted_at: Spot | None = None


def cover_still_granted(scene: Queries, token: Token) -> int | None:
    """A goblin that shoots from its bush and hides again is still in the bush."""
    if token.id in scene.recall(LostCover, token.id).lost_cover:
        return None
    if token.sneak:
        return token.sneak.cover
    last = scene.recall(LastGrant, token.id)
    return last.granted_cover if last.granted_at == Spot.of(token.body) else None


def _keep(context: Context, token: Token) -> None:
    cover = token.sneak.cover if token.sneak else None
    context.remember(LastGrant(cover, Spot.of(token.body) if cover else None), token.id)


def _leave(context: Context, journeys: Sequence[Journey]) -> None:
    for journey in journeys:
        token = context.tokens[journey.token]
        context.remember(LastGrant(), token.id)
        # The GM is still arranging a token that is off the stage.
        if token.sneak and token.sneak.cover and not token.off_stage:
            context.edit(replace(token, sneak=replace(token.sneak, cover=None)))


RULE = Rule(ON_REVEAL.runs(_keep), BEFORE_MOVES.runs(_leave))
