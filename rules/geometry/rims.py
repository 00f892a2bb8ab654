"""The points along a floor's edge at which sound may pass from one storey to the next."""

from collections.abc import Callable

import numpy as np

from rules.geometry.kernel.edges import BESIDE
from rules.geometry.kernel.layouts import CORNER, RIM, Floats, Rows

_MOST_POINTS = 4000


def rim_of(outline: Floats, pitch: float, holds: Callable[[float, float], bool]) -> Rows:
    """Corners whose arms point into the floor. Short pieces, such as a curve's, share theirs."""
    runs = outline[:, 2:] - outline[:, :2]
    lengths = np.hypot(*runs.T)
    pitch = max(pitch, float(lengths.sum()) / _MOST_POINTS)
    passed = np.floor(np.cumsum(lengths) / pitch)
    counts = np.where(lengths >= pitch / 2, np.ceil(lengths / pitch), np.diff(passed, prepend=0)).astype(np.intp)
    used = np.flatnonzero(counts)
    starts, runs, counts = outline[used, :2], runs[used], counts[used]
    arms = runs[:, ::-1] * (-1, 1) / lengths[used, None]
    arms[[not holds(x, y) for x, y in (starts + runs / 2 + BESIDE * arms).tolist()]] *= -1
    pieces = np.repeat(np.arange(len(used)), counts)
    shares = (np.arange(len(pieces)) - (np.cumsum(counts) - counts)[pieces] + 0.5) / counts[pieces]
    rim = np.zeros(len(pieces), CORNER.dtype)
    rim["x"], rim["y"] = (starts[pieces] + shares[:, None] * runs[pieces]).T
    rim["arm_x"], rim["arm_y"] = arms[pieces].T
    rim["wall"] = RIM
    return rim
