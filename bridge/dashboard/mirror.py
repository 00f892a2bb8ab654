"""What one dashboard has been told of one scene, and so what it must be told next."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TypeVar

from bridge.dashboard.drawing import Box, DrawnPart, ends, extent, lamp_shape, token_shape, wall_shape, zone_shape
from bridge.dashboard.light import LightMap
from bridge.dashboard.messages import LightGrid, PartKind, PartsMessage, SceneHeader
from bridge.live.live_scene import LiveScene
from bridge.net.worker import Worker
from rules.geometry.parts import Glow, Lamp
from rules.model.scene import MarkedWall, Token, Zone

T = TypeVar("T")

PARTS_AT_ONCE = 200
DOOR_SPACES = 2
FEW = 20  # when more walls or lights change, all the light is worked out anew


class Mirror:
    """A dashboard's copy of a scene. It is made, and its methods are called, through the `worker` of that world."""

    def __init__(self, scene: LiveScene, worker: Worker) -> None:
        self.scene = scene
        self.worker = worker
        self.engine = scene.engine
        self.box = extent(self.engine.scene, whole_map=True)
        self.light = LightMap(self.engine, self.box)
        self.revision = 0  # rises whenever something on the scene has changed
        self._level: str | None = None
        self._settings: object = None
        self._walls: dict[str, MarkedWall] = {}
        self._lamps: dict[str, Lamp] = {}
        self._zones: dict[str, Zone] = {}
        self._tokens: dict[str, Token] = {}

    def header(self, selected: str | None) -> SceneHeader:
        """Describes the scene, on the selected token's level."""
        engine, settings = self.engine, self.engine.scene.settings
        if levels := {level.id: level for level in settings.environment.levels}:
            token = engine.scene.tokens.get(selected or "")
            level = levels.get((token and token.body.level) or self._level or "", next(iter(levels.values())))
            if level.id != self._level:
                self._level = level.id
                self.light = LightMap(engine, self.box, level)
        if settings != self._settings:
            self._settings = settings
            self._doubt_all()
        light, ambient = self.light, settings.environment.ambient
        x, y, width, height = settings.bounds
        return SceneHeader(
            id=self.scene.id,
            name=settings.name,
            rules=engine.rules.name,
            box=self.box,
            map=Box(x, y, x + width, y + height),
            space=engine.grid_space,
            unit_feet=settings.unit / settings.environment.foot,
            grid=settings.grid,
            origin=settings.grid_origin,
            level=self._level,
            darkness=settings.environment.darkness,
            ambient=None if ambient is None else ambient.name.lower(),
            is_unlit=engine.is_unlit,
            light=LightGrid(dot=light.dot, columns=light.columns, rows=light.rows),
        )

    def doors_near(self, selected: str | None) -> list[str]:
        token = self.engine.scene.tokens.get(selected or "")
        return self.engine.doors_near(token, DOOR_SPACES * self.engine.grid_space) if token else []

    def changes(self) -> Iterator[PartsMessage]:
        """The parts that differ. The scene may change between two messages; a later call then tells of that."""
        scene = self.engine.scene
        yield from self._differences(PartKind.TOKENS, self._tokens, scene.tokens, token_shape, self._doubt_tokens)
        yield from self._differences(PartKind.LAMPS, self._lamps, scene.lamps, lamp_shape, self._doubt_lamps)
        yield from self._differences(PartKind.ZONES, self._zones, scene.zones, zone_shape, lambda _: self._doubt_all())
        yield from self._differences(PartKind.WALLS, self._walls, scene.walls, wall_shape, self._doubt_walls)

    def _differences(
        self,
        kind: PartKind,
        told: dict[str, T],
        current: Mapping[str, T],
        shape: Callable[[T], DrawnPart],
        doubt: Callable[[list[T]], None],
    ) -> Iterator[PartsMessage]:
        if told == current:
            return
        self.revision += 1
        ids = [id for id, part in current.items() if told.get(id) is not part]
        ids += [id for id in told if id not in current]
        for start in range(0, len(ids), PARTS_AT_ONCE):
            parts = {id: current.get(id) for id in ids[start : start + PARTS_AT_ONCE]}
            doubt([part for id, now in parts.items() for part in (told.pop(id, None), now) if part])
            told.update((id, part) for id, part in parts.items() if part)
            yield PartsMessage(kind=kind, parts={id: shape(part) if part else None for id, part in parts.items()})

    def _doubt_all(self) -> None:
        self.revision += 1
        self.light.doubt(self.box)

    def _doubt_tokens(self, tokens: list[Token]) -> None:
        self._doubt_sources(_sources([], tokens))

    def _doubt_lamps(self, lamps: list[Lamp]) -> None:
        self._doubt_sources(_sources(lamps, []))

    def _doubt_walls(self, walls: list[MarkedWall]) -> None:
        if len(walls) > FEW:
            self._doubt_all()
        elif walls:
            changed = Box.around(end for marked in walls for end in ends(marked.wall))
            sources = _sources(self._lamps.values(), self._tokens.values())
            self._doubt_sources([(glow, box) for glow, box in sources if box.meets(changed)])

    def _doubt_sources(self, sources: list[tuple[Glow, Box]]) -> None:
        # A darkness source casts shadows far beyond its own reach.
        if len(sources) > FEW or any(glow.is_darkness for glow, _ in sources):
            self._doubt_all()
        else:
            for _, box in sources:
                self.light.doubt(box)


def _sources(lamps: Iterable[Lamp], tokens: Iterable[Token]) -> list[tuple[Glow, Box]]:
    """Each with a box around all that it can reach."""
    places = [(lamp.x, lamp.y, lamp.glow, 0.0) for lamp in lamps]
    bodies = (token.body for token in tokens)
    places += [(body.x, body.y, body.glow, max(body.width, body.height)) for body in bodies if body.glow]
    return [(glow, Box.around([(x, y)], max(glow.bright, glow.dim) + edge)) for x, y, glow, edge in places]
