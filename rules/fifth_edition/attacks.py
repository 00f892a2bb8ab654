"""What hiding does to attacks, and attacks to hiding."""

from collections.abc import Iterable, Sequence

from rules.creatures import is_invisible
from rules.model.events import Deed
from rules.model.lines import say
from rules.model.outcome import Hints, Tags
from rules.model.scene import State, Token
from rules.sneaking import stop_sneaking
from rules.table import Table
from rules.watch import find


def hints(table: Table, token: Token) -> Hints | None:
    if token.sneak is None:
        return None
    states = table.sightings[token.id].states
    plain: dict[str, Sequence[str]] = {observer: () for observer, state in states.items() if state is State.OBSERVED}
    return Hints(token.sneak.id, attacking=Tags(["advantage"], plain), attacked=Tags(["disadvantage"], plain))


def give_away(table: Table, token: Token, deed: Deed, sensed_by: Iterable[str]) -> None:
    """After an attack or a spoken spell. One from before the latest Hide, as after an outage, does nothing."""
    if token.sneak is None or deed.sneak != token.sneak.id:
        return
    if not is_invisible(token):
        stop_sneaking(table, token)
        return
    for observer in () if token.off_stage else sensed_by:
        if observer not in token.pins:
            in_passing = table.tokens[observer].is_bystander
            find(table, observer, token.id, say("how.gave-itself-away"), in_passing=in_passing)
    table.stale.add(token.id)
