"""A hider keeps cover that has walked off for just long enough to follow it, since the two are dragged in turn.

That is while the cover has gone no farther than the hider's Speed, and until the end of the hider's next turn or,
outside combat, until the cover moves again, or an enemy moves and then senses the hider.
"""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace

from rules.common.collisions import IS_STOPPED_BY
from rules.common.cover import cover_givers
from rules.engine.context import Context
from rules.engine.hooks import AFTER_MOVE, BEFORE_MOVES, ON_HIDE, TOKEN_UPKEEP, Hide
from rules.engine.parts import Rule
from rules.engine.paths import Journey, spaces_between
from rules.engine.place import COMPANY, Place
from rules.engine.queries import Queries
from rules.geometry.measures import gap_between
from rules.heat.gauge_hooks import AS_ITS_PLAYER_KNOWS
from rules.model.memory import Lifetime, OnUndo, Record, Spot, token_ids
from rules.model.scene import Token
from rules.sets.dnd5e.contact import perceive


@dataclass(frozen=True)
class MovingCover(Record, lifetime=Lifetime.SNEAK, on_undo=OnUndo.RESTORE):
    # The creatures that gave a hider cover and have gone ahead, each with where it stood relative to the hider.
    moving_cover: Mapping[str, Spot] = token_ids(dict)
    # The enemies who have since ended it. A player, who may not know of them, is told as if it held.
    cover_ended_by: frozenset[str] = token_ids()
    cover_left_in: str | None = None  # the turn
    cover_due: str | None = None  # the hider's next turn, once that has come


@dataclass(slots=True)
class Following:
    """A note on a hider's journey."""

    its_cover: bool = False


class _JustLeft(set[str]):
    """The hiders whose cover has set out in this event. An enemy that is dragged along with it does not end it."""


def _as_they_stood(near: list[Token], place: Place) -> list[Token]:
    body, kept = place.token.body, place.recall(MovingCover)
    offsets = kept.moving_cover
    if not offsets or any(map(place.knows_of, kept.cover_ended_by)):
        return near
    near = [token for token in near if token.id not in offsets]
    for giver, (dx, dy, dz, _) in offsets.items():
        token = place.tokens[giver]
        if not token.off_stage and place.knows_of(giver):
            near.append(token.with_body(token.body.at(body.x + dx, body.y + dy, body.z + dz, token.body.facing)))
    return near


def _set_out(context: Context, journeys: Sequence[Journey]) -> None:
    walkers, space = {journey.token: journey for journey in journeys if journey.is_walked}, context.grid_space
    if moving_again := {each.token for each in journeys if not each.continues}:
        for hider in _left_behind(context):
            if not context.turn_for(hider.id):
                _drop(context, hider, moving_again)
    left = {token for walker in walkers.values() for token in context.space.bodies_near(walker.origin, space)}
    for hider in map(context.tokens.__getitem__, sorted(left)):
        if hider.sneak:
            _note_who_leaves(context, hider, walkers)

    for journey in journeys:
        if givers := context.recall(MovingCover, journey.token).moving_cover:
            ends = [walkers[giver].destination if giver in walkers else context.tokens[giver].body for giver in givers]
            if 2 * sum(gap_between(end, journey.destination) < space for end in ends) > len(ends):
                journey.notes[Following].its_cover = True
            else:
                context.remember(MovingCover(), journey.token)


def _left_behind(scene: Queries) -> list[Token]:
    return [sneak for sneak in scene.sneaks() if scene.recall(MovingCover, sneak.id).moving_cover]


def _note_who_leaves(context: Context, hider: Token, walkers: Container[str]) -> None:
    here, kept = hider.body, context.recall(MovingCover, hider.id)
    if leaving := [giver.body for giver in cover_givers(_as_it_knows(context, hider)) if giver.id in walkers]:
        offsets = {body.id: Spot(body.x - here.x, body.y - here.y, body.z - here.z) for body in leaving}
        if not kept.moving_cover:
            kept = MovingCover(cover_left_in=context.turn_for(hider.id))
        context.remember(replace(kept, moving_cover={**kept.moving_cover, **offsets}), hider.id)
        context.note(_JustLeft).add(hider.id)


def _as_it_knows(scene: Queries, hider: Token) -> Place:
    """A character cannot follow one that it has not found. Its gauge would show that it had."""
    place = scene.fresh_place(hider)
    if not hider.is_player_character:
        return place
    near = {other.id for other in place.beside()}.union(place.recall(MovingCover).moving_cover)
    known = {
        other.id
        for other in map(scene.tokens.__getitem__, near - place.recall(MovingCover).cover_ended_by)
        if not other.sneak or other.is_ally_of(hider) or scene.had_located(hider, other)
    }
    return scene.place_as_known(hider, known)


def _as_if_it_held(context: Context, hider: Token) -> None:
    context.remember(replace(context.recall(MovingCover, hider.id), cover_ended_by=frozenset()), hider.id)


def _drop(context: Context, hider: Token, givers: Container[str]) -> None:
    kept = context.recall(MovingCover, hider.id)
    left = {giver: offset for giver, offset in kept.moving_cover.items() if giver not in givers}
    context.remember(replace(kept, moving_cover=left) if left else MovingCover(), hider.id)


def _after_anyones_move(context: Context, journey: Journey) -> None:
    mover = context.tokens[journey.token]
    for hider in _left_behind(context):
        kept = context.recall(MovingCover, hider.id)
        if offset := kept.moving_cover.get(mover.id):
            stood = replace(mover.body, x=hider.body.x + offset.x, y=hider.body.y + offset.y, z=hider.body.z + offset.z)
            spaces = spaces_between(stood, mover.body, context.scene.settings)
            if context.game.feet(spaces * context.grid_space) > hider.stats.speed:
                _drop(context, hider, {mover.id})
        elif not (context.turn_for(hider.id) or hider.id in context.note(_JustLeft)) and _senses(context, mover, hider):
            context.remember(replace(kept, cover_ended_by=kept.cover_ended_by | {mover.id}), hider.id)


def _senses(scene: Queries, enemy: Token, hider: Token) -> bool:
    return enemy.is_enemy_of(hider) and not enemy.off_stage and perceive(scene.fresh_place(hider).pair(enemy)).reaches


def _follow_turns(context: Context, hider: Token) -> None:
    kept, turn = context.recall(MovingCover, hider.id), context.turn_for(hider.id)
    if kept.cover_due not in (None, turn):
        context.remember(MovingCover(), hider.id)
    elif kept.moving_cover and context.combat and context.combat.current == hider.id and turn != kept.cover_left_in:
        context.remember(replace(kept, cover_due=turn), hider.id)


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
    AFTER_MOVE.runs(_after_anyones_move),
    TOKEN_UPKEEP.runs(_follow_turns),
    ON_HIDE.runs(_carry_into_new_hide),
    AS_ITS_PLAYER_KNOWS.runs(_as_if_it_held),
    IS_STOPPED_BY.changed_by(_lets_the_crowd_pass),
)
