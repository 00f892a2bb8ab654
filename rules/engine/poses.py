"""Turns and wakes tokens. They are judged so at once, so that one undo takes back what they then find, too."""

from collections.abc import Mapping
from dataclasses import replace

from rules.engine.effects import UndoRecord
from rules.engine.state import SceneState
from rules.model.creatures import Condition, is_asleep, is_awake
from rules.model.outcome import SetAsleep, Turn
from rules.model.scene import Token

_SLEEP = frozenset({Condition.SLEEPING, Condition.UNCONSCIOUS})


def turn(state: SceneState, facings: Mapping[str, float]) -> None:
    for token, facing in facings.items():
        was = state.effects.undo.turned.get(token, (state.tokens[token].body.facing,))[0]
        state.effects.undo.turned[token] = was, facing
    _face(state, facings)


def wake(state: SceneState, token: Token) -> None:
    state.effects.undo.woken[token.id] = token.stats.conditions & _SLEEP
    _set_conditions(state, token, token.stats.conditions - _SLEEP)


def take_back(state: SceneState, past: UndoRecord) -> None:
    """One that has turned again since stays as it is."""
    tokens = state.tokens
    for sleeper, sleep in past.woken.items():
        if (token := tokens.get(sleeper)) and is_awake(token):
            _set_conditions(state, token, token.stats.conditions | sleep)
    turned = {token: facings for token, facings in past.turned.items() if token in tokens}
    _face(state, {token: was for token, (was, now) in turned.items() if tokens[token].body.facing == now})


def _face(state: SceneState, facings: Mapping[str, float]) -> None:
    for token, facing in facings.items():
        state.put_token(replace(state.tokens[token], body=replace(state.tokens[token].body, facing=facing)))
    if facings:
        state.effects.requests.append(Turn(facings))


def _set_conditions(state: SceneState, token: Token, conditions: frozenset[str]) -> None:
    token = replace(token, stats=replace(token.stats, conditions=conditions))
    state.put_token(token)
    state.effects.requests.append(SetAsleep(token.id, is_asleep(token)))
