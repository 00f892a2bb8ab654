"""A second Hide or search in one turn, or outside combat with nothing changed, waits for the GM's click."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any
from zlib import crc32

from pydantic import TypeAdapter, ValidationError

from rules.common.awaiting import AWAITING, Matter
from rules.engine.actions import PlainOrder
from rules.engine.context import Context
from rules.engine.queries import Queries
from rules.model.lines import Line, say
from rules.model.memory import Lifetime, Record, Spot
from rules.model.outcome import Answer, Button
from rules.model.scene import Json, State, Token

_ARGUMENTS = TypeAdapter(dict[str, Any])


@dataclass(frozen=True)
class Tries(Record, lifetime=Lifetime.TOKEN, bookkeeping=True):
    """The `circumstances` of each."""

    last_hide: str | None = None
    last_search: str | None = None
    asked_gm: Mapping[str, str] = field(default_factory=dict)  # by action: a second try that waits
    asked_with: Mapping[str, str] = field(default_factory=dict)  # its arguments, as JSON


def circumstances(scene: Queries, token: Token) -> str:
    """Differs whenever a new try is due. Nothing that the token cannot see goes in, so a refusal gives nothing away."""
    if turn := scene.turn_for(token.id):
        return turn
    looked_at = () if token.is_player_character and token.is_vision_off else scene.on_stage()
    enemies = [other.id for other in looked_at if other.is_enemy_of(token) and not other.sneak]
    facts = (
        [round(length) for length in Spot.of(token.body)[:3]],
        int(scene.place(token).light),
        sorted(
            (other.id, round(other.body.x), round(other.body.y))
            for other, state in scene.open_states_to(token, enemies)
            if state is State.OBSERVED and not token.off_stage
        ),
        sorted(
            (door, scene.scene.walls[door].wall.is_open)
            for door in scene.space.doors_near(token.body, scene.grid_space)
        ),
    )
    return f"{crc32(repr(facts).encode()):08x}"


def note_hide(context: Context, token: Token) -> None:
    context.remember(replace(context.recall(Tries, token.id), last_hide=circumstances(context, token)), token.id)


def note_search(context: Context, token: Token) -> None:
    context.remember(replace(context.recall(Tries, token.id), last_search=circumstances(context, token)), token.id)


def hold_for_gm(
    context: Context, order: PlainOrder, token: Token, last_try: str | None, answer: Answer, args: Mapping[str, Json]
) -> bool:
    """If this is a player's second try, put it to the GM, once. The GM's button repeats the order with `args`."""
    tries = context.recall(Tries, token.id)
    if order.is_gm:
        context.remember(replace(tries, asked_gm={}, asked_with={}), token.id)
    if order.is_gm or last_try is None or circumstances(context, token) != last_try:
        return False
    action = say(f"action.{order.action}")
    if tries.asked_gm.get(order.action) != last_try:
        asked_gm = {**tries.asked_gm, order.action: last_try}
        asked_with = {**tries.asked_with, order.action: json.dumps(args)}
        context.remember(replace(tries, asked_gm=asked_gm, asked_with=asked_with), token.id)
        context.tell_gm(*_request(token, order.action, args))
    answer.lines.append(say("answer.second-try", name=token.name, action=action))
    return True


def _request(token: Token, action: str, args: Mapping[str, Json]) -> tuple[Line, Button]:
    line = say("card.second-try", name=token.name, action=say(f"action.{action}"))
    return line, Button(say("button.allow", name=token.name), action, (token.id,), args)


def _awaiting(matters: list[Matter], scene: Queries) -> list[Matter]:
    for token_id in scene.holders(Tries):
        token, tries = scene.tokens[token_id], scene.recall(Tries, token_id)
        for action, asked_in in tries.asked_gm.items():
            if asked_in == circumstances(scene, token) and (args := _stored(tries.asked_with.get(action))) is not None:
                line, button = _request(token, action, args)
                matters.append(Matter(f"{action}:{token_id}:{asked_in}", [line], [button]))
    return matters


def _stored(args: str | None) -> Mapping[str, Json] | None:
    """Anyone can edit the flags."""
    try:
        return _ARGUMENTS.validate_json(args or "")
    except ValidationError:
        return None


RULE = AWAITING.changed_by(_awaiting)
