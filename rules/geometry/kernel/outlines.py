"""What a segment or a point is to an area's traced outline, whose rows are (x0, y0, x1, y1)."""

from math import inf

from rules.geometry.kernel.compiling import entry
from rules.geometry.kernel.layouts import TOLERANCE, Floats
from rules.geometry.kernel.plane import length


@entry
def meet_outline(outline: Floats, x0: float, y0: float, x1: float, y1: float) -> float:
    """The share of a segment that lies before it first crosses or touches an outline; or inf."""
    dx, dy = x1 - x0, y1 - y0
    share = inf
    for row in range(len(outline)):
        ax, ay, bx, by = outline[row, 0] - x0, outline[row, 1] - y0, outline[row, 2] - x0, outline[row, 3] - y0
        if (dx * ay - dy * ax) * (dx * by - dy * bx) > 0:
            continue
        ex, ey = bx - ax, by - ay
        if abs(ax + bx - dx) > abs(ex) + abs(dx) + TOLERANCE or abs(ay + by - dy) > abs(ey) + abs(dy) + TOLERANCE:
            continue
        before, after = ey * ax - ex * ay, ex * (dy - ay) - ey * (dx - ax)
        if before == 0 and after == 0:  # along the piece
            nearer_end = min(ax * dx + ay * dy, bx * dx + by * dy)
            share = min(share, nearer_end / (dx * dx + dy * dy) if nearer_end > 0 else 0.0)
        elif before * after <= 0:
            share = min(share, before / (before - after))
    return share


@entry
def nearest_on(outline: Floats, x: float, y: float) -> tuple[float, float]:
    """The nearest point of an outline; the point itself, if the outline is empty."""
    least, nearest = inf, (x, y)
    for row in range(len(outline)):
        x0, y0 = outline[row, 0], outline[row, 1]
        dx, dy = outline[row, 2] - x0, outline[row, 3] - y0
        share = min(max(((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy), 0.0), 1.0)
        distance = length(x0 + share * dx - x, y0 + share * dy - y)
        if distance < least:
            least, nearest = distance, (x0 + share * dx, y0 + share * dy)
    return nearest
