"""The terrain that a token stands in: the scene's, and that of the zones which hold its centre."""

from rules.engine.pair import Scope
from rules.engine.place import Place, line_fact, place_fact
from rules.model.scene import Token


@place_fact(Scope.BESIDE)
def terrain(place: Place) -> frozenset[str]:
    return place.game.settings.terrain.union(*(zone.terrain for zone in place.zones))


@line_fact
def observers_terrain(place: Place, observer: Token) -> frozenset[str]:
    return terrain.work_out(place.of(observer))
