"""Seeded scenes with a bit of everything, and what the engine itself says of a token that is put or walked there."""

import random
from dataclasses import replace

from rules.geometry.parts import Door, Glow
from rules.model.scene import Alertness, Sneak, State, Token
from tests.rules import happenings
from tests.rules.playing import FOOT, SPACE, Play, bystander, changed, creature, crowd, lamp, rogue, wall, zone

WIDTH, HEIGHT = 11, 8
BOUNDS = (0, 0, WIDTH * SPACE, HEIGHT * SPACE)
SENSES = [{}, {}, {"darkvision": 20}, {"darkvision": 60}, {"tremorsense": 15}, {"blindsight": 10}, {"scent": 25}]
TORCH, GLOOM = Glow(5 * FOOT, 10 * FOOT), Glow(0, 5 * FOOT, is_darkness=True)


def yard(seed, rules="homebrew", grid="square", *, plain=False):
    """With `plain`, the rogue is one space large and nobody stands beside it as cover."""
    dice = random.Random(seed)
    free = [(x + 0.5, y + 0.5) for x in range(WIDTH) for y in range(HEIGHT)]
    dice.shuffle(free)
    spaces = 1 if plain else dice.choice([1, 1, 1, 2])
    x, y = (dice.randrange(1, limit - 1) + spaces % 2 / 2 for limit in (WIDTH, HEIGHT))
    sneak = Sneak("first", 40, holding_breath=dice.random() < 0.3, cover=dice.choice([None, None, 12]))
    own = {"glow": dice.choice([None, None, None, TORCH, GLOOM]), "conditions": dice.choice([[], [], ["invisible"]])}
    things = [rogue(x, y, spaces=spaces, sneak=dice.choice([sneak, sneak, None]), **own)]
    for number in range(dice.randrange(1, 5)):
        sheet = {
            "wis": dice.randrange(-1, 5),
            "senses": dice.choice(SENSES),
            "alertness": dice.choice(list(Alertness)),
            "vision_angle": dice.choice([360, 360, 120]),
            "facing": dice.randrange(360),
            "conditions": dice.choice([[], [], [], [], ["sleeping"], ["blinded"], ["prone"]]),
            "glow": dice.choice([None, None, None, TORCH]),
        }
        things.append(creature(f"guard{number}", *free.pop(), **sheet))
    if dice.random() < 0.3:
        things[0] = replace(things[0], pins={"guard0": dice.choice(list(State))})
    if not plain and dice.random() < 0.5:
        things += [*crowd(*free.pop(), size=dice.randrange(3, 9)), bystander("ox", *free.pop(), size=3, noisy=True)]
    for number in range(dice.randrange(3, 9)):
        (x, y), (across, down) = (dice.randrange(WIDTH), dice.randrange(HEIGHT)), dice.choice([(0, 1), (1, 0)])
        for piece in range(dice.randrange(1, 6)):
            kind = dice.choice([{}, {}, {}, {"door": Door.PLAIN}, {"door": dice.choice(list(Door)), "is_locked": True}])
            kind = kind or dice.choice([{}, {}, {"top": 60}, {"top": 80}])
            start = x + piece * across, y + piece * down
            things.append(wall(*start, start[0] + across, start[1] + down, f"wall{number}-{piece}", **kind))
    things += [lamp(*free.pop(), 5, 15, id=f"lamp{number}") for number in range(dice.randrange(3))]
    if dice.random() < 0.5:
        kinds = [{"cover": 12}, {"noisy": True}, {"obscured": "light"}, {"obscured": "heavy"}]
        (x, y), kind = free.pop(), dice.choice(kinds)
        things.append(zone(x - 1, y - 1, x + 2, y + 1, **kind))
    if not plain and dice.random() < 0.5:
        things.append(
            rogue(things[0].body.x / SPACE + 1, things[0].body.y / SPACE, id="friend", sneak=Sneak("first", 40))
        )
    options = {
        "hearing_range": dice.choice([10, 30]),
        "flank_range": dice.choice([20, 60]),
        "light": dice.choice(["actual", "perceived"]),
        "ties": dice.choice(["hider", "observer"]),
    }
    light = dice.choice(["bright", "dim", "dim", "dark"])
    things = [changed(it, **happenings.features(dice)) if isinstance(it, Token) else it for it in things]
    x, y = free.pop()
    things.append(zone(x - 3, y - 2, x + 3, y + 2, "ground", terrain=happenings.terrain(dice)))
    return Play(*things, rules=rules, options=options, light=light, bounds=BOUNDS, grid=grid)


def heat(play, **args):
    return play.gm("heat", "rogue", **args).answer.data


def needs(data):
    """By grid spaces."""
    return {(x / SPACE, y / SPACE): need for x, y, need in data["spaces"]}


def afresh(play, result, at):
    """The same scene anew, where the rogue has this result and nobody has found it. It waits off the table."""
    token = play["rogue"]
    sneak = replace(token.sneak or Sneak(), id="again", result=result)
    if at != play.place("rogue"):
        sneak = replace(sneak, cover=None, holding_breath=False)
    token = replace(token, sneak=sneak, off_stage=True, body=replace(token.body, x=at[0] * SPACE, y=at[1] * SPACE))
    scene = play.scene
    things = [*(scene.tokens | {"rogue": token}).values(), *scene.walls.values(), *scene.lamps.values()]
    options = {name: getattr(play.rulings, name) for name in play.rulings.__slots__}
    light, grid = scene.settings.environment.ambient.name, scene.settings.grid
    return Play(*things, *scene.zones.values(), rules=play.engine.rules, options=options, light=light, grid=grid)


def finds(outcome):
    """Findings with no `how` are a crowd's, of someone in its midst."""
    return any(target.id == "rogue" and how for _, target, how in outcome.findings)


def is_found_at(play, at, result):
    return finds(afresh(play, result, at).set("rogue", off_stage=False))
