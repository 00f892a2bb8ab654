"""Unseen attackers have advantage, unseen targets give disadvantage, and an attack or a spoken spell ends hiding."""

from collections.abc import Sequence

from rules.engine.context import Context
from rules.engine.hooks import HINTS, ON_DEED
from rules.engine.parts import Rule
from rules.engine.queries import Queries
from rules.model.creatures import is_invisible
from rules.model.events import Act, Deed
from rules.model.lines import say
from rules.model.outcome import Hints, Tags
from rules.model.scene import State, Token


def _hints(hints: Hints | None, scene: Queries, token: Token) -> Hints | None:
    if token.sneak is None:
        return hints
    states = scene.last_states(token.id) or {}
    plain: dict[str, Sequence[str]] = {observer: () for observer, state in states.items() if state is State.OBSERVED}
    return Hints(token.sneak.id, attacking=Tags(["advantage"], plain), attacked=Tags(["disadvantage"], plain))


def _give_away(context: Context, token: Token, deed: Deed) -> None:
    """A deed from before the latest Hide, as after an outage, does nothing."""
    is_loud = deed.kind == Act.ATTACK or (deed.kind == Act.SPELL and deed.verbal)
    if not is_loud or token.sneak is None or deed.sneak != token.sneak.id:
        return
    if not is_invisible(token):
        context.stop_sneaking(token)
        return
    for observer in () if token.off_stage else context.open_states(token):
        if observer not in token.pins:
            in_passing = context.tokens[observer].is_bystander
            context.find(observer, token.id, say("how.gave-itself-away"), in_passing=in_passing)


RULE = Rule(HINTS.changed_by(_hints), ON_DEED.runs(_give_away))
