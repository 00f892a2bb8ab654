"""The place that a command names."""

from rules.engine.actions import Arguments, Order, Refusal
from rules.engine.queries import Queries
from rules.model.bounds import Id, Pixels, Point
from rules.model.memory import Spot


class Somewhere(Arguments):
    to: tuple[float, float] | tuple[float, float, Pixels, Id | None] | None = None
    level: Id | None = None  # that the asker is looking at, for a `to` with no height


class OnCard(Arguments):
    """What a sign's button says. A token may stand off the map, so a sign may lie there too."""

    sign: Id | None = None
    at: Point | None = None


def place_named(scene: Queries, order: Order[Somewhere]) -> Spot:
    """A place with no height is at that of the first token, or else on the floor."""
    to, level, settings = order.args.to, order.args.level, scene.scene.settings
    if to is None:
        raise Refusal("noise.refusal.no-place")
    if not settings.is_on_map(to[0], to[1]):
        raise Refusal("noise.refusal.off-map")
    level = to[3] if len(to) == 4 else level
    floors = {each.id: min(max(0.0, each.bottom), each.top) for each in settings.environment.levels}
    if not floors:
        level = None
    elif level is not None and level not in floors:
        raise Refusal("noise.refusal.no-level")
    beside = next((token.body for token in order.tokens if level in (None, token.body.level)), None)
    if len(to) == 4:
        return Spot(*to[:3], beside.level if beside else level)
    return Spot(*to, beside.z, beside.level) if beside else Spot(*to, floors.get(level or "", 0.0), level)
