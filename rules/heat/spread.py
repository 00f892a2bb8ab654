"""The spaces that a noise spreads over, as the GM or a player is shown them."""

from dataclasses import replace

import numpy as np

from rules.engine.context import Context
from rules.geometry.parts import Body
from rules.geometry.space import Space
from rules.heat.command import MOST_SPACES
from rules.heat.lattice import Lattice
from rules.heat.rehearsal import ForPlayer, Mask
from rules.model.jobs import Work
from rules.model.scene import Json, Settings, Token


def spread(context: Context, maker: Body, reach: float, toll: float, shown_to: Token | None) -> Work[dict[str, Json]]:
    """Lengths are in pixels. The scene is read at once, so nothing that happens afterwards reaches the answer."""
    settings = context.scene.settings
    # The grid's own spaces, whatever the maker's size. Only a token says where those of a hex grid lie.
    model = shown_to or next((each for each in context.on_stage() if _is_on_a_hex(each.body, settings)), None)
    size = settings.environment.space
    lattice = Lattice(settings, replace(model.body if model else maker, width=size, height=size), MOST_SPACES, maker)
    if shown_to is None:
        return _done(_spaces(context.space, lattice, np.ones(len(lattice.points), np.bool_), maker, reach, toll))
    return _as_known(ForPlayer(context, shown_to), lattice, maker, reach, toll)


def _is_on_a_hex(body: Body, settings: Settings) -> bool:
    return settings.grid.startswith("hex") and min(body.width, body.height) <= settings.environment.space + 1


def _done(data: dict[str, Json]) -> Work[dict[str, Json]]:
    yield
    return data


def _as_known(rehearsal: ForPlayer, lattice: Lattice, maker: Body, reach: float, toll: float) -> Work[dict[str, Json]]:
    yield from rehearsal.prepare()
    shown = yield from rehearsal.shown(lattice)
    return _spaces(rehearsal.state.space, lattice, shown, maker, reach, toll)


def _spaces(space: Space, lattice: Lattice, shown: Mask, maker: Body, reach: float, toll: float) -> dict[str, Json]:
    points = lattice.points[shown]
    feet = space.sound_over(maker, points, reach, toll) / space.environment.foot
    spaces = np.column_stack((points.round(2), feet.round(1)))[feet < np.inf].tolist()
    return {"size": lattice.size, "shape": lattice.shape, "partial": lattice.is_partial, "spaces": spaces}
