"""Our own flags. People edit them by hand, so every field is optional and is read through `salvage`."""

import re
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from bridge.reading.fields import FromForm, Model, dig, text
from rules.model.scene import Alertness, Clue, State

MODULE_ID = "stealth-bridge"


@lru_cache(maxsize=1024)
def kebab(name: str) -> str:
    """`devilsSight` and "Devil's Sight" both become `devils-sight`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub("['’]", "", name))
    return "-".join(re.findall(r"[^\W_]+", spaced.lower()))


def _identifier(name: str) -> str:
    """A colon sets off a feat's choice, as in `terrain-stalker:snow`."""
    return ":".join(map(kebab, name.split(":")))


def _word(value: object) -> object:
    return (value.strip().lower() or None) if isinstance(value, str) else value


def _switch(value: object) -> object:
    return None if value == "" else value


def _cover(value: object) -> object:
    if isinstance(value, str) and value.strip() in ("0", "8", "12", "16"):
        value = int(value)
    return None if value in ("", 0) else value


def _record(value: object) -> object:
    """`true` stands for a record with nothing in it, and `false` for none."""
    return {} if value is True else None if value is False else value


def _text(value: object) -> object:
    return text(value) if value is None or type(value) in (str, int) else value


AnyCase = BeforeValidator(_word)
Name = Annotated[str, Field(max_length=200)]
Identifier = Annotated[Name, AfterValidator(_identifier)]
Whole = Annotated[int, Field(ge=-1000, le=1000)]
Number = Annotated[Whole | None, FromForm]
Switch = Annotated[bool | None, BeforeValidator(_switch)]
Rank = Annotated[Annotated[int, Field(ge=0, le=4)] | None, FromForm]
_Identifiers = Annotated[list[Identifier] | None, BeforeValidator(_switch)]
_Cover = Annotated[Literal[8, 12, 16] | None, BeforeValidator(_cover)]
_Text = Annotated[str, BeforeValidator(_text)]
_Record = BeforeValidator(_record)


def our_flags(document: object) -> object:
    """Whatever a document holds under our id, unread."""
    return dig(document, "flags", MODULE_ID)


class _Clue(Model):
    focus: _Text = ""
    text: _Text = ""
    dc: Number = None
    trap: Switch = None
    rank: Rank = None


class _Sneak(Model):
    id: _Text = ""
    result: Number = None
    holding_breath: Switch = None
    cover: _Cover = None
    left_out: frozenset[str] | None = None
    still: Switch = None
    blind: Switch = None


class _Initiative(Model):
    statistic: Annotated[str, AnyCase]
    total: Annotated[Whole, FromForm]
    die: Number = None
    circumstance: Number = None


class _Features(Model):
    give: _Identifiers = None
    take: _Identifiers = None


class _Vigilance(Model):
    focus: _Text = ""
    distracted: Switch = None


class _TerrainFlags(Model):
    terrain: _Identifiers = None

    def read_terrain(self) -> frozenset[str]:
        return frozenset(filter(None, self.terrain or ()))


class SceneFlags(_TerrainFlags):
    ambient: Annotated[Literal["bright", "dim", "dark"] | None, AnyCase] = None
    noisy: Switch = None


class ClueFlags(Model):
    clue: _Clue | None = None

    def read_clue(self) -> Clue | None:
        """A sheet that is saved with its fields empty stores one that says nothing."""
        clue = self.clue
        if clue is None or not (clue.text.strip() or clue.trap or clue.dc is not None or clue.rank is not None):
            return None
        return Clue(clue.focus, clue.text if clue.text.strip() else "", clue.dc, bool(clue.trap), clue.rank)


class ZoneFlags(ClueFlags, _TerrainFlags):
    cover: _Cover = None
    noisy: Switch = None
    obscured: Annotated[Literal["light", "heavy"] | None, AnyCase] = None


class TokenFlags(ClueFlags):
    sneak: Annotated[_Sneak | None, _Record] = None
    initiative: _Initiative | None = None
    alertness: Annotated[Alertness | None, AnyCase] = None
    busy: Switch = None
    dashing: Switch = None
    vigilance: Annotated[_Vigilance | None, _Record] = None
    features: _Features | None = None
    pins: dict[str, Annotated[State | None, AnyCase]] | None = None
    cover: _Cover = None
    noisy: Switch = None
