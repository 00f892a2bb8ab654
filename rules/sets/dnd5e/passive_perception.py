"""Passive Perception by the book, by whichever sense serves best: dim light hampers the eyes, a door ears and nose."""

from rules.engine.pair import Pair
from rules.engine.parts import Rule
from rules.geometry.parts import Brightness, Sound
from rules.model.creatures import is_asleep
from rules.sets.dnd5e.contact import Contact
from rules.sets.dnd5e.contest import PASSIVE_PERCEPTION, Edge, Terms, mode_terms, ordinary_passive, total


def _passive(pair: Pair, contact: Contact) -> Terms:
    stats, muffled = pair.observer.stats, pair.view.sound == Sound.MUFFLED
    edges = []
    if contact.by_eye:
        edges.append(Edge("sight" in stats.keen, contact.light is Brightness.DIM))
    if contact.hears:
        edges.append(Edge("hearing" in stats.keen, muffled or is_asleep(pair.observer)))
    edges += [Edge("smell" in stats.keen, muffled) if sense.comes_by_air else Edge() for sense in contact.special]
    best = max((mode_terms(stats, edge) for edge in edges or [Edge()]), key=total)
    return [("passive", ordinary_passive(stats)), *best]


RULE = Rule(PASSIVE_PERCEPTION.filled_by(_passive))
