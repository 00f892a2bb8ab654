"""The one interface between the engine and a rule set. A rule set keeps no state: all of it is on the `Table`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rules.geometry.parts import View, Wall
from rules.model.events import Args, Deed
from rules.model.lines import Line, Word, say
from rules.model.outcome import Answer, Explanation, Hints, Job, Rows
from rules.model.scene import State, Token

if TYPE_CHECKING:
    from rules.paths import Journey
    from rules.surroundings import Surroundings
    from rules.table import Table


class Refusal(Exception):
    """A command that cannot be carried out. Raise it before changing anything."""

    def __init__(self, code: str, /, **args: Word) -> None:
        super().__init__(code)
        self.line = say(code, **args)


@dataclass(frozen=True, slots=True)
class Order:
    """A command whose asker may give it, with its tokens looked up."""

    action: str
    tokens: Sequence[Token]
    targets: Sequence[Token]
    args: Args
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


@dataclass(frozen=True, slots=True)
class Action:
    run: Callable[["Table", Order], Answer | Job]
    gm_only: bool = False
    needs_tokens: bool = True


class RuleSet(ABC):
    name: str
    rows: Rows = "named"
    distant_allies_matter = True  # whether a verdict can rest on a sneak's ally that is not beside it
    actions: Mapping[str, Action]

    @abstractmethod
    def reach(self, table: "Table", observer: Token) -> float:
        """How far, in feet, the observer may sense what it has no line of sight to."""

    @abstractmethod
    def sense(self, place: "Surroundings", observer: Token, view: View) -> State:
        """The observer's state on a token that is not hiding from it."""

    @abstractmethod
    def judge(self, place: "Surroundings") -> dict[str, State]:
        """The states on a sneaking token at this instant, after any findings. `unnoticed` may be left out."""

    @abstractmethod
    def explain(self, place: "Surroundings", observer: Token) -> Explanation:
        """The GM's view of one pair. Changes nothing."""

    @abstractmethod
    def explain_to_player(self, place: "Surroundings", known: Sequence[Token]) -> list[Line]:
        """A sneak's own situation, worked out from the tokens that it observes and nothing else."""

    @abstractmethod
    def total_needed(self, place: "Surroundings", observer: Token, view: View) -> float:
        """The lowest Stealth total that keeps a sneaking token from being found here. Changes nothing.

        It is `-inf` where the token needs no roll, and `inf` where none would do.
        """

    @abstractmethod
    def on_deed(self, table: "Table", token: Token, deed: Deed) -> None: ...

    def hints(self, table: "Table", token: Token) -> Hints | None:
        return None

    def on_hide(self, table: "Table", token: Token, located_by: Mapping[str, State]) -> None:
        """A new sneak has begun, and is not yet judged. `located_by` has the states from just before."""
        return

    def on_token_change(self, table: "Table", before: Token, after: Token) -> None:
        return

    def on_door(self, table: "Table", door: Wall) -> None:
        """A door was opened or closed."""
        return

    def on_finding(self, table: "Table", observer: Token, target: Token) -> None:
        return

    def before_moves(self, table: "Table", journeys: Sequence["Journey"]) -> None:
        """These tokens are about to move together, and still stand at their origins."""
        return

    def on_step(self, table: "Table", journey: "Journey") -> None:
        """The token has been judged at one more point of its path."""
        return

    def after_move(self, table: "Table", journey: "Journey") -> None:
        return

    def on_settled(self, table: "Table") -> None:
        """Every verdict is current: at each point of a path, and at the end of an event."""
        return

    def upkeep(self, table: "Table") -> None:
        """Once for each event, after the verdicts: whatever follows from the turn having passed."""
        return

    def on_combat_start(self, table: "Table") -> None:
        return
