"""Reads rulings: those of a world or a report, and those typed on the command line."""

from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import Field, ValidationError, create_model

from bridge.errors import InputError
from bridge.reading.fields import Model, Path, dotted, salvage, shortened
from rules.model.lines import Line, Word, say
from rules.model.rulings import RULINGS, Ruling, Rulings


def _field(ruling: Ruling) -> Any:
    kind: Any = Annotated[ruling.type, Field(ge=0, le=ruling.bounds.most)] if ruling.bounds else ruling.type
    return kind | None, Field(None, alias=ruling.name)


_Given = create_model("_Given", __base__=Model, **{ruling.field: _field(ruling) for ruling in RULINGS.values()})


def read_rulings(given: object) -> tuple[Rulings, list[Line]]:
    """The rulings in a message's `options`, and a warning for each that makes no sense and so keeps its default."""
    dropped: list[Path] = []
    values = salvage(_Given, given, dropped).model_dump(exclude_none=True)
    return Rulings(**values), [say("link.bad-ruling", field=dotted(path)) for path in dropped]


def read_typed_rulings(typed: Iterable[str]) -> dict[str, Any]:
    """Reads each `NAME=VALUE` into the shape of a message's `options`. Of two with one name, the later holds."""
    options = {}
    for each in typed:
        name, _, value = map(str.strip, each.partition("="))
        ruling = RULINGS.get(name)
        if ruling is None:
            raise InputError(say("check.unknown-ruling", name=shortened(name), known=list(RULINGS)))
        try:
            options[name] = getattr(_Given.model_validate({name: value}), ruling.field)
        except ValidationError:
            line = say("check.bad-ruling", name=name, value=shortened(value), allowed=_allowed(ruling))
            raise InputError(line) from None
    return options


def _allowed(ruling: Ruling) -> Word:
    if ruling.bounds:
        return say("check.ruling-number", most=ruling.bounds.most)
    return list(ruling.choices or ("true", "false"))
