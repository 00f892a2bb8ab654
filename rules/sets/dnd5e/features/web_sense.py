"""Web Sense: whatever touches the same web is located, with no contest, and whatever stands between."""

from math import inf

from rules.common.senses.sense import Sense
from rules.common.terrain import terrain
from rules.engine.pair import Pair
from rules.engine.parts import Feature
from rules.engine.place import Place, line_fact
from rules.model.scene import Token
from rules.sets.dnd5e.features.plugs import gives_sense, pinpoints_by

WEB = "web"


@line_fact
def _share_a_web(place: Place, observer: Token) -> bool:
    theirs = {zone.area.id for zone in place.of(observer).zones if WEB in zone.terrain}
    return any(zone.area.id in theirs for zone in place.zones)


def _reaches(pair: Pair, lines: int) -> bool:
    return WEB in pair.game.settings.terrain or (WEB in pair.fact(terrain) and pair.fact(_share_a_web))


SENSE = Sense("web-sense", reaches=_reaches, is_a_feature=True)
RULE = Feature(SENSE.name, SENSE, gives_sense(SENSE.name, inf), pinpoints_by(SENSE))
