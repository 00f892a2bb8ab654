"""Reads a scene: whole from a file, or one document at a time in live play."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import TypeVar

from bridge.errors import InputError, LimitError
from bridge.limits import MAX_LIGHTS, MAX_REGIONS, MAX_TILES, MAX_TOKENS, MAX_WALLS
from bridge.reading.combat import read_combat
from bridge.reading.fields import Document, FieldError, Misspelt, Path, dig, dotted, quoted, shortened, text
from bridge.reading.header import read_header
from bridge.reading.lights import read_lamp
from bridge.reading.tokens import TokenReader
from bridge.reading.walls import read_wall
from bridge.reading.zones import read_region, read_tile
from rules.geometry.parts import Body, Lamp
from rules.model.lines import Line, say
from rules.model.scene import Combat, MarkedWall, Scene, Token, Zone

T = TypeVar("T")

_LIMITS = {"wall": MAX_WALLS, "light": MAX_LIGHTS, "token": MAX_TOKENS, "region": MAX_REGIONS, "tile": MAX_TILES}
_WARNINGS_PER_DOCUMENT = 20
_WARNINGS_PER_SCENE = 100


class SceneReader:
    """Reads the documents of one scene. Make a new one when the scene's own fields change.

    A method raises `InputError` for a document that cannot be placed on the map. A flag that makes no sense only adds
    a line to `warnings`, which the caller empties.
    """

    def __init__(self, header: Document) -> None:
        self.warnings: list[Line] = []
        self._header = self._read("scene", header, lambda _, dropped: read_header(header, self.warnings, dropped))
        self._tokens = TokenReader(self._header)
        self.settings = self._header.settings

    def token(self, document: Document) -> Token:
        return self._read("token", document, lambda id, dropped: self._tokens.token(id, document, dropped))

    def wall(self, document: Document) -> MarkedWall:
        return self._read("wall", document, lambda id, dropped: read_wall(id, document, self._header.grid, dropped))

    def lamp(self, document: Document) -> Lamp | None:
        """Reads a light. None for one that is switched off."""
        return self._read("light", document, lambda id, _: read_lamp(id, document, self._header.grid))

    def region(self, document: Document) -> Zone | None:
        """Reads a region. None for one that has no bearing on stealth."""
        return self._read("region", document, lambda id, dropped: read_region(id, document, self._header, dropped))

    def tile(self, document: Document) -> Zone | None:
        """Reads a tile. None for one that has no bearing on stealth."""
        return self._read("tile", document, lambda id, dropped: read_tile(id, document, self._header, dropped))

    def combat(self, document: Document) -> Combat:
        return self._read("combat", document, lambda id, _: read_combat(id, document))

    def place(self, token: Token, point: Document) -> Body:
        """The token's body at a waypoint: `x` and `y` of its top-left corner, and perhaps `elevation` and `level`."""
        try:
            return self._tokens.place(token.body, point)
        except FieldError as error:
            raise error.about(_label("waypoint", token.id, token.name)) from None

    def corner(self, body: Body) -> dict[str, float | str]:
        """The waypoint at which `place` gives this body."""
        return self._tokens.corner(body)

    def _read(self, kind: str, document: object, read: Callable[[str, list[Path]], T]) -> T:
        if not isinstance(document, dict):
            raise InputError(say("reading.notDocument", document=_label(kind, quoted(document), None)))
        id = text(document.get("_id")) or _made_up_id(kind, document)
        dropped: list[Path] = []
        try:
            value = read(id, dropped)
        except FieldError as error:
            raise error.about(_label(kind, id, document.get("name"))) from None
        for path in dropped[:_WARNINGS_PER_DOCUMENT]:
            label = _label(kind, id, document.get("name"))
            if isinstance(path, Misspelt):
                self.warnings.append(say("reading.misspelt", document=label, field=dotted(path), guess=path.guess))
            else:
                self.warnings.append(say("reading.ignoredField", document=label, field=dotted(path)))
        return value


@dataclass
class Reading:
    """A scene read from a file, with what the reader had to say of it."""

    scene: Scene
    reader: SceneReader
    warnings: list[Line]
    wall_count: int  # well-formed walls, those of zero length too
    light_count: int  # well-formed lights, those that are switched off too


def read_scene(document: Document) -> Reading:
    """Reads a scene as Foundry exports it. A malformed part is skipped with a warning."""
    reader = SceneReader(document)
    parts = {kind: _embedded(document, kind) for kind in _LIMITS}
    warnings = reader.warnings

    def each(kind: str, read: Callable[[Document], T], taken: set[str]) -> Iterator[T]:
        for part in _with_unique_ids(kind, parts[kind], taken, warnings):
            try:
                yield read(part)
            except InputError as error:
                warnings.append(say("reading.skipped", cause=error.line))

    scene = Scene(reader.settings)
    scene.tokens = {token.id: token for token in each("token", reader.token, set())}
    scene.walls = {marked.wall.id: marked for marked in each("wall", reader.wall, set())}
    lamps = list(each("light", reader.lamp, set()))
    scene.lamps = {lamp.id: lamp for lamp in lamps if lamp}
    zone_ids: set[str] = set()
    zones = [*each("region", reader.region, zone_ids), *each("tile", reader.tile, zone_ids)]
    scene.zones = {zone.area.id: zone for zone in zones if zone}
    parts["combat"] = [] if document.get("combat") is None else [document["combat"]]
    scene.combat = next(each("combat", reader.combat, set()), None)

    reader.warnings = []
    if len(warnings) > _WARNINGS_PER_SCENE:
        warnings[_WARNINGS_PER_SCENE:] = [say("reading.moreWarnings", count=len(warnings) - _WARNINGS_PER_SCENE)]
    return Reading(scene, reader, warnings, len(scene.walls), len(lamps))


def check_count(kind: str, count: int) -> None:
    """Raises `LimitError` for more of a kind ("wall", "light", "token", "region", "tile") than a scene may hold."""
    if count > _LIMITS[kind]:
        raise LimitError(say(f"reading.tooMany.{kind}", count=count, limit=_LIMITS[kind]))


def _embedded(scene: Document, kind: str) -> Sequence[object]:
    parts = scene.get(f"{kind}s")
    if parts is None:
        return ()
    if not isinstance(parts, list | tuple):
        error = FieldError((f"{kind}s",), say("reading.cause.unusable", value=quoted(parts)))
        raise error.about(_label("scene", text(scene.get("_id")), scene.get("name")))
    check_count(kind, len(parts))
    return parts


def _with_unique_ids(kind: str, parts: Sequence[object], taken: set[str], warnings: list[Line]) -> Iterator[Document]:
    """A part without an id is named for its place in the list, and so is the second part with the same id."""
    stored = [text(dig(part, "_id")) for part in parts]
    reserved = set(stored)
    for number, (id, part) in enumerate(zip(stored, parts, strict=True), start=1):
        if not isinstance(part, dict):
            cause = say("reading.notDocument", document=_label(kind, f"#{number}", None))
            warnings.append(say("reading.skipped", cause=cause))
        elif id and id not in taken:
            taken.add(id)
            yield part
        else:
            new = f"{id or kind}-{number}"
            while new in reserved or new in taken:
                new += "x"
            taken.add(new)
            if id:
                label = _label(kind, id, part.get("name"))
                warnings.append(say("reading.duplicateId", document=label, id=shortened(new)))
            yield {**part, "_id": new}


def _made_up_id(kind: str, document: Document) -> str:
    """The same in every run for a document with the same name and place."""
    corners = document.get("c")
    marks = [document.get("name"), document.get("x"), document.get("y")]
    marks += corners[:4] if isinstance(corners, list) else ()
    for shape in shapes[:1] if isinstance(shapes := document.get("shapes"), list) else ():
        points = dig(shape, "points")
        marks += points[:6] if isinstance(points, list) else (dig(shape, "x"), dig(shape, "y"))
    return f"{kind}-{blake2b(' '.join(map(quoted, marks)).encode(), digest_size=6).hexdigest()}"


def _label(kind: str, id: str, name: object) -> Line:
    shown = shortened(text(name))
    if shown and (kind == "scene" or not id):
        return say(f"reading.kind.{kind}", name=f'"{shown}"')
    return say(f"reading.kind.{kind}", name=f'"{shown}" ({shortened(id)})' if shown else shortened(id))
