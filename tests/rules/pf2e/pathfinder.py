"""Plays Pathfinder scenes. The goblin's Perception DC is 12, and the rogue's Stealth DC 15."""

from dataclasses import replace

from rules.model.events import Deed
from rules.model.outcome import Tracker
from rules.model.scene import Combat, Combatant, Initiative, Sneak
from tests.rules.playing import Play, creature, hero, wall, zone

SNEAKING = Sneak("avoiding")


def rogue(x, y, id="rogue", **values):
    return hero(id, x, y, **{"stealth": 5, "perception_dc": 15, "sneak": SNEAKING} | values)


def goblin(x, y, id="goblin", **values):
    return creature(id, x, y, **{"stealth": 5, "perception_dc": 12} | values)


def stealth(total, die=None, circumstance=0):
    return Initiative("stealth", total, die, circumstance)


def perception(total):
    return Initiative("perception", total)


def tracker(outcome):
    return [(request.step, request.initiatives) for request in outcome.requests if isinstance(request, Tracker)]


class Encounter(Play):
    def __init__(self, *things, **settings):
        super().__init__(*things, rules="pf2e", **settings)

    def gather(self, *tokens):
        """Put tokens, by default all, in the tracker."""
        combat = self.scene.combat or Combat("fight")
        added = tuple(map(Combatant, tokens or self.scene.tokens))
        return self.apply(replace(combat, combatants=combat.combatants + added))

    def initiative(self, **rolls):
        """As in Foundry, the tracker changes first, and the flags follow."""
        if combat := self.scene.combat:
            rows = (Combatant(id, rolls[id].total if rolls.get(id) else value) for id, value in combat.combatants)
            self.apply(replace(combat, combatants=tuple(rows)))
        return self.apply(*(replace(self[token], initiative=roll) for token, roll in rolls.items()))

    def check(self, token, kind, total, die=None, **values):
        return self.apply(Deed(token, kind, total, die, **values))

    def states(self):
        return {id: dict(self.verdict(id).states) for id, token in self.scene.tokens.items() if token.sneak}


def fight(*things, **settings):
    """An encounter in its third round, on the rogue's turn, in which nobody has sneaked yet."""
    play = Encounter(*things, **settings)
    play.turn("rogue", round=3)
    return play


def random_encounter(dice):
    spots = dice.sample([(x, y) for x in range(7) for y in range(7)], 6)
    tokens = [
        (rogue, goblin)[number % 2](*spot, f"token{number}", sneak=dice.choice([SNEAKING, SNEAKING, None]))
        for number, spot in enumerate(spots)
    ]
    things = [*tokens, zone(0, 0, 2, 6, cover=dice.choice([8, 12, 16])), wall(3.5, 0.2, 3.5, dice.uniform(1, 6))]
    rolls = {token.id: (stealth if token.sneak else perception)(dice.randint(4, 28)) for token in tokens}
    return things, rolls, dice.choice(["bright", "dim", "dark"])
