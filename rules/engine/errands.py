"""Walks that the rules have asked for. Each leg is asked for once the one before it has been walked and judged."""

from collections.abc import Sequence

from rules.engine.effects import Errand, Leg
from rules.engine.state import SceneState
from rules.geometry.parts import Wall
from rules.model.creatures import is_awake
from rules.model.lines import say
from rules.model.outcome import Walk


def begin(state: SceneState, token: str, legs: Sequence[Leg]) -> None:
    """It takes the place of any walk that the token has not finished."""
    body, order = state.tokens[token].body, state.effects.undo
    state.note_departure(body, body)
    order.acted.append(token)
    state.errands[token] = Errand(order, list(legs))
    _ask_for_leg(state, token)


def claim_door(state: SceneState, door: Wall) -> bool:
    """Whether a door that has just opened was opened for an errand, of which this event is then a part."""
    errand = next((each for each in state.errands.values() if door.id in each.legs[0].doors), None)
    if errand is None or not door.is_open:
        return False
    errand.order.opened.append(door.id)
    _join(state, errand)
    return True


def claim_move(state: SceneState, token: str, *, was_asked_for: bool) -> bool:
    """Whether a move is the token's errand, of which this event is then a part. Any other move ends the errand."""
    errand = state.errands.get(token)
    if errand and was_asked_for:
        _join(state, errand)
        return True
    state.errands.pop(token, None)
    return False


def go_on(state: SceneState, token: str) -> None:
    """Call it when a part of the token's errand has been judged."""
    errand, walker = state.errands.get(token), state.tokens[token]
    if errand is None or not errand.legs[0].path[-1].is_place_of(walker.body):
        return  # it was cut short, or Foundry has paused it at a checkpoint
    del errand.legs[0]
    if not errand.legs or not is_awake(walker):
        del state.errands[token]
        return
    doors = (marked.wall for door in errand.legs[0].doors if (marked := state.scene.walls.get(door)))
    if any(not door.is_open and not door.can_be_opened for door in doors):
        del state.errands[token]
        state.effects.card(None).add([say("walk.stopped.locked", name=walker.name)], ())
    else:
        _ask_for_leg(state, token)


def _ask_for_leg(state: SceneState, token: str) -> None:
    body, (doors, path) = state.tokens[token].body, state.errands[token].legs[0]
    state.effects.requests.append(Walk(body, tuple(spot.holding(body) for spot in path), doors))


def _join(state: SceneState, errand: Errand) -> None:
    event = state.effects.undo
    if event.order is None:
        event.order = errand.order
        errand.order.sequels.append(event)
