"""The GM marks an NPC as busy with something that takes its attention. Each rule set says what that costs it."""

from rules.engine.actions import Action
from rules.engine.grammar import SWITCH, Chat
from rules.engine.parts import Rule
from rules.model.scene import Token


def is_busy(token: Token) -> bool:
    return token.busy and not token.is_player_character


RULE = Rule(Action("busy", None, chat=Chat(SWITCH, usage="[on|off]"), gm_only=True))
