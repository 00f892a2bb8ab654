"""An action's one declaration, and the checks that a command passes before the action runs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cache
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from rules.engine.context import Context
from rules.engine.grammar import Chat
from rules.engine.parts import RuleSet
from rules.model.events import Command, Deed
from rules.model.lines import Word, say
from rules.model.outcome import Answer, Check, Job, Roll
from rules.model.scene import Json, Token


class Refusal(Exception):
    """A command that cannot be carried out. Raise it before changing anything."""

    def __init__(self, code: str, /, **args: Word) -> None:
        super().__init__(code)
        self.line = say(code, **args)


class Arguments(BaseModel):
    """What an action can be told. Any other name is ignored, and null counts as not given."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)


A = TypeVar("A", bound=Arguments, covariant=True)


@dataclass(frozen=True, slots=True)
class Order(Generic[A]):
    """A command whose asker may give it, with its tokens looked up and its arguments read."""

    action: str
    deed: str  # the kind that its rolls come back as
    tokens: Sequence[Token]
    targets: Sequence[Token]
    args: A
    is_gm: bool

    def sneaks(self) -> list[Token]:
        """Those of the tokens that are sneaking, for an action that needs one."""
        sneaks = [token for token in self.tokens if token.sneak]
        if not sneaks:
            raise Refusal("refusal.not-sneaking", names=[token.name for token in self.tokens])
        return sneaks

    def is_secret_for(self, token: Token) -> bool:
        """An NPC's rolls are the GM's alone."""
        return self.is_gm and not token.is_player_character

    def roll(self, token: Token, check: Check, result: int | None, is_secret: bool, /, **deed: Json) -> Roll:
        """Ask for the action's check, unless its `result` is given. The action's `settle` gets it with `deed`."""
        return Roll(
            token.id, check if result is None else None, result, secret=is_secret, deed={"kind": self.deed, **deed}
        )


PlainOrder = Order[Arguments]


@dataclass(frozen=True, slots=True)
class Action(Generic[A]):
    """Something that a user can ask for. Of two with one name in a rule set's list, the later counts."""

    name: str
    run: Callable[[Context, Order[A]], Answer | Job] | None  # None where the module does it, so that it needs no link
    arguments: type[Arguments] = Arguments
    _: KW_ONLY
    chat: Chat | None = None
    gm_only: bool = False
    gm_arguments: Mapping[str, str] = field(default_factory=dict)  # those that a player is refused, with the refusal
    needs_tokens: bool = True
    hides: bool = False  # it starts a sneak
    settle: Callable[[Context, Token, Deed], None] | None = None  # what follows from its roll
    deed: str | None = None  # the kind that its rolls come back as, if not its name

    @property
    def deed_kind(self) -> str:
        return self.deed or self.name


@cache
def actions_of(rules: RuleSet) -> Mapping[str, Action[Any]]:
    return {action.name: action for action in rules.declared(Action)}


def settle_deed(context: Context, token: Token, deed: Deed) -> None:
    """Hand a roll to the action that asked for it."""
    for action in actions_of(context.rules).values():
        if action.settle and action.deed_kind == deed.kind and deed.total is not None:
            action.settle(context, token, deed)


def obey(context: Context, command: Command) -> Answer | Job:
    try:
        action = actions_of(context.rules).get(command.action)
        if action is None or action.run is None:
            rules = say(f"module.ruleSet.{context.rules.name}")
            raise Refusal("refusal.not-in-rules", action=command.action, rules=rules)
        args = _read(action.arguments, command.args)
        if not command.is_gm:
            if action.gm_only:
                raise Refusal("refusal.gm-only")
            if not command.owns.issuperset(command.tokens):
                raise Refusal("refusal.not-yours")
        tokens = [context.tokens[token] for token in dict.fromkeys(command.tokens) if token in context.tokens]
        if action.needs_tokens and not tokens:
            raise Refusal("refusal.no-token")
        for name, refusal in () if command.is_gm else action.gm_arguments.items():
            if getattr(args, name) is not None:
                raise Refusal(refusal)
        targets = [context.tokens[token] for token in command.targets if token in context.tokens]
        return action.run(context, Order(action.name, action.deed_kind, tokens, targets, args, command.is_gm))
    except Refusal as refusal:
        return Answer(ok=False, lines=[refusal.line])


def _read(model: type[Arguments], given: Mapping[str, object]) -> Arguments:
    try:
        return model.model_validate({name: value for name, value in given.items() if value is not None})
    except ValidationError as error:
        raise Refusal("link.bad-argument", field=str((*error.errors()[0]["loc"], "args")[0])[:100]) from None
