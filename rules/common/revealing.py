"""Showing a token again. The module does it by itself. When a sneak dies, whether its body is seen is the GM's call."""

from rules.common.awaiting import AWAITING, Matter
from rules.engine.actions import Action
from rules.engine.browser import InBrowser
from rules.engine.cards import names
from rules.engine.context import Context
from rules.engine.grammar import Chat
from rules.engine.hooks import ON_TOKEN_CHANGE
from rules.engine.parts import Rule
from rules.engine.queries import Queries
from rules.model.creatures import Condition, is_dead
from rules.model.lines import say
from rules.model.outcome import Button
from rules.model.scene import Token


class _Dead(list[Token]):
    """All who die in one event share a button."""


def _note_death(context: Context, before: Token, after: Token) -> None:
    if after.sneak and is_dead(after) and not is_dead(before):
        dead = context.note(_Dead)
        dead.append(after)
        context.list_for_gm("card.died", after.name)
        context.offer_gm(_reveal_button(dead), one_per_card=True)


def _reveal_button(dead: list[Token]) -> Button:
    return Button(say("button.reveal", names=names(dead)), "reveal", tuple(token.id for token in dead))


def _awaiting(matters: list[Matter], scene: Queries) -> list[Matter]:
    if dead := [token for token in scene.sneaks() if is_dead(token)]:
        button = _reveal_button(dead)
        matters.append(Matter(f"dead:{','.join(button.tokens)}", [say("card.died", names=names(dead))], [button]))
    return matters


RULE = Rule(
    Action("reveal", None, chat=Chat()),
    ON_TOKEN_CHANGE.runs(_note_death),
    AWAITING.changed_by(_awaiting),
    InBrowser(deeds_count_with=["sneak"], unseen_attack_conditions=[Condition.INVISIBLE]),
)
