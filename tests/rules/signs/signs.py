"""What the tests of signs share."""

from rules.model.outcome import SignCard
from tests.rules.playing import SPACE

EVERY_SET = ["homebrew", "dnd5e-2014", "dnd5e-2024", "pf2e"]
REACTIONS = ["turn", "look", "rouse", "alarm"]


def at(x, y):
    return [x * SPACE, y * SPACE, 0, None]


def sign_cards(*outcomes):
    """New ones, and those that are brought up to date."""
    return [request for outcome in outcomes for request in outcome.requests if isinstance(request, SignCard)]


def new_card(outcome):
    (made,) = sign_cards(outcome)
    assert made.is_new
    return made


def named(card):
    return sorted(card.buttons[0].tokens)
