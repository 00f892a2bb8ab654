"""Whom an attack is aimed at, and who may be told of it."""

from rules.engine.cards import as_known
from rules.engine.context import Context
from rules.engine.queries import Queries
from rules.model.events import Deed
from rules.model.lines import Word, say
from rules.model.outcome import Button
from rules.model.scene import Token


def targets_of(scene: Queries, attacker: Token, deed: Deed) -> list[Token]:
    targets = (scene.tokens[each] for each in deed.targets if each in scene.tokens and each != attacker.id)
    return [target for target in targets if not (attacker.off_stage or target.off_stage)]


def tell_of_attack(context: Context, attacker: Token, target: Token, code: str, *buttons: Button, **args: Word) -> None:
    """The attacker has only guessed at the square of an undetected target, so all about that one is the GM's."""
    state = context.state_of(attacker, target)
    if attacker.shows_its_player and state.is_located:
        line = say(code, name=attacker.name, target=as_known(target, state), **args)
        context.tell_players(attacker, line, *buttons)
    else:
        context.tell_gm(say(code, name=attacker.name, target=target.name, **args), *buttons)
