"""The spaces that a noise spreads over, as the GM or a player is shown them. Lengths are in pixels."""

from dataclasses import replace

import numpy as np

from rules.engine.context import Context
from rules.engine.queries import Queries
from rules.geometry.kernel.layouts import Floats
from rules.geometry.parts import Body, SoundWay
from rules.geometry.space import Space
from rules.heat.command import MOST_SPACES
from rules.heat.lattice import Lattice
from rules.heat.rehearsal import ForPlayer
from rules.model.jobs import Work
from rules.model.scene import Json, Settings, Token

Spread = dict[str, Json]

_MOST_SPACES_IN_FULL = 30  # of reach. A louder noise is drawn on every other square, which halves its cost


def whole_spread(scene: Queries, maker: Body, reach: float, toll: float) -> tuple[Spread, dict[str, SoundWay]]:
    """With the ways to every token, which the same search finds."""
    settings = scene.scene.settings
    # Only a token says where the spaces of a hex grid lie.
    model = next((each.body for each in scene.on_stage() if _is_on_a_hex(each.body, settings)), maker)
    lattice = _spaces_of(settings, model, maker)
    if reach <= _MOST_SPACES_IN_FULL * lattice.size or lattice.shape != "square":
        return _over(scene.space, lattice, lattice.points, maker, reach, toll)
    points = lattice.points.reshape(-1, lattice.line_length, 2)[::2, ::2].reshape(-1, 2)
    spread, ways = _over(scene.space, lattice, points, maker, reach, toll)
    return spread | {"size": 2 * lattice.size}, ways


def known_spread(context: Context, maker: Body, reach: float, toll: float, shown_to: Token) -> Work[Spread]:
    """The scene is copied at once, so nothing that happens afterwards reaches the answer."""
    rehearsal, lattice = ForPlayer(context, shown_to), _spaces_of(context.scene.settings, shown_to.body, maker)

    def work() -> Work[Spread]:
        yield from rehearsal.prepare()
        shown = yield from rehearsal.shown(lattice)
        return _over(rehearsal.state.space, lattice, lattice.points[shown], maker, reach, toll)[0]

    return work()


def _spaces_of(settings: Settings, model: Body, maker: Body) -> Lattice:
    """The grid's own, whatever the maker's size."""
    size = settings.environment.space
    return Lattice(settings, replace(model, width=size, height=size), MOST_SPACES, maker)


def _is_on_a_hex(body: Body, settings: Settings) -> bool:
    return settings.grid.startswith("hex") and min(body.width, body.height) <= settings.environment.space + 1


def _over(
    space: Space, lattice: Lattice, points: Floats, maker: Body, reach: float, toll: float
) -> tuple[Spread, dict[str, SoundWay]]:
    lengths, ways = space.sound_over(maker, points, reach, toll)
    feet = lengths / space.environment.foot
    spaces = np.column_stack((points.round(2), feet.round(1)))[feet < np.inf].tolist()
    return {"size": lattice.size, "shape": lattice.shape, "partial": lattice.is_partial, "spaces": spaces}, ways
