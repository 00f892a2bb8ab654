"""Traps and secret doors to lay out, and ways to read what became of them."""

from dataclasses import replace

from rules.geometry.parts import Door
from rules.model.outcome import Roll
from rules.model.scene import Clue
from tests.rules.playing import SPACE, bystander, card, codes, door, zone

RULES = ["homebrew", "dnd5e-2014", "dnd5e-2024", "pf2e"]
FINDINGS = {"card.clue", "clues.card.found", "clues.card.several", "clues.card.several-text"}


def pit(x, y, dc=15, rank=1, id="pit", text="", lies_at=None, **area):
    """Its rank keeps a Pathfinder who is not Searching from rolling against it."""
    made = zone(x, y, x, y, id, clue=Clue("", text, dc, True, rank), lies_at=lies_at)
    return replace(made, area=replace(made.area, **area))


def secret_door(x, y, dc=15, text="", focus=""):
    """On the east side of a space."""
    return door(x + 0.5, y - 0.5, x + 0.5, y + 0.5, door=Door.SECRET, clue=Clue(focus, text, dc))


def hazard(x, y, **values):
    """Stealth DC 20, and hidden with Foundry's switch."""
    usual = {"is_object": True, "is_hazard": True, "stealth": 10, "off_stage": True}
    return bystander("spears", x, y, **usual | values)


def on_level(token, level):
    return replace(token, body=replace(token.body, level=level))


def finds(outcome):
    return not FINDINGS.isdisjoint(codes(card(outcome)))


def springs(outcome):
    return any(code.startswith("clues.card.sprung") for code in codes(card(outcome)))


def rolls(outcome):
    return [request for request in outcome.requests if isinstance(request, Roll)]


def marks(play, token):
    return [(mark.kind, mark.at.x / SPACE, mark.at.y / SPACE) for mark in play.standings[token].marks]
