"""The values that a command's arguments and a deed may have. Each limit is far above what real play brings."""

from typing import Annotated, Literal

from pydantic import Field

MAX_TOKENS = 2_000  # in one scene
MAX_COORDINATE = 10_000_000  # pixels either side of zero
MAX_PATROL_POINTS = 200
MAX_RAYS = 2_000  # in one question of the self-test

Id = Annotated[str, Field(max_length=200)]
Ids = Annotated[tuple[Id, ...], Field(max_length=MAX_TOKENS)]
Phrase = Annotated[str, Field(max_length=500)]
Whole = Annotated[int, Field(ge=-1000, le=1000)]
Pixels = Annotated[float, Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Feet = Annotated[float, Field(ge=0, le=100_000)]
CoverValue = Literal[8, 12, 16]
Point = tuple[Pixels, Pixels, Pixels, Id | None]  # as a `Spot`
