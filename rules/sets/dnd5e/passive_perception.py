"""Passive Perception by the book, by whichever sense serves best.

Dim light hampers the eyes, a closed door ears and nose, and being busy all of them.
"""

from rules.common.busy import is_busy
from rules.common.senses.sense import HEARING, SIGHT
from rules.engine.pair import Pair
from rules.engine.parts import Rule
from rules.geometry.parts import Brightness
from rules.model.creatures import is_asleep
from rules.sets.dnd5e.contact import Contact
from rules.sets.dnd5e.contest import (
    DIM_LIGHT_HINDERS,
    PASSIVE_PERCEPTION,
    PERCEPTION_EDGE,
    Edge,
    Terms,
    by_best_sense,
)


def _passive(pair: Pair, contact: Contact) -> Terms:
    stats, muffled = pair.observer.stats, contact.behind_door
    edges = dict.fromkeys(contact.senses, Edge())
    if contact.by_eye:
        is_hindered = contact.light is Brightness.DIM and pair.answer(DIM_LIGHT_HINDERS, True)
        edges[SIGHT] = Edge("sight" in stats.keen, is_hindered)
    if contact.hears:
        edges[HEARING] = Edge("hearing" in stats.keen, HEARING in muffled or is_asleep(pair.observer))
    by_air = (sense.name for sense in contact.special if sense.comes_by_air)
    edges |= {name: Edge("smell" in stats.keen, name in muffled) for name in by_air}
    return [("passive", stats.passive_perception), *by_best_sense(pair, edges)]


def _while_busy(edge: Edge, pair: Pair, sense: str) -> Edge:
    return edge._replace(disadvantage=True) if is_busy(pair.observer) else edge


RULE = Rule(PASSIVE_PERCEPTION.filled_by(_passive), PERCEPTION_EDGE.changed_by(_while_busy))
