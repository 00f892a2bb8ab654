"""A patrol's points as a circuit, and how far round it a guard has got."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from math import dist, inf

from rules.model.memory import Lifetime, OnUndo, Record, Spot


@dataclass(frozen=True)
class Progress(Record, lifetime=Lifetime.TOKEN, on_undo=OnUndo.RESTORE, bookkeeping=True):
    """The guard's last move, as it was asked for. It may have been cut short, or never made."""

    patrol_since: int = 1  # the corner that it made for as it set out
    patrol_toward: int = 1  # and as it arrived
    patrol_at: Spot | None = None


def without_repeats(points: Sequence[Spot]) -> tuple[Spot, ...]:
    return tuple(point for point, _ in groupby(points))


class Circuit:
    """The corners in the order that they are passed. A route that does not end where it began is walked back again."""

    def __init__(self, points: Sequence[Spot], space: float) -> None:
        first, *middle, last = without_repeats(points)
        is_closed = middle and first.level == last.level and dist(first[:3], last[:3]) < space / 2
        self._corners = [first, *middle] if is_closed else [first, *middle, last, *reversed(middle)]
        self._space = space

    def __len__(self) -> int:
        return len(self._corners)

    def __getitem__(self, corner: int) -> Spot:
        return self._corners[corner % len(self)]

    def locate(self, here: Spot, progress: Progress, *, has_arrived: bool) -> tuple[int, Spot | None]:
        """The corner to make for; and for a guard who has left the route, the place at which to rejoin it."""
        # Coming to rest on the grid takes a guard a little off a slanting stretch.
        if has_arrived and self._gap(here, progress.patrol_toward) <= self._space:
            return progress.patrol_toward, None
        ahead = range(progress.patrol_since, progress.patrol_since + len(self))
        corner = min(ahead, key=lambda each: round(self._gap(here, each), 0))
        return corner, None if self._gap(here, corner) <= self._space / 2 else self._nearest(here, corner)

    def _gap(self, here: Spot, corner: int) -> float:
        """To the stretch that leads to a corner."""
        is_on_level = here.level in (self[corner - 1].level, self[corner].level)
        return dist(here[:3], self._nearest(here, corner)[:3]) if is_on_level else inf

    def _nearest(self, here: Spot, corner: int) -> Spot:
        start, end = self[corner - 1], self[corner]
        along = sum((at - a) * (b - a) for at, a, b in zip(here[:3], start[:3], end[:3], strict=True))
        return between(start, end, min(max(along / (dist(start[:3], end[:3]) ** 2 or 1), 0), 1))


def between(start: Spot, end: Spot, share: float) -> Spot:
    """A change of level comes at the end."""
    if share >= 1:
        return end
    x, y, z = (a + (b - a) * share for a, b in zip(start[:3], end[:3], strict=True))
    return Spot(x, y, z, start.level)
