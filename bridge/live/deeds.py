"""Reads the `deeds` flag."""

from collections.abc import Iterable, Mapping

from pydantic import ValidationError

from bridge.reading.fields import Model
from rules.model.bounds import CoverValue, Feet, Id, Ids, Whole
from rules.model.events import Deed
from rules.model.scene import Mode


class _Deed(Model):
    kind: Id
    time: float = 0
    total: Whole | None = None
    die: Whole | None = None
    sneak: Id | None = None
    targets: Ids = ()
    verbal: bool = False
    mode: Mode | None = None
    blind: bool = False
    dc: Whole | None = None
    secret: bool = False
    circumstance: Whole = 0
    cover: CoverValue | None = None
    feet: Feet | None = None
    variant: Id | None = None
    ranged: bool = False
    missed: bool = False
    off_guard: bool = False


def read_deeds(entries: Iterable[tuple[str, object]]) -> list[Deed]:
    """From pairs of a token and an entry, in the order in which they were done. Nonsense is passed over."""
    read = []
    for token, entry in entries:
        try:
            stored: Mapping[str, object] = entry if isinstance(entry, dict) else {}
            read.append((token, _Deed.model_validate({key: item for key, item in stored.items() if item is not None})))
        except ValidationError:
            continue
    read.sort(key=lambda pair: pair[1].time)
    return [Deed(token, **deed.model_dump(exclude={"time"})) for token, deed in read]
