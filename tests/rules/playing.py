"""Lays out a scene and plays it through the engine, doing Foundry's part: rolls, and moves that the rules ask for.

Positions are in grid spaces of 5 ft, and name a token's centre, so walls between spaces lie on halves:

    play = Play(rogue(0, 0), guard(8, 0), wall(0.5, -1, 0.5, 1), light="dim")
    play.hide("rogue", 15)
    play.move("rogue", (0, 3))
    assert play.state("guard", "rogue") == "unnoticed"

Each step returns the engine's `Outcome`. Every line that a step produces must word in full, in every language.
"""

import re
from dataclasses import fields, is_dataclass, replace
from itertools import count

from bridge.protocol.wording import LANGUAGES, phrases, word
from rules.engine import Engine
from rules.geometry.parts import Area, Barrier, Body, Brightness, Door, Environment, Glow, Lamp, Outline, Wall
from rules.model.events import Command, Deed, TokenChanged, Waypoint
from rules.model.lines import Line
from rules.model.memory import Spot
from rules.model.outcome import Answer, Card, Move, ShutDoor, Walk
from rules.model.rulings import Rulings
from rules.model.scene import Combat, Combatant, MarkedWall, Scene, Settings, Side, Sneak, Stats, Token, Zone
from rules.sets import RULE_SETS

SPACE, FOOT = 100, 20
_STATS, _BODY = ({field.name for field in fields(kind)} for kind in (Stats, Body))
_numbers = count()


def changed(token, **values):
    """The token with any of its own fields, its stats' or its body's replaced. `at` is (x, y) or (x, y, z)."""
    values |= {name: frozenset(values[name]) for name in ("conditions", "keen", "features") if name in values}
    values |= {axis: length * SPACE for axis, length in zip("xyz", values.pop("at", ()), strict=False)}
    stats = {name: values.pop(name) for name in _STATS & values.keys()}
    body = {name: values.pop(name) for name in _BODY & values.keys()}
    return replace(token, stats=replace(token.stats, **stats), body=replace(token.body, **body), **values)


def creature(id, x, y, spaces=1, **values):
    """A hostile commoner, unless told otherwise."""
    side = spaces * SPACE
    return changed(Token(id, id, Body(id, x * SPACE, y * SPACE, side, side, tallness=side)), **values)


def hero(id, x, y, **values):
    return creature(id, x, y, **{"side": Side.FRIENDLY, "is_player_character": True} | values)


def bystander(id, x, y, **values):
    return creature(id, x, y, side=Side.NEUTRAL, **values)


def rogue(x, y, id="rogue", **values):
    return hero(id, x, y, **values)


def guard(x, y, id="guard", **values):
    """Passive Perception 12."""
    return creature(id, x, y, **{"perception_proficiency": 1} | values)


def goblin(x, y, id="goblin", **values):
    """Passive Perception 9, with darkvision."""
    return creature(id, x, y, **{"wis": -1, "senses": {"darkvision": 60}} | values)


def crowd(x, y, size=6):
    """Bystanders `folk0`, `folk1`… around a space. The first stands east of it, and the second west."""
    ring = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)]
    return [bystander(f"folk{number}", x + dx, y + dy) for number, (dx, dy) in enumerate(ring[:size])]


def wall(x0, y0, x1, y1, id=None, clue=None, barrier=None, **values):
    barriers = dict.fromkeys(("sight", "light", "sound"), barrier or Barrier())
    ends = (length * SPACE for length in (x0, y0, x1, y1))
    return MarkedWall(Wall(id or f"unnamed{next(_numbers):06}", *ends, **barriers | values), clue)


def door(x0, y0, x1, y1, id="door", **values):
    return wall(x0, y0, x1, y1, id, **{"door": Door.PLAIN} | values)


def lamp(x, y, bright=0, dim=0, id="lamp", **glow):
    """The radii are in feet."""
    return Lamp(id, x * SPACE, y * SPACE, Glow(bright * FOOT, dim * FOOT, **glow))


def zone(x0, y0, x1, y1, id="zone", **values):
    """Holds the spaces from (x0, y0) to (x1, y1), both included."""
    left, top, right, bottom = (
        (length + half) * SPACE for length, half in ((x0, -0.5), (y0, -0.5), (x1, 0.5), (y1, 0.5))
    )
    return Zone(Area(id, (Outline(((left, top), (right, top), (right, bottom), (left, bottom))),)), id, **values)


def scene_of(*things, light="bright", **settings):
    """`light` is the ambient light; with None, only lamps shine."""
    scene = Scene(Settings(environment=Environment(ambient=light and Brightness[light.upper()]), **settings))
    for thing in things:
        match thing:
            case Token():
                scene.tokens[thing.id] = thing
            case MarkedWall():
                scene.walls[thing.wall.id] = thing
            case Lamp():
                scene.lamps[thing.id] = thing
            case Zone():
                scene.zones[thing.area.id] = thing
    return scene


def card(outcome, token=None):
    """The event's one card for the GM, or for a token's players; an empty one if there is none."""
    cards = [request for request in outcome.requests if isinstance(request, Card) and request.token == token]
    assert len(cards) <= 1
    return cards[0] if cards else Card(token)


def codes(message):
    """Of a card's or an answer's lines."""
    return [line.code for line in message.lines]


def text(message):
    return " ".join(word(line) for line in message.lines)


def buttons(message):
    return [button.action for button in message.buttons]


def check_wording(thing):
    if isinstance(thing, Line):
        for language in LANGUAGES:
            assert thing.code in phrases(language), f"{thing.code} has no wording in {language}"
            unfilled = set(re.findall(r"\{(\w+)\}", phrases(language)[thing.code])) - thing.args.keys()
            assert not unfilled, f"{thing.code} leaves {unfilled} unfilled in {language}"
        check_wording(list(thing.args.values()))
    elif isinstance(thing, list | tuple | dict):
        for part in thing.values() if isinstance(thing, dict) else thing:
            check_wording(part)
    elif is_dataclass(thing) and not isinstance(thing, Token):
        check_wording([getattr(thing, field.name) for field in fields(thing)])


def _as_sent(args):
    """`from` is a keyword in Python, so tests spell it `named`."""
    return {"from" if name == "named" else name: value for name, value in args.items()}


class Play:
    def __init__(self, *things, rules="homebrew", options=None, **settings):
        """`rules` is a name or a rule set; `options` holds rulings by name; `settings` are as for `scene_of`."""
        self.scene = scene_of(*things, **settings)
        self.rulings = Rulings(**options or {})
        self.engine = Engine(self.scene, RULE_SETS.get(rules, rules), self.rulings)
        self.standings = {}
        self.walks_at_once, self.on_the_way = True, []
        self._sneaks = count(1)
        self.opening = self._take(self.engine.start())

    def __getitem__(self, token):
        return self.scene.tokens[token]

    def place(self, token):
        return self[token].body.x / SPACE, self[token].body.y / SPACE

    @property
    def memories(self):
        return {token: standing.memory for token, standing in self.standings.items()}

    def verdict(self, target):
        return self.standings[target].verdict

    def state(self, observer, target):
        """What the stored verdict says of a sneaking target; for any other, what the rules explain."""
        if verdict := self.verdict(target):
            return verdict.states.get(observer, "unnoticed")
        return self.explain(observer, target).state

    def explain(self, observer, target):
        explanation = self.engine.explain(self[observer], self[target])
        check_wording(explanation)
        return explanation

    def apply(self, *changes):
        """One event. A token stands for itself being added or changed, with no path."""
        return self._take(self.engine.apply([TokenChanged(it) if isinstance(it, Token) else it for it in changes]))

    def set(self, token, **values):
        return self.apply(changed(self[token], **values))

    def hidden(self, token, result=None, **sneak):
        """The change that hides a token, for `apply`."""
        return replace(self[token], sneak=Sneak(f"sneak{next(self._sneaks)}", result, **sneak))

    def hide(self, token, result=None, **sneak):
        return self.apply(self.hidden(token, result, **sneak))

    def walked(self, token, *path, teleport=False, continues=False, turns=None):
        """The change that moves a token through each point of a path, for `apply`."""
        stops = [changed(self[token], at=point) for point in path]
        return TokenChanged(stops[-1], tuple(Waypoint(stop.body, teleport) for stop in stops), continues, turns)

    def move(self, token, *path, **how):
        return self.apply(self.walked(token, *path, **how))

    def swing(self, door="door"):
        """Open a closed door, or close an open one."""
        marked = self.scene.walls[door]
        return self.apply(replace(marked, wall=replace(marked.wall, is_open=not marked.wall.is_open)))

    def turn(self, current, round=1):
        """Start a combat with every token in it, or pass the turn."""
        combat = self.scene.combat or Combat("fight", combatants=tuple(map(Combatant, self.scene.tokens)))
        return self.apply(replace(combat, round=round, current=current))

    def deed(self, token, kind, **values):
        sneak = self[token].sneak
        return self.apply(Deed(token, kind, **{"sneak": sneak and sneak.id} | values))

    def gm(self, action, *tokens, targets=(), **args):
        return self._take(self.engine.command(Command(action, tokens, tuple(targets), _as_sent(args))))

    def player(self, action, *tokens, targets=(), **args):
        owns = frozenset(token.id for token in self.scene.tokens.values() if token.is_player_character)
        return self._take(self.engine.command(Command(action, tokens, tuple(targets), _as_sent(args), False, owns)))

    def press(self, message, action):
        """The GM clicks a button on a card or an answer."""
        (button,) = (button for button in message.buttons if button.action == action)
        return self.gm(action, *button.tokens, **button.args)

    def roll(self, rolls, total=None):
        """Make the rolls that the rules asked for, in one event. Each check comes up as `total`."""
        changes = []
        for roll in rolls:
            result = max(min(total, roll.at_most or total), roll.at_least or -1000) if roll.check else roll.total
            if roll.sneak:
                sneak = replace(roll.sneak, id=f"sneak{next(self._sneaks)}", result=result)
                changes.append(replace(self[roll.token], sneak=sneak))
            else:
                changes.append(
                    Deed(roll.token, total=result, **roll.deed | {"targets": tuple(roll.deed.get("targets", ()))})
                )
        return self.apply(*changes)

    def carry_out(self, walk):
        """Make a walk that the rules asked for. What comes of it is added to `on_the_way`."""
        token, place = self[walk.origin.id], len(self.on_the_way)
        if Spot.of(walk.origin).is_place_of(token.body):
            outcomes = [self.swing(door) for door in walk.doors if not self.scene.walls[door].wall.is_open]
            end, path = replace(self[token.id], body=walk.path[-1]), tuple(map(Waypoint, walk.path))
            outcomes.append(
                self.apply(TokenChanged(end, path, turns=token.body.vision_angle < 360, was_asked_for=True))
            )
            self.on_the_way[place:place] = outcomes

    def _take(self, outcome):
        while outcome.answer is not None and not isinstance(outcome.answer, Answer):
            try:
                next(outcome.answer)
            except StopIteration as done:
                outcome.answer = done.value
        check_wording([outcome.requests, outcome.answer, outcome.findings])
        self.scene_memory = outcome.scene_memory
        self.standings = {id: it for id, it in (self.standings | outcome.standings).items() if id in self.scene.tokens}
        moves = [request.to for request in outcome.requests if isinstance(request, Move)]
        if moves := [body for body in moves if body.id in self.scene.tokens]:
            self.apply(*(replace(self[body.id], body=Spot.of(body).holding(self[body.id].body)) for body in moves))
        for request in outcome.requests:
            if isinstance(request, ShutDoor):
                self.swing(request.wall)
            elif isinstance(request, Walk) and self.walks_at_once:
                self.carry_out(request)
        return outcome
