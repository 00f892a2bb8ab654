"""A snapshot that is still arriving. Each part is read as it comes, so that a huge scene is never one long job."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from bridge.errors import InputError
from bridge.protocol.incoming import KINDS, PartMessage
from bridge.reading.fields import Document
from bridge.reading.scene_reader import SceneReader, check_count
from bridge.turns import give_way
from rules.engine import Space
from rules.model.lines import say
from rules.model.scene import Scene

T = TypeVar("T")


class IncomingSnapshot:
    """Gathers one scene, until the module says that it is whole."""

    def __init__(self, header: Document) -> None:
        self.header = header
        self.reader = SceneReader(header)
        self.scene = Scene(self.reader.settings)
        self.space = Space(self.reader.settings.environment)
        self.tokens: list[Document] = []  # read last, when our unfinished edits can be laid over them
        self._counts = dict.fromkeys(KINDS, 0)

    def add(self, part: PartMessage) -> None:
        for kind in KINDS:
            self._counts[kind] += len(part.documents(kind))
            check_count(kind, self._counts[kind])
        scene, reader = self.scene, self.reader
        self.tokens += part.tokens
        for marked in self.each(reader.wall, part.walls):
            scene.walls[marked.wall.id] = marked
            self.space.set_wall(marked.wall)
        for lamp in filter(None, self.each(reader.lamp, part.lights)):
            scene.lamps[lamp.id] = lamp
            self.space.set_lamp(lamp)
        for zone in filter(None, (*self.each(reader.region, part.regions), *self.each(reader.tile, part.tiles))):
            scene.zones[zone.area.id] = zone
            self.space.set_area(zone.area)

    def each(self, read: Callable[[Document], T], documents: list[Document]) -> Iterator[T]:
        """Reads each of the documents. A malformed one is skipped with a warning."""
        for document in documents:
            give_way()
            try:
                yield read(document)
            except InputError as error:
                self.reader.warnings.append(say("reading.skipped", cause=error.line))
