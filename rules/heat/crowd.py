"""The creatures that stand in a walking token's way."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from rules.geometry.kernel.layouts import TOLERANCE, Floats
from rules.geometry.measures import overlap
from rules.geometry.parts import Body
from rules.model.creatures import has_ears, is_dead
from rules.model.memory import Spot
from rules.model.scene import Token


class Crowd:
    def __init__(self, body: Body, others: Iterable[Body], space: float) -> None:
        """Whoever already shares the body's space is not in its way."""
        boxes = []
        for other in others:
            if overlap(Spot(other.x, other.y, body.z, body.level).holding(body), other) and not overlap(body, other):
                # Cutting a corner is not entering.
                corner = min(space, body.width, other.width) / 2 - TOLERANCE
                across, down = (body.width + other.width) / 2 - corner, (body.height + other.height) / 2 - corner
                boxes.append((other.x, other.y, across - 2 * TOLERANCE, down - 2 * TOLERANCE))
        self._boxes = np.array(boxes, float).reshape(-1, 4)

    def are_taken(self, points: Floats) -> NDArray[np.bool_]:
        """Whether the body would be in a creature's space at each point."""
        lows, highs = points.min(axis=0, initial=np.inf), points.max(axis=0, initial=-np.inf)
        centres, halves = self._boxes[:, :2], self._boxes[:, 2:]
        near = ((centres + halves > lows) & (centres - halves < highs)).all(axis=1)
        inside = np.abs(points[:, None] - centres[near]) < halves[near]
        taken: NDArray[np.bool_] = np.count_nonzero(inside[..., 0] & inside[..., 1], axis=1) > 0
        return taken


def is_avoided(other: Token, token: Token) -> bool:
    """A living enemy, or a creature that the token might not notice before it ran into it."""
    if other.id == token.id or other.is_ally_of(token):
        return False
    return bool(other.sneak) or not has_ears(token) or (other.is_enemy_of(token) and not is_dead(other))
