"""What the rules give back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from rules.geometry.parts import Body, Brightness
from rules.model.jobs import Work
from rules.model.lines import Line, Word
from rules.model.memory import Memory, SceneMemory, Spot
from rules.model.scene import Json, Mode, Sneak, State, Token

Rows = Literal["named", "anonymous"]  # the combat tracker's row for one whose place or face is unknown


class Check(StrEnum):
    """What the module can be asked to roll."""

    STEALTH = "stealth"
    PERCEPTION = "perception"
    INITIATIVE = "initiative"
    FLAT = "flat"
    PERSUASION = "persuasion"
    DECEPTION = "deception"
    ANIMAL_HANDLING = "animal-handling"


@dataclass(frozen=True, slots=True)
class Button:
    label: Line
    action: str
    tokens: tuple[str, ...] = ()
    args: Mapping[str, Json] = field(default_factory=dict)


@dataclass(slots=True)
class Card:
    token: str | None = None  # whose players get it; the GM's if None
    lines: list[Line] = field(default_factory=list)
    buttons: list[Button] = field(default_factory=list)
    table: Sequence[Sequence[Word]] | None = None


@dataclass(frozen=True, slots=True)
class SignCard:
    """A card for the GM that later events may bring up to date."""

    key: str
    lines: Sequence[Line]
    buttons: Sequence[Button]
    is_new: bool
    is_news: bool  # the GM should see it, even if the card has scrolled away


@dataclass(frozen=True, slots=True)
class Roll:
    """Asks for a check, whose total comes back in a new `sneak` or in a `deed`. With no check, `total` stands.

    An `initiative` check comes back as the token's `initiative`.
    """

    token: str
    check: Check | None
    total: int | None = None
    mode: Mode | None = None
    at_most: int | None = None
    secret: bool = False
    sneak: Sneak | None = None
    deed: Mapping[str, Json] | None = None
    at_least: int | None = None
    bonus: int = 0  # which the sheet lacks


@dataclass(frozen=True, slots=True)
class Move:
    to: Body


@dataclass(frozen=True, slots=True)
class Walk:
    """Opens some doors, and then makes an ordinary move, which comes back to be judged along its path."""

    origin: Body
    path: tuple[Body, ...]
    doors: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class ShutDoor:
    wall: str


@dataclass(frozen=True, slots=True)
class RevealDoor:
    wall: str


@dataclass(frozen=True, slots=True)
class SetStatus:
    token: str
    status: str


@dataclass(frozen=True, slots=True)
class Turn:
    facings: Mapping[str, float]  # by token


@dataclass(frozen=True, slots=True)
class SetAsleep:
    token: str
    is_asleep: bool


@dataclass(frozen=True, slots=True)
class Tracker:
    """Changes the combat tracker. `roll` and `start` add the tokens that it lacks."""

    step: Literal["roll", "set", "start", "leave"]
    initiatives: Mapping[str, int | None]  # by token


Request = Card | SignCard | Roll | Move | Walk | Turn | ShutDoor | RevealDoor | SetStatus | SetAsleep | Tracker


@dataclass(frozen=True, slots=True)
class Verdict:
    """Everyone's state on one sneaking token. Allies and `unnoticed` are left out."""

    sneak: str
    at: Body
    states: Mapping[str, State]
    found_at: Mapping[str, Spot]
    last_known: Mapping[str, Spot]
    rows: Rows
    unseen_by: Sequence[str]  # those with a state who have never seen it


@dataclass(frozen=True, slots=True)
class Tags:
    """What to add to an attack, by the other party's id."""

    default: Sequence[str]
    by: Mapping[str, Sequence[str]]


@dataclass(frozen=True, slots=True)
class PerceptionHint:
    minimum_die: int | None = None
    minimum_total: int | None = None
    mode: Mode | None = None


@dataclass(frozen=True, slots=True)
class Hints:
    """What a roll must know before it is made."""

    sneak: str | None = None
    attacking: Tags | None = None
    attacked: Tags | None = None
    perception: PerceptionHint | None = None
    always: Mapping[str, Sequence[str]] = field(default_factory=dict)  # tags for every `attack` or `perception` roll


MarkKind = Literal["trap", "door", "clue"]


@dataclass(frozen=True, slots=True)
class Mark:
    """A finding that one character's map shows."""

    kind: MarkKind
    at: Spot


@dataclass(frozen=True, slots=True)
class Standing:
    """All that should now be stored on one token."""

    verdict: Verdict | None
    hints: Hints | None
    memory: Memory
    marks: Sequence[Mark] = ()


@dataclass(slots=True)
class Answer:
    """The reply to a command, for the asker alone."""

    ok: bool = True
    lines: list[Line] = field(default_factory=list)
    buttons: list[Button] = field(default_factory=list)
    table: Sequence[Sequence[Word]] | None = None
    rolls: list[Roll] = field(default_factory=list)
    choices: Mapping[str, str | Line] | None = None
    data: Mapping[str, Json] | None = None


# An answer that takes long to work out. It yields whenever other events may be let in, and changes nothing.
Job = Work[Answer]


@dataclass(slots=True)
class Outcome:
    standings: dict[str, Standing] = field(default_factory=dict)  # of the tokens that the event may have touched
    edits: list[tuple[Token, Token]] = field(default_factory=list)  # what a rule changed on a token: before, after
    ambient: Brightness | None = None  # set on the scene at the GM's word
    terrain: frozenset[str] | None = None  # the same
    requests: list[Request] = field(default_factory=list)
    findings: list[tuple[Token, Token, Line | None]] = field(default_factory=list)  # observer, target, and how
    answer: Answer | Job | None = None
    scene_memory: SceneMemory = field(default_factory=SceneMemory)


@dataclass(frozen=True, slots=True)
class Explanation:
    """Why one observer stands as it does to one target."""

    sight: Literal["clear", "partial", "none"]
    light: Brightness
    state: State
    stealth: int | None
    perception: int | None
    reasons: Sequence[Line]

    @staticmethod
    def sight_of(lines: int) -> Literal["clear", "partial", "none"]:
        return "clear" if lines == 9 else "partial" if lines else "none"
