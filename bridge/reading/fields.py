"""What the models of Foundry's data share: kinds of number, and two ways to meet a bad value."""

from collections.abc import Collection, Mapping
from difflib import get_close_matches
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel

from bridge.errors import InputError, LimitError
from bridge.limits import MAX_COORDINATE, MAX_TEXT
from rules.model.lines import Line, say

Document = dict[str, Any]
Path = tuple[str | int, ...]

MAPPINGS = (dict, Mapping)  # the test for `Mapping` alone is slow

_LONGEST_QUOTE = 60
_PRUNING_ROUNDS = 4  # more than the deepest of our models


class Model(BaseModel):
    """The base of all that is read: names in camel case, finite numbers, bounded texts, and unknown fields ignored."""

    # Bounding the length of texts also makes pydantic refuse those that UTF-8 cannot encode.
    model_config = ConfigDict(alias_generator=to_camel, allow_inf_nan=False, extra="ignore", str_max_length=MAX_TEXT)


M = TypeVar("M", bound=Model)


def _from_form(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("a switch is not a number")
    return None if value == "" else value


# Foundry's forms store an empty field as "" or null, and often a number as text.
FromForm = BeforeValidator(_from_form)
Coordinate = Annotated[float, Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Extent = Annotated[float, Field(ge=0, le=MAX_COORDINATE)]


class FieldError(Exception):
    """A value that sinks its document. Whoever knows the document's name turns it into an `InputError`."""

    def __init__(self, path: Path, cause: Line, *, past_limit: bool = False) -> None:
        super().__init__(path, cause)
        self.path = path
        self.cause = cause
        self.past_limit = past_limit

    def about(self, document: Line) -> InputError:
        kind = LimitError if self.past_limit else InputError
        if not self.path:
            return kind(say("reading.notDocument", document=document))
        return kind(say("reading.malformed", document=document, field=dotted(self.path), cause=self.cause))


class Misspelt(tuple[str | int, ...]):
    """The path of a name that we do not know, with the known one that is most like it."""

    guess: str


def misspelt(path: Path, known: Collection[str], likeness: float) -> list[Misspelt]:
    """Guesses at a path that ends in a near miss of a known name. `likeness` runs from 0 to 1."""
    name, by_lower_case = str(path[-1])[:_LONGEST_QUOTE], {each.lower(): each for each in known}
    guesses = [] if name in known else get_close_matches(name.lower(), by_lower_case, 1, likeness)
    if not guesses:
        return []
    slip = Misspelt(path)
    slip.guess = by_lower_case[guesses[0]]
    return [slip]


def too_far(*path: str | int) -> FieldError:
    """The error for a coordinate past `MAX_COORDINATE`."""
    return FieldError(path, say("reading.cause.tooFar", limit=MAX_COORDINATE), past_limit=True)


def _validate(model: type[M], data: object) -> M:
    # `model_validate` without its options, which cost as much as a small model does.
    value: M = model.__pydantic_validator__.validate_python(data)
    return value


def parse(model: type[M], data: object) -> M:
    """Reads all of `data`, or raises `FieldError` for its first bad value."""
    try:
        return _validate(model, data)
    except ValidationError as error:
        first = error.errors(include_url=False)[0]
    bounds = first.get("ctx", {})
    if bounds.get("le") == MAX_COORDINATE or bounds.get("ge") == -MAX_COORDINATE:
        raise too_far(*first["loc"])
    if first["type"] == "missing":
        raise FieldError(first["loc"], say("reading.cause.missing"))
    raise FieldError(first["loc"], say("reading.cause.unusable", value=quoted(first["input"])))


def salvage(model: type[M], data: object, dropped: list[Path], *prefix: str) -> M:
    """Reads what it can into a model whose fields all have defaults, and adds the rest's paths to `dropped`."""
    for _ in range(_PRUNING_ROUNDS):
        try:
            return _validate(model, {} if data is None else data)
        except ValidationError as error:
            paths = list(dict.fromkeys(_existing(data, each["loc"]) for each in error.errors(include_url=False)))
        dropped += [(*prefix, *path) for path in paths]
        data = _without(data, paths)
    return model()


def _existing(data: Any, location: Path) -> Path:
    """As much of an error's location as leads to a value: a missing field makes its parent the bad one."""
    for depth, key in enumerate(location):
        in_list = isinstance(data, list) and isinstance(key, int) and key < len(data)
        if not in_list and not (isinstance(data, Mapping) and key in data):
            return location[:depth]
        data = data[key]
    return location


def _without(data: Any, paths: list[Path]) -> object:
    if () in paths:
        return None
    below: dict[str | int, list[Path]] = {}
    for path in paths:
        below.setdefault(path[0], []).append(path[1:])
    kept = {
        key: _without(value, below[key]) if key in below else value
        for key, value in (enumerate(data) if isinstance(data, list) else data.items())
        if () not in below.get(key, ())
    }
    return list(kept.values()) if isinstance(data, list) else kept


def let_others_run(document: Document) -> Document:
    """An `object_hook` for long JSON. Python changes threads only between calls of its own functions."""
    return document


def dig(data: object, *keys: str) -> object:
    """The value under nested keys, or None."""
    for key in keys:
        if data is None or not isinstance(data, MAPPINGS):
            return None
        data = data.get(key)
    return data


def text(value: object) -> str:
    """A name or an id as text that can be encoded: JSON can hold half of a surrogate pair, and UTF-8 cannot."""
    if isinstance(value, str):
        return value if value.isascii() else value.encode(errors="replace").decode()
    return str(value) if type(value) is int and value.bit_length() < 64 else ""


def shortened(value: str) -> str:
    """Users' text, fit for one line of a message."""
    start = "".join(letter if letter.isprintable() else " " for letter in value[:_LONGEST_QUOTE])
    return start + "…" if len(value) > _LONGEST_QUOTE else start


def quoted(value: object) -> str:
    """A bad value as an error message shows it."""
    if isinstance(value, str):
        return f'"{shortened(value)}"'
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, float):
        return str(value)
    return "[…]" if isinstance(value, list) else "{…}" if isinstance(value, Mapping) else text(value) or "…"


def dotted(path: Path) -> str:
    return shortened(".".join(map(str, path)))
