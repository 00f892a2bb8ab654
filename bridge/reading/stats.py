"""A creature's numbers: the actor's sheet, with the `stats` flag laid over it."""

import marshal
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from math import inf
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BeforeValidator, Field

from bridge.limits import MAX_TOKENS
from bridge.reading.fields import FromForm, Model, Path, misspelt, salvage
from bridge.reading.flags import AnyCase, Identifier, Name, Number, Rank, Switch, kebab
from rules.model.scene import Edition, Size, Stats

_SIZES = {size.name.lower(): size for size in Size} | {
    "sm": Size.SMALL,
    "med": Size.MEDIUM,
    "lg": Size.LARGE,
    "grg": Size.GARGANTUAN,
}
_CONDITIONS = {"blind": "blinded", "deaf": "deafened", "sleep": "sleeping", "asleep": "sleeping"}
# Any actor has these, whatever its game system, so they do not show that we know its numbers.
_NOT_NUMBERS = frozenset(
    {"conditions", "size", "hit_points", "player_character", "is_object", "features", "editions"}
    | {"is_hazard", "is_searching"}
)
# Any other name is a special sense of the creature's own, so only a near miss of these is taken for a slip.
_USUAL_SENSES = (
    *("darkvision", "greater-darkvision", "low-light-vision", "devils-sight", "see-invisibility"),
    *("blindsight", "truesight", "tremorsense", "scent", "ethereal-sight"),
)
_NAMES_CHECKED = 30
_LARGEST_KEPT = 2048  # bytes; a full sheet has about 400


def _size(value: object) -> Size | None:
    if value is None or value == "":
        return None
    if not isinstance(value, str) or kebab(value[:20]) not in _SIZES:
        raise ValueError("not a size")
    return _SIZES[kebab(value[:20])]


def _range(value: object) -> object:
    return None if value is True or value == inf else 0 if value is False or value == "" else value


_Feet = Annotated[float, Field(ge=0)]


class _Numbers(Model):
    """Named as `Stats` names them."""

    wis: Number = None
    proficiency: Number = None
    perception_proficiency: Annotated[Annotated[float, Field(ge=0, le=2)] | None, FromForm] = None
    passive_bonus: Number = None
    perception_mode: Annotated[Literal["advantage", "disadvantage", "normal"] | None, AnyCase] = None
    perception_dc: Number = None
    stealth: Number = None
    speed: Annotated[_Feet | None, FromForm] = None
    size: Annotated[Size | None, BeforeValidator(_size)] = None
    senses: dict[Name, Annotated[_Feet | None, BeforeValidator(_range)]] | None = None
    acuity: dict[Name, Annotated[Literal["precise", "imprecise", "vague"] | None, AnyCase]] | None = None
    keen: list[Annotated[Literal["sight", "hearing", "smell"], AnyCase]] | None = None
    conditions: list[Name] | None = None
    hit_points: Annotated[float | None, FromForm] = Field(None, alias="hp")
    is_object: Switch = Field(None, alias="object")
    sight_range: Annotated[_Feet | None, FromForm] = None
    features: list[Identifier] | None = None
    editions: dict[Identifier, Annotated[Edition, BeforeValidator(str)]] | None = None
    level: Number = None
    perception_rank: Rank = None
    rank_to_find: Rank = None
    is_hazard: Switch = Field(None, alias="hazard")
    is_searching: Switch = Field(None, alias="searching")
    player_character: Switch = None


_FIELDS = [field.alias or name for name, field in _Numbers.model_fields.items()]


def _slips(flag: object) -> Iterator[Path]:
    """The flag is typed by hand, where a sheet is not."""
    if isinstance(flag, Mapping):
        for name in islice(flag, _NAMES_CHECKED):
            yield from misspelt(("flags", "stats", name), _FIELDS, 0.6)
        if isinstance(senses := flag.get("senses"), Mapping):
            for name in islice(senses, _NAMES_CHECKED):
                yield from misspelt(("flags", "stats", "senses", kebab(str(name)[:40])), _USUAL_SENSES, 0.85)


class OnToken(NamedTuple):
    """What the token itself says of its creature."""

    width: float
    senses: Mapping[str, float]
    sight_range: float
    given: Sequence[str]  # features, by the GM
    taken: Sequence[str]


class GivenStats:
    """The fields that the sheet or the flag gives."""

    def __init__(self, sheet: object, flag: object, dropped: list[Path]) -> None:
        given: dict[str, Any] = {}
        for source, path in ((sheet, ("sheet",)), (flag, ("flags", "stats"))):
            if source is not None:
                numbers = salvage(_Numbers, source, dropped, *path)
                given |= {name: value for name, value in vars(numbers).items() if value is not None}
        dropped += _slips(flag)
        self.has_numbers = not _NOT_NUMBERS.issuperset(given)
        self.lists_senses = "senses" in given
        self.is_player_character: bool | None = given.pop("player_character", None)
        self._given = given
        self._last: tuple[OnToken, Stats] | None = None

    def completed(self, token: OnToken) -> Stats:
        """What is not given comes from the token's width and vision, and else from a commoner."""
        if self._last is None or self._last[0] != token:
            self._last = token, self._stats(token)
        return self._last[1]

    def _stats(self, token: OnToken) -> Stats:
        fields = {"sight_range": token.sight_range, **self._given}
        senses = {kebab(name): feet or inf for name, feet in fields.get("senses", {}).items() if feet != 0}
        fields["senses"] = {**token.senses, **senses}
        if "greater-darkvision" in senses and "darkvision" not in senses:
            fields["senses"].pop("darkvision", None)
        fields["features"] = frozenset(fields.get("features", ())).union(token.given).difference(token.taken)
        if fields.get("is_hazard"):
            fields.setdefault("is_object", True)
        if "size" not in fields:
            fields["size"] = _size_of(token.width)
        if fields.get("perception_mode") == "normal":
            del fields["perception_mode"]
        if "acuity" in fields:
            fields["acuity"] = {kebab(name): acuity for name, acuity in fields["acuity"].items() if acuity}
        if "keen" in fields:
            fields["keen"] = frozenset(fields["keen"])
        if "conditions" in fields:
            fields["conditions"] = frozenset(_CONDITIONS.get(name, name) for name in map(kebab, fields["conditions"]))
        return Stats(**fields)


class StatsReader:
    """Every move brings the same sheet again, so what has been read is kept, by its content."""

    def __init__(self) -> None:
        self._known: dict[bytes, GivenStats] = {}

    def given(self, sheet: Any, flag: Any, dropped: list[Path]) -> GivenStats:
        try:
            content = marshal.dumps((sheet, flag), 2)  # from version 3 on, equal values can give different bytes
        except ValueError:  # not plain data
            return GivenStats(sheet, flag, dropped)
        given = self._known.get(content)
        if given is None:
            given = GivenStats(sheet, flag, dropped)
            if len(self._known) >= MAX_TOKENS:
                self._known.clear()
            if not dropped and len(content) <= _LARGEST_KEPT:
                self._known[content] = given
        return given


def _size_of(width: float) -> Size:
    if width < 1:
        return Size.TINY if width <= 0.5 else Size.SMALL
    return Size.MEDIUM if width < 2 else Size.LARGE if width < 3 else Size.HUGE if width < 4 else Size.GARGANTUAN
