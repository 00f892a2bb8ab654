"""What stands in a walking token's way."""

import numpy as np

from rules.engine.state import SceneState
from rules.geometry.kernel.layouts import TOLERANCE, Floats
from rules.geometry.measures import overlap
from rules.geometry.parts import Door, Wall
from rules.model.creatures import has_ears, is_dead
from rules.model.jobs import Work
from rules.model.memory import Spot
from rules.model.scene import Token

Doors = tuple[str, ...]

_READ_AT_ONCE, _CROSSED_AT_ONCE = 500, 64


class Barriers:
    def __init__(self, state: SceneState, token: Token) -> None:
        self._state, self._token = state, token
        self._walls: list[Wall] = []
        self._rows = np.empty((5, 0))
        self._creatures = np.empty((0, 4))

    def read(self) -> Work[None]:
        state, body = self._state, self._token.body
        walls, parts = list(state.scene.walls.values()), [np.empty((0, 5))]
        for first in range(0, len(walls), _READ_AT_ONCE):
            part = [each.wall for each in walls[first : first + _READ_AT_ONCE] if self._stands_in_way(each.wall)]
            self._walls += part
            parts.append(np.array([(w.x0, w.y0, w.x1, w.y1, w.stopped_side) for w in part], float).reshape(-1, 5))
            yield
        self._rows = np.concatenate(parts).T.copy()
        x0, y0, x1, y1, _ = self._rows
        self._boxes = np.minimum(x0, x1), np.minimum(y0, y1), np.maximum(x0, x1), np.maximum(y0, y1)
        boxes = []
        for other in (other.body for other in state.on_stage() if self._is_avoided(other)):
            if overlap(Spot(other.x, other.y, body.z, body.level).holding(body), other) and not overlap(body, other):
                # Cutting a corner is not entering.
                corner = min(state.scene.settings.environment.space, body.width, other.width) / 2 - TOLERANCE
                across, down = (body.width + other.width) / 2 - corner, (body.height + other.height) / 2 - corner
                boxes.append((other.x, other.y, across - 2 * TOLERANCE, down - 2 * TOLERANCE))
        self._creatures = np.array(boxes, float).reshape(-1, 4)

    def are_taken(self, points: Floats) -> list[bool]:
        """Whether the token would be in a creature's space at each point."""
        inside = np.abs(points[:, None] - self._creatures[:, :2]) < self._creatures[:, 2:]
        taken: list[bool] = (np.count_nonzero(inside[..., 0] & inside[..., 1], axis=1) > 0).tolist()
        return taken

    def doors_on(self, starts: Floats, ends: Floats) -> Work[list[Doors | None]]:
        """For each straight step, the doors that it must open; None if anything else stops it."""
        doors: list[Doors | None] = [()] * len(starts)
        lows, highs = np.minimum(starts, ends), np.maximum(starts, ends)
        (left, top), (right, bottom), boxes = lows.min(axis=0), highs.max(axis=0), self._boxes
        near = np.flatnonzero((boxes[0] <= right) & (boxes[1] <= bottom) & (boxes[2] >= left) & (boxes[3] >= top))
        (ax, ay), (bx, by) = starts.T[:, :, None], ends.T[:, :, None]
        for first in range(0, len(near), _CROSSED_AT_ONCE):
            chosen = near[first : first + _CROSSED_AT_ONCE]
            x0, y0, x1, y1, stopped_side = self._rows[:, chosen]
            before = (x1 - x0) * (ay - y0) - (y1 - y0) * (ax - x0)
            after = (x1 - x0) * (by - y0) - (y1 - y0) * (bx - x0)
            one_end = (bx - ax) * (y0 - ay) - (by - ay) * (x0 - ax)
            other_end = (bx - ax) * (y1 - ay) - (by - ay) * (x1 - ax)
            # Touching counts, so that no step slips through a joint or comes to rest on a wall.
            met = (before * after <= 0) & (one_end * other_end <= 0) & (before != after) & (before * stopped_side >= 0)
            for step, index in np.argwhere(met).tolist():
                wall, so_far = self._walls[chosen[index]], doors[step]
                opens = wall.door is not Door.NONE and not wall.is_locked
                doors[step] = (*so_far, wall.id) if opens and so_far is not None else None
            yield
        return doors

    def _stands_in_way(self, wall: Wall) -> bool:
        body = self._token.body
        return (
            wall.stops_movement
            and not (wall.is_open and wall.door is not Door.NONE)
            and wall.bottom <= body.z < wall.top  # one that ends at its feet is of the storey below
            and (not wall.levels or body.level is None or body.level in wall.levels)
        )

    def _is_avoided(self, other: Token) -> bool:
        """A living enemy, or a creature that the token might not notice before it ran into it."""
        token = self._token
        if other.id == token.id or other.is_ally_of(token):
            return False
        return bool(other.sneak) or not has_ears(token) or (other.is_enemy_of(token) and not is_dead(other))
