"""How an action is typed in the chat, after `/stealth`. The module reads the slots from left to right."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.model.scene import Json

Meanings = Mapping[str, Mapping[str, Json]]  # the arguments that each word stands for


@dataclass(frozen=True, slots=True)
class Words:
    """Any of these, in any order, or none."""

    meanings: Meanings


@dataclass(frozen=True, slots=True)
class Choice:
    """Exactly one of these."""

    meanings: Meanings


@dataclass(frozen=True, slots=True)
class Number:
    """A whole number, or none."""

    arg: str
    min: int
    max: int
    after: str | None = None  # the word that leads it in, where a bare number would mean something else


@dataclass(frozen=True, slots=True)
class Text:
    """The rest of the line, as typed. The word `off` stands for an empty text."""

    arg: str
    off: str = "off"


ROLLED = Number("result", 0, 99, after="rolled")  # with real dice
SWITCH = Words({"on": {"on": True}, "off": {"on": False}})


class Chat:
    def __init__(
        self,
        *slots: Words | Choice | Number | Text,
        usage: str = "",
        gm_usage: str | None = None,
        name: str | None = None,
        help: str | None = None,
    ) -> None:
        """`name` is the command's, if not the action's. `help` is a phrase's code, if not `module.help.<name>`."""
        self.slots, self.usage, self.gm_usage = slots, usage, usage if gm_usage is None else gm_usage
        self.name, self.help = name, help
