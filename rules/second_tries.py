"""A second Hide or search in one turn, or outside combat with nothing changed, waits for the GM's click."""

from collections.abc import Mapping
from zlib import crc32

from rules.model.lines import say
from rules.model.memory import Spot
from rules.model.outcome import Answer, Button
from rules.model.scene import Json, State, Token
from rules.ruleset import Order
from rules.surroundings import Surroundings
from rules.table import Table
from rules.watch import state_of


def circumstances(table: Table, token: Token) -> str:
    """Differs whenever a new try is due. Nothing that the token cannot see goes in, so a refusal gives nothing away."""
    if turn := table.turn_for(token.id):
        return turn
    enemies = [other.id for other in table.on_stage() if other.is_enemy_of(token) and not other.sneak]
    in_sight = [table.tokens[view.target] for view in table.space.views_from(token.body, 0, enemies)]
    facts = (
        [round(length) for length in Spot.of(token.body)[:3]],
        int(Surroundings(table, token).light),
        sorted(
            (other.id, round(other.body.x), round(other.body.y))
            for other in in_sight
            if state_of(table, token, other) is State.OBSERVED
        ),
        sorted(
            (door, table.scene.walls[door].wall.is_open)
            for door in table.space.doors_near(token.body, table.grid_space)
        ),
    )
    return f"{crc32(repr(facts).encode()):08x}"


def hold_for_gm(
    table: Table, order: Order, token: Token, last_try: str | None, answer: Answer, args: Mapping[str, Json]
) -> bool:
    """If this is a player's second try, put it to the GM, once. The GM's button repeats the order with `args`."""
    asked = table.memory(token.id).asked_gm
    if order.is_gm:
        asked.clear()
    if order.is_gm or last_try is None or circumstances(table, token) != last_try:
        return False
    action = say(f"action.{order.action}")
    if asked.get(order.action) != last_try:
        asked[order.action] = last_try
        table.journal.tell_gm(
            say("card.second-try", name=token.name, action=action),
            Button(say("button.allow", name=token.name), order.action, (token.id,), args),
        )
    answer.lines.append(say("answer.second-try", name=token.name, action=action))
    return True
