"""What a player's gauge calls 5e's cover."""

from collections.abc import Mapping

from rules.common.cover import FULL, GOOD, SLIGHT, best_cover
from rules.engine.pair import Pair
from rules.engine.parts import Plug
from rules.heat.gauge_hooks import SHELTER, Shelter


def named(names: Mapping[int, str]) -> Plug:
    def shelter(pair: Pair) -> Shelter:
        cover = best_cover(pair)
        return Shelter(cover.value, names[cover.value]) if cover else Shelter(0, "none")

    return SHELTER.filled_by(shelter)


BY_THE_BOOK = named({SLIGHT: "half", GOOD: "three-quarters", FULL: "total"})
