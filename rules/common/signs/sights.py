"""Signs that are seen: an ally who fell during play, and an enemy in plain view while another of its side sneaks."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import hypot

from rules.common.signs.fights import fight_of
from rules.common.signs.reactions import NAMED_ON
from rules.common.signs.sign import Sign, is_just_noticed, may_notice, signs_count, tell_of
from rules.engine.cards import tally
from rules.engine.context import Context
from rules.engine.hooks import AFTER_JUDGING, ON_SETTLED, ON_START, ON_TOKEN_CHANGE
from rules.engine.pair import SENSE
from rules.engine.parts import Rule
from rules.engine.queries import Queries
from rules.model.creatures import can_notice
from rules.model.lines import say
from rules.model.memory import Lifetime, Record, Spot, token_ids
from rules.model.scene import Side, State, Token

_ENEMY_OF = {Side.FRIENDLY: Side.HOSTILE, Side.HOSTILE: Side.FRIENDLY}


@dataclass(frozen=True)
class Sighted(Record, lifetime=Lifetime.TOKEN, bookkeeping=True):
    """Kept on the body, or on the enemy."""

    has_fallen: bool = False
    sign: str | None = None  # the key of its card
    noticed_by: frozenset[str] = token_ids()


class _Cast:
    """Who may be a sign, and to whom. No mere move changes that."""

    def __init__(self, scene: Queries) -> None:
        self._scene = scene
        holders = (scene.tokens[token] for token in scene.holders(Sighted))
        fallen = [token for token in holders if scene.recall(Sighted, token.id).has_fallen]
        # By each one's id, the side that it is a sign to.
        self.subjects = {body.id: body.side for body in fallen if not body.off_stage and body.side in _ENEMY_OF}
        sneaking = set() if scene.combat else {sneak.side for sneak in scene.sneaks() if can_notice(sneak)}
        for side in sorted(sneaking & _ENEMY_OF.keys()):
            in_the_open = (token for token in scene.tokens.values() if token.side is side and not token.sneak)
            self.subjects |= {it.id: _ENEMY_OF[side] for it in in_the_open if can_notice(it) and not it.off_stage}

    @cached_property
    def watchers(self) -> dict[Side, set[str]]:
        npcs = [token for token in self._scene.tokens.values() if not token.is_player_character and not token.off_stage]
        return {side: {token.id for token in npcs if token.side is side} for side in set(self.subjects.values())}


@dataclass(slots=True)
class _Due:
    """What has changed in this event since everyone last looked."""

    moved: frozenset[str] | None = frozenset()  # None if anything may have
    cast: _Cast | None = None
    is_loading: bool = False


def _is_fallen(token: Token) -> bool:
    return not can_notice(token) and not token.stats.is_object


def _note_fall(context: Context, before: Token, after: Token) -> None:
    """One that the GM lays out while it is off stage is scenery."""
    if _is_fallen(before) != _is_fallen(after):
        has_fallen = _is_fallen(after) and not after.off_stage and signs_count(context)
        context.remember(Sighted(has_fallen), after.id)


def _note_start(context: Context) -> None:
    context.note(_Due).is_loading = True


def _forget_the_risen(context: Context) -> None:
    """A stored memory can be older than its token, as after an outage or a deletion that is undone."""
    for token in context.holders(Sighted):
        if context.recall(Sighted, token).has_fallen and not _is_fallen(context.tokens[token]):
            context.remember(Sighted(), token)


def _note_changes(context: Context, moved: Collection[str] | None) -> None:
    due = context.note(_Due)
    if moved is None:
        due.moved = due.cast = None
    elif due.moved is not None:
        due.moved = due.moved.union(moved)


def _look_about(context: Context) -> None:
    due = context.note(_Due)
    moved, due.moved = due.moved, frozenset()
    if moved is None:
        _forget_the_risen(context)
    if moved == frozenset() or not signs_count(context):
        return
    cast = due.cast = due.cast or _Cast(context)
    if moved is None:
        for holder in context.holders(Sighted):
            if holder not in cast.subjects and not context.recall(Sighted, holder).has_fallen:
                context.remember(Sighted(), holder)
    for subject, watchers in _in_doubt(context, cast, moved):
        token = context.tokens[subject]
        if unaware := sorted(watchers - context.recall(Sighted, subject).noticed_by - {subject}):
            states = context.fresh_place(token).results_in_contact(context.rules[SENSE], unaware)
            seers = [context.tokens[each] for each, state in sorted(states.items()) if state is State.OBSERVED]
            if seers := [*filter(may_notice, seers)]:
                _notice(context, token, seers, is_old=due.is_loading or context.has_combat_just_ended)


def _in_doubt(scene: Queries, cast: _Cast, moved: frozenset[str] | None) -> list[tuple[str, set[str]]]:
    """Each subject with the watchers whose view of it may have changed."""
    if not cast.subjects:
        return []
    movers = [scene.tokens[token] for token in moved or () if token in scene.tokens]
    lights = [token for token in movers if token.body.glow]
    near_movers = {
        subject.id
        for mover in movers
        if (its := [subject for subject, side in cast.subjects.items() if mover.id in cast.watchers[side]])
        for subject in scene.in_contact(mover, its)
    }
    doubts = []
    for subject, side in sorted(cast.subjects.items()):
        if moved is None or subject in moved or any(_may_light(each, scene.tokens[subject]) for each in lights):
            doubts.append((subject, cast.watchers[side]))
        elif subject in near_movers:
            doubts.append((subject, cast.watchers[side] & moved))
    return doubts


def _may_light(bearer: Token, subject: Token) -> bool:
    one, other = bearer.body, subject.body
    reach = max(one.glow.bright, one.glow.dim) if one.glow else 0
    return hypot(one.x - other.x, one.y - other.y) <= reach + one.width + one.height + other.width + other.height


def _notice(context: Context, subject: Token, seers: Sequence[Token], *, is_old: bool) -> None:
    """An enemy is no news as a scene is loaded or a combat ends, nor to those who have noticed a fight."""
    before = context.recall(Sighted, subject.id)
    record = replace(before, noticed_by=before.noticed_by.union(token.id for token in seers))
    if not record.has_fallen and (is_old or all(fight_of(context, token.id) for token in seers)):
        context.remember(record, subject.id)
        return
    own = f"body:{subject.id}" if record.has_fallen else f"enemy:{subject.id}"
    key = record.sign or _card_to_join(context, record, seers) or own
    named_before, is_new = _named_on(set(), context, key), not _subjects_on(context, key)
    context.remember(replace(record, sign=key), subject.id)
    named = [context.tokens[token] for token in sorted(_named_on(set(), context, key))]
    subjects = [context.tokens[token] for token in sorted(_subjects_on(context, key))]
    what = say("sign.body" if record.has_fallen else "sign.intruder", names=tally(subjects))
    # In a combat, only the first body is news to those who know of the fight, or have seen one.
    unaware = [token for token in seers if token.id not in named_before and not fight_of(context, token.id)]
    startled = unaware if context.combat and not is_new else seers
    sign = Sign(key, Spot.of(subject.body), [what, say("sign.seen-by", names=tally(named))], named)
    tell_of(context, sign, startled, is_new=is_new)


def _card_to_join(context: Context, record: Sighted, seers: Sequence[Token]) -> str | None:
    """Enemies that one NPC sees are a group. So are bodies that it comes upon at once, or sees fall in one fight."""
    ids = {token.id for token in seers}
    is_ongoing = not record.has_fallen or context.combat or any(fight_of(context, token) for token in ids)
    for other in (context.recall(Sighted, token) for token in sorted(context.holders(Sighted))):
        is_akin = other.has_fallen == record.has_fallen and not ids.isdisjoint(other.noticed_by)
        if other.sign and is_akin and (is_ongoing or is_just_noticed(context, other.sign)):
            return other.sign
    return None


def _subjects_on(scene: Queries, key: str) -> list[str]:
    return [token for token in scene.holders(Sighted) if scene.recall(Sighted, token).sign == key]


def _named_on(named: set[str], scene: Queries, key: str) -> set[str]:
    return named.union(*(scene.recall(Sighted, token).noticed_by for token in _subjects_on(scene, key)))


RULE = Rule(
    ON_START.runs(_note_start),
    ON_TOKEN_CHANGE.runs(_note_fall),
    AFTER_JUDGING.runs(_note_changes),
    ON_SETTLED.runs(_look_about),
    NAMED_ON.changed_by(_named_on),
)
