"""Finishes the pair codes for which sound's way round corners must be searched, before and after that search."""

from math import inf

from rules.geometry.kernel.compiling import brief_entry, inner
from rules.geometry.kernel.layouts import Codes, Floats, Indices, Rows
from rules.geometry.kernel.pairs import MAY_BEND, band_of
from rules.geometry.kernel.plane import bulk_of

# The lowest bits of the two ways' bands in a code. Each counts from 1, and 0 means no way.
OPEN_WAY, WAY = 27, 39
UNCHANGED = -1
FARTHEST = 1e8  # pixels, in place of a range without limit


@inner
def _way_band(length: float, limits: Floats) -> int:
    return band_of(length, limits) + 1 if length < inf else 0


@brief_entry
def ears_of_changes(bodies: Rows, space: float, shifts: Indices, changes: Codes, ears: Rows) -> None:
    """Write an ear for each of `compare_pairs`' changes that MAY_BEND."""
    count = shift = 0
    for number in range(len(changes)):
        while shifts[shift, 3] <= number:
            shift += 1
        if changes[number, 1] & MAY_BEND:
            ear, maker, listener = ears[count], shifts[shift, 0], changes[number, 0]
            ear.maker, ear.listener, ear.x, ear.y = maker, listener, bodies[maker].x, bodies[maker].y
            ear.reach = min(bodies[listener].earshot + bulk_of(bodies[maker], bodies[listener], space), FARTHEST)
            count += 1


@brief_entry
def finish_changes(bodies: Rows, space: float, limits: Floats, ears: Rows, changes: Codes, codes: Codes) -> None:
    """Put the ways that were found into those changes, and into the stored `codes`."""
    count = 0
    for number in range(len(changes)):
        if changes[number, 1] & MAY_BEND:
            ear = ears[count]
            bulk, old = bulk_of(bodies[ear.maker], bodies[ear.listener], space), codes[ear.maker, ear.listener]
            code = changes[number, 1] ^ MAY_BEND
            code |= _way_band(ear.open_way - bulk, limits) << OPEN_WAY | _way_band(ear.way - bulk, limits) << WAY
            codes[ear.maker, ear.listener] = code << 1 | old & 1
            changes[number, 1] = UNCHANGED if code == old >> 1 else code
            count += 1
