"""The GM pins a sneak to a state, for some observers. The module sets pins by itself; this serves the dashboard."""

from dataclasses import replace

from rules.engine.actions import Action, Arguments, Order
from rules.engine.context import Context
from rules.engine.grammar import Chat, Choice
from rules.model.outcome import Answer
from rules.model.scene import State

_WORDS = (*(state.value for state in reversed(State)), "off")


class _Pin(Arguments):
    state: State | None = None  # with none, the pins are lifted


def _pin(context: Context, order: Order[_Pin]) -> Answer:
    observers, pinned = [observer.id for observer in order.targets], order.args.state
    for token in order.tokens:
        pins = {observer: state for observer, state in token.pins.items() if observer not in observers}
        context.edit(replace(token, pins=pins | (dict.fromkeys(observers, pinned) if pinned else {})))
    return Answer()


RULE = Action(
    "pin",
    _pin,
    _Pin,
    chat=Chat(Choice({word: {"state": word} for word in _WORDS}), usage="|".join(_WORDS)),
    gm_only=True,
)
