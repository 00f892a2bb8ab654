"""The clues of a scene, each with what it is attached to."""

from dataclasses import replace
from typing import NamedTuple

from rules.common.clues.records import SpentClues
from rules.engine.actions import Arguments, Refusal
from rules.engine.queries import Queries
from rules.geometry.parts import Door, Wall
from rules.model.bounds import Phrase
from rules.model.creatures import stealth_dc
from rules.model.lines import Line, say
from rules.model.outcome import MarkKind
from rules.model.scene import Clue, Clued, Token, Zone


class Placed(NamedTuple):
    key: str
    clue: Clue
    thing: Token | Zone | Wall

    @property
    def dc(self) -> int:
        return self.clue.dc or 0

    @property
    def creature(self) -> Token | None:
        """The token, unless it is a trap. That is looked for as a place is, even while it is hidden."""
        return self.thing if isinstance(self.thing, Token) and not self.clue.is_trap else None

    @property
    def is_secret_door(self) -> bool:
        return isinstance(self.thing, Wall) and self.thing.door is Door.SECRET

    @property
    def kind(self) -> MarkKind:
        return "trap" if self.clue.is_trap else "door" if self.is_secret_door else "clue"

    @property
    def name(self) -> str | Line:
        """For the GM alone."""
        if not isinstance(self.thing, Wall):
            return self.thing.name or say("word.place")
        return say("word.secret-door" if self.is_secret_door else "clues.door" if self.thing.door else "word.wall")

    @property
    def label(self) -> Line:
        """For the GM, with what tells one nameless tile from another."""
        name = say("clues.trapped", name=self.name) if self.clue.is_trap else self.name
        return say("clues.label" if self.clue.dc is None else "clues.label-dc", name=name, dc=self.dc)


class WhichClue(Arguments):
    clue: Phrase = ""


def key_of(clued: Clued) -> str:
    return f"{clued.kind}:{clued.id}"


def all_clues(scene: Queries) -> list[Placed]:
    return [_placed(scene, each) for each in sorted(scene.clued)]


def hidden_clues(scene: Queries) -> list[Placed]:
    """Without the doors that everyone has been shown."""
    bared = scene.recall(SpentClues).doors_bared
    return [each for each in all_clues(scene) if each.key not in bared or each.kind != "clue"]


def clue_named(scene: Queries, key: str) -> Placed:
    """For an action, which is refused if there is none."""
    if not key:
        raise Refusal("clues.refusal.which")
    for each in scene.clued:
        if key_of(each) == key:
            return _placed(scene, each)
    raise Refusal("refusal.clue-gone")


def _placed(scene: Queries, clued: Clued) -> Placed:
    thing: Token | Zone | Wall
    if clued.kind == "token":
        thing = scene.tokens[clued.id]
        clue = _as_hazard(thing) if thing.stats.is_hazard else thing.clue
    elif clued.kind == "zone":
        thing = scene.scene.zones[clued.id]
        clue = thing.clue
    else:
        marked = scene.scene.walls[clued.id]
        thing, clue = marked.wall, marked.clue
    assert clue is not None
    return Placed(key_of(clued), clue, thing)


def _as_hazard(token: Token) -> Clue:
    """Its sheet gives whatever the GM's own clue leaves out."""
    own = token.clue or Clue("", "")
    dc = (stealth_dc(token) or None) if own.dc is None else own.dc
    return replace(own, dc=dc, is_trap=True, rank=token.stats.rank_to_find if own.rank is None else own.rank)
