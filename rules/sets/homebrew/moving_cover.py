"""Cover that walks off still counts until the hider's next move, and through that move if the hider follows it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from rules.common.collisions import IS_STOPPED_BY
from rules.common.cover import cover_givers
from rules.engine.context import Context
from rules.engine.hooks import AFTER_MOVE, BEFORE_MOVES, ON_HIDE, Hide
from rules.engine.parts import Rule
from rules.engine.paths import Journey
from rules.engine.place import COMPANY, Place
from rules.engine.queries import Queries
from rules.geometry.measures import gap_between
from rules.model.memory import Lifetime, OnUndo, Record, Spot, token_ids
from rules.model.scene import Token


@dataclass(frozen=True)
class MovingCover(Record, lifetime=Lifetime.SNEAK, on_undo=OnUndo.RESTORE):
    """The creatures that gave a hider cover and have gone ahead, each with where it stood relative to the hider."""

    moving_cover: Mapping[str, Spot] = token_ids(dict)


@dataclass(slots=True)
class Following:
    """A note on a hider's journey."""

    its_cover: bool = False


def _as_they_stood(near: list[Token], place: Place) -> list[Token]:
    body, offsets = place.token.body, place.recall(MovingCover).moving_cover
    if not offsets:
        return near
    near = [token for token in near if token.id not in offsets]
    for giver, (dx, dy, dz, _) in offsets.items():
        token = place.tokens[giver]
        if not token.off_stage and place.knows_of(giver):
            near.append(replace(token, body=replace(token.body, x=body.x + dx, y=body.y + dy, z=body.z + dz)))
    return near


def _set_out(context: Context, journeys: Sequence[Journey]) -> None:
    walkers, space = {journey.token: journey for journey in journeys if journey.is_walked}, context.grid_space
    left = {token for walker in walkers.values() for token in context.space.bodies_near(walker.origin, space)}
    for hider in map(context.tokens.__getitem__, sorted(left)):
        if hider.sneak:
            offsets, here = dict(context.recall(MovingCover, hider.id).moving_cover), hider.body
            for giver in cover_givers(context.fresh_place(hider)):
                if giver.id in walkers:
                    offsets[giver.id] = Spot(giver.body.x - here.x, giver.body.y - here.y, giver.body.z - here.z)
            context.remember(MovingCover(offsets), hider.id)

    for journey in journeys:
        if givers := context.recall(MovingCover, journey.token).moving_cover:
            ends = [walkers[giver].destination if giver in walkers else context.tokens[giver].body for giver in givers]
            if 2 * sum(gap_between(end, journey.destination) < space for end in ends) > len(ends):
                journey.notes[Following].its_cover = True
            else:
                context.remember(MovingCover(), journey.token)


def _rejoin(context: Context, journey: Journey) -> None:
    """The hider has caught up, so the cover counts where it really stands."""
    if journey.notes[Following].its_cover:
        context.remember(MovingCover(), journey.token)


def _carry_into_new_hide(context: Context, hide: Hide) -> None:
    earlier = hide.earlier
    if earlier and earlier.at == Spot.of(hide.token.body) and (cover := earlier.records.get(MovingCover)):
        context.remember(cover, hide.token.id)


def _lets_the_crowd_pass(is_stopped: bool, scene: Queries, mover: Token, hider: Token) -> bool:
    """A crowd is dragged ahead of its hider, so those at the back pass through a space that it has already left."""
    givers = scene.recall(MovingCover, hider.id).moving_cover
    return is_stopped and mover.id not in givers and not (givers and not mover.is_enemy_of(hider))


RULE = Rule(
    COMPANY.changed_by(_as_they_stood),
    BEFORE_MOVES.runs(_set_out),
    AFTER_MOVE.runs(_rejoin),
    ON_HIDE.runs(_carry_into_new_hide),
    IS_STOPPED_BY.changed_by(_lets_the_crowd_pass),
)
