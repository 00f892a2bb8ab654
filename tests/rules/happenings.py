"""Seeded random scenes, and random things that happen in them."""

from dataclasses import replace
from math import inf

from rules.engine.parts import FeatureName
from rules.geometry.parts import Brightness, Door, Glow
from rules.model.events import Deed, Removed
from rules.model.memory import Spot
from rules.model.scene import Alertness, Clue, Combat, Combatant, Initiative, Side, Size, Sneak, State, Vigilance
from rules.sets import RULE_SETS
from tests.rules.playing import SPACE, Play, changed, creature, crowd, door, lamp, wall, zone
from tests.simulation.seeds import seeds

RULES = ["homebrew", "homebrew", "homebrew", "dnd5e-2014", "dnd5e-2024", "pf2e", "pf2e"]
SEEDS = seeds(len(RULES))
WIDTH = 11
CONDITIONS = ["invisible", "blinded", "deafened", "sleeping", "unconscious", "dead", "concentrating"]
CONDITIONS += ["petrified", "flying", "burrowing", "ethereal", "silenced", "cover-half", "prone"]
SENSES = ["darkvision", "blindsight", "truesight", "tremorsense", "scent", "devils-sight", "ethereal-sight"]
SENSES += ["echolocation", "lifesense", "thoughtsense", "wavesense"]
FEATURES = sorted({feature.identifier for rules in RULE_SETS.values() for feature in rules.declared(FeatureName)})
TERRAINS = ["stone", "rubble", "snow", "underbrush", "water", "web", "sunlight"]
GLOWS = [None, Glow(200, 400), Glow(0, 150, is_darkness=True)]
FOR_PLAYERS = [
    *("hide", "blend", "search", "point", "why", "watchers", "recheck"),
    *("status", "breath", "reroll", "object", "vigilant", "throw"),
]
FOR_THE_GM = ["undo"] * 4 + ["alarm", "standdown", "check", "restore", "distract", "listen", "hint", "pin", "ambient"]
FOR_THE_GM += ["sunlight", "correct-total", "patrol", "patrol", "tell-found"]
OF_CLUES = ["clue", "mark-door", "clues", "arm"]
FOR_PATHFINDERS = ["hide", "sneak", "step", "search", "point", "why", "watchers", "recheck", "cover", "speak", "acted"]
FOR_PATHFINDERS += ["throw"]
FOR_EVERY_GM = ["noise", "noise", "turn", "look", "rouse", "alarm"]
FOR_THEIR_GM = ["undo"] * 4 + ["roll-initiative", "pass", "start", "expose", "pin", "ambient", "patrol", "patrol"]
DEEDS = ["attack", "spell", "tool", "search", "reroll", "crowd-check", "attack", "group-hide"]
PATHFINDER_DEEDS = ["attack", "aim", "act", "item", "point", "search", "hide", "hide", "sneak", "sneak"]


def is_pathfinder(play):
    return play.engine.rules.name == "pf2e"


def players_actions(play):
    return FOR_PATHFINDERS if is_pathfinder(play) else FOR_PLAYERS


def all_actions(play):
    return players_actions(play) + (FOR_THEIR_GM if is_pathfinder(play) else FOR_THE_GM) + OF_CLUES + FOR_EVERY_GM


def plays(seed, rng, scenes, **rulings):
    """One for each list of things, all with the same rules, rulings and light."""
    light = rng.choice(["bright", "dim", "dark"])
    options = {
        "light": rng.choice(["actual", "perceived"]),
        "reroll": rng.choice(["ask", "auto"]),
        "hearing_range": rng.choice([10, 30]),
        "flank_range": rng.choice([20, 60]),
        "unseen_attackers": rng.choice(["sneaks", "everyone"]),
        "cover_at_initiative": rng.random() < 0.3,
    }
    return [Play(*things, rules=RULES[seed % len(RULES)], options=options | rulings, light=light) for things in scenes]


def spot(rng):
    return rng.randrange(WIDTH), rng.randrange(WIDTH // 2)


def sneak(rng, tokens=()):
    return Sneak(
        f"sneak{rng.getrandbits(32)}",
        rng.choice([None, *range(5, 26, 3)]),
        holding_breath=rng.random() < 0.2,
        cover=rng.choice([None, None, 12]),
        left_out=frozenset(token for token in tokens if rng.random() < 0.1),
    )


def token(rng, id):
    side = rng.choice([Side.FRIENDLY, Side.FRIENDLY, Side.HOSTILE, Side.HOSTILE, Side.NEUTRAL])
    made = creature(id, *spot(rng), rng.choice([1, 1, 1, 2]), side=side, is_player_character=side is Side.FRIENDLY)
    made = changed(made, wis=rng.randint(-1, 4), sneak=sneak(rng) if rng.random() < 0.4 else None)
    return changed(made, **trait(rng, [id]) | trait(rng, [id]) | features(rng))


def features(rng):
    """Of every game, since a rule set must ignore the other's."""
    chance = rng.choice([0, 0.1, 0.3])
    sheet = {"level": rng.randrange(3), "editions": {"default": rng.choice(["2014", "2024"])}}
    return {"features": [feature for feature in FEATURES if rng.random() < chance], **sheet}


def terrain(rng):
    return frozenset(rng.sample(TERRAINS, 3))


def trait(rng, tokens):
    return rng.choice(
        [
            {"conditions": rng.sample(CONDITIONS, rng.randint(0, 1))},
            {"conditions": rng.choice([[], ["invisible"]])},
            {"senses": {rng.choice(SENSES): rng.choice([10, 30, 60])}},
            {"keen": rng.sample(["sight", "hearing", "smell"], 2)},
            features(rng),
            {"glow": rng.choice(GLOWS)},
            {"vision_angle": rng.choice([90, 360]), "facing": rng.choice([0, 90, 180])},
            {"off_stage": rng.random() < 0.4},
            {"side": rng.choice(list(Side))},
            {"alertness": rng.choice(list(Alertness)), "busy": rng.random() < 0.3},
            {"size": rng.choice(list(Size)), "cover": rng.choice([None, 16]), "noisy": rng.random() < 0.3},
            {"pins": {rng.choice(tokens): rng.choice(list(State))} if rng.random() < 0.7 else {}},
            {"patrol": tuple(Spot(x * SPACE, y * SPACE) for x, y in (spot(rng) for _ in range(3)))},
            {"dashing": True, "hit_points": rng.randint(0, 9)},
            {"sight_range": rng.choice([0, 15, 25, inf]), "is_object": rng.random() < 0.2},
            {"vigilance": Vigilance("enemies"), "clue": Clue("", "A limp.", 12)},
            {"is_searching": True, "perception_rank": rng.randrange(3)},
            {"is_hazard": True, "is_object": True, "off_stage": rng.random() < 0.5},
        ]
    )


def scenery(rng):
    (x, y), number = spot(rng), rng.randrange(3)
    ends = x + 0.5, y - 0.5, x + 0.5 + rng.choice([0, 0, 2]), y + rng.choice([0.5, 2.5])
    marks = rng.choice([{"cover": 12}, {"noisy": True}, {"obscured": "heavy"}, {"clue": Clue("", "Tracks.")}])
    return rng.choice(
        [
            wall(*ends, id=f"wall{number}"),
            wall(*ends, id=f"wall{number}", bottom=0, top=rng.choice([20, 60, 80, 150])),
            door(*ends, id=f"door{number}", is_open=rng.random() < 0.5),
            lamp(x, y, 10, 20, id=f"lamp{number}", is_darkness=rng.random() < 0.2, priority=rng.choice([0, 0, 4])),
            zone(x, y, x + 2, y + 1, id=f"zone{number}", **marks),
            trap(rng, f"zone{number}") if number else door(*ends, id="wall0", door=Door.SECRET, clue=Clue("", "", 12)),
            zone(x - 3, y - 2, x + 3, y + 2, id=f"zone{number}", terrain=terrain(rng)),
        ]
    )


def trap(rng, id):
    x, y = spot(rng)
    return zone(x, y, x, y, id, clue=Clue(rng.choice(["", "traps"]), "", rng.randint(8, 20), True, rng.randrange(2)))


def things(rng):
    tokens = [token(rng, f"t{number}") for number in range(9)]
    folk = crowd(tokens[0].body.x / SPACE, tokens[0].body.y / SPACE, rng.choice([0, 0, 3, 6]))
    return [*tokens, *folk, *(scenery(rng) for _ in range(8))]


def change(rng, play, tokens):
    """One change to the scenery, the combat, or one of `tokens`."""
    scene, who = play.scene, play[rng.choice(tokens)]
    match rng.choices(["walk", "jump", "hide", "reveal", "trait", "deed", "turn", "other"], [6, 1, 4, 1, 4, 2, 2, 4])[
        0
    ]:
        case "walk":
            path = [spot(rng) for _ in range(rng.randint(1, 2))]
            return play.walked(
                who.id, *path, teleport=rng.random() < 0.1, continues=rng.random() < 0.1, turns=len(path) % 2 == 0
            )
        case "jump":
            return changed(who, at=(*spot(rng), rng.choice([0, 0, 0, 0, 1, 3])))
        case "hide":
            return replace(who, sneak=sneak(rng, tokens))
        case "reveal":
            return replace(who, sneak=None)
        case "trait" if is_pathfinder(play) and rng.random() < 0.4:
            roll = Initiative(rng.choice(["stealth", "stealth", "perception"]), rng.randint(1, 25))
            return replace(who, initiative=rng.choice([roll, roll, None]))
        case "trait":
            return changed(who, **trait(rng, tokens))
        case "deed":
            kind, aim = rng.choice(PATHFINDER_DEEDS if is_pathfinder(play) else DEEDS), (rng.choice(tokens),)
            how = {"verbal": True, "dc": 15, "ranged": rng.random() < 0.7, "missed": rng.random() < 0.5}
            return Deed(who.id, kind, rng.randint(1, 25), None, who.sneak and who.sneak.id, aim, **how)
        case "turn":
            combatants = tuple(map(Combatant, tokens[1:]))
            return Combat(rng.choice(["fight"] * 5 + ["brawl"]), rng.randint(0, 3), who.id, combatants)
    kind = rng.choice(["wall", "lamp", "zone"])
    doors = [marked for marked in scene.walls.values() if marked.wall.door]
    light = replace(scene.settings.environment, ambient=rng.choice([None, *Brightness]))
    return rng.choice(
        [
            scenery(rng),
            token(rng, f"t{rng.getrandbits(32)}"),
            Removed(kind, f"{kind}{rng.randrange(3)}"),
            Removed("token", who.id) if len(tokens) > 5 else scenery(rng),
            Removed("combat", "fight"),
            replace(scene.settings, environment=light, noisy=rng.random() < 0.2, terrain=terrain(rng)),
            *(replace(it, wall=replace(it.wall, is_open=not it.wall.is_open)) for it in doors[:2]),
        ]
    )


def command_args(rng, tokens):
    return {
        "targets": rng.sample(tokens, rng.randint(0, 2)),
        "named": rng.choice([None, None, tuple(rng.sample(tokens, 2))]),
        "result": rng.choice([None, 12]),
        "sheet": rng.random() < 0.5,
        "group": rng.random() < 0.3,
        "still": rng.random() < 0.1,
        "focus": rng.choice(["", "enemies", "doors"]),
        "skill": "deception",
        "clue": rng.choice(["zone:zone1", "zone:zone2", "wall:wall0", f"token:{tokens[0]}"]),
        "reset": rng.random() < 0.3,
        "to": [SPACE * each for each in spot(rng)],
        "feet": rng.choice([10, 30, 120]),
        "state": rng.choice([None, *State]),
        "light": rng.choice(["bright", "dim", "dark"]),
    }
