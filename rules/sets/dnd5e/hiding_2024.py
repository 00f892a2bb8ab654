"""The 2024 Hide: it takes a 15, and three-quarters cover. The total is then the DC to find the hider."""

from rules.common.cover import GOOD, best_cover
from rules.engine.context import Context
from rules.engine.hooks import ON_HIDE, Hide
from rules.engine.pair import Pair
from rules.engine.parts import Rule
from rules.model.lines import say
from rules.sets.dnd5e.contact import Contact
from rules.sets.dnd5e.contest import LEAST_ROLL, SEES_CLEARLY, TIES_GO_TO_OBSERVER

HIDE_DC = 15


def _sees_clearly(pair: Pair, contact: Contact) -> bool:
    """Dim light and half cover are not enough."""
    cover = best_cover(pair)
    return cover is None or cover.value < GOOD


def _tell_of_a_miss(context: Context, hide: Hide) -> None:
    token = hide.token
    if token.sneak and token.sneak.result is not None and token.sneak.result < HIDE_DC:
        if token.is_player_character:
            context.tell_players(token, say("card.missed-dc", names=token.name, dc=HIDE_DC))
        else:
            context.list_for_gm("card.missed-dc", token.name, dc=HIDE_DC)


RULE = Rule(
    SEES_CLEARLY.filled_by(_sees_clearly),
    LEAST_ROLL.changed_by(lambda least, game: HIDE_DC),
    # Meeting a DC succeeds.
    TIES_GO_TO_OBSERVER.changed_by(lambda ruling, game: True),
    ON_HIDE.runs(_tell_of_a_miss),
)
