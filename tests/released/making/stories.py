"""What is played to make the fixtures. The service restarts before each item of a story, but not inside a list."""

SQUARE = 100
FRIEND, NEUTRAL, ENEMY = 1, 0, -1


def flagged(**flags):
    return {"flags": {"stealth-bridge": flags}}


def token(id, column, row, side=ENEMY, flags=None, **stats):
    place = {"x": column * SQUARE, "y": row * SQUARE, "disposition": side}
    return {"_id": id, "name": id.title(), **place, **flagged(stats=stats, **flags or {})}


def wall(id, *corners, **fields):
    return {"_id": id, "c": [each * SQUARE for each in corners], **fields}


def scene(light, *tokens, walls=()):
    globally = {"enabled": light != "dark", "bright": light == "bright"}
    return {
        **{"_id": "story", "name": "Story", "width": 3000, "height": 2000, "padding": 0, "tokenVision": True},
        "grid": {"type": 1, "size": SQUARE, "distance": 5, "units": "ft"},
        "environment": {"darknessLevel": {"bright": 0, "dim": 0.5, "dark": 1}[light], "globalLight": globally},
        "_stats": {"coreVersion": "13.351"},
        "tokens": list(tokens),
        "walls": list(walls),
    }


def gm(action, *tokens, rolls=(10,), targets=(), player=False, **args):
    order = {"action": action, "tokens": tokens, "targets": targets, "args": args}
    return {"do": "command", **order, "player": player, "rolls": rolls}


def player(action, *tokens, **more):
    return gm(action, *tokens, player=True, **more)


def press(action, *rolls):
    """The newest button with this action."""
    return {"do": "press", "action": action, "rolls": rolls or (10,)}


def move(id, *squares, rolls=(10,)):
    return {"do": "move", "token": id, "path": [(x * SQUARE, y * SQUARE) for x, y in squares], "rolls": rolls}


def flags(id, **values):
    return {"do": "flags", "token": id, "values": values}


def turn(round, current, *rolls, **order):
    rows = [{"tokenId": id, "initiative": initiative} for id, initiative in order.items()]
    combat = {"_id": "fight", "round": round, "current": current, "combatants": rows}
    return {"do": "combat", "combat": combat, "rolls": rolls or (10,)}


def in_outage(id, kind, **deed):
    """A deed that is stored while no service runs."""
    return {"do": "outage", "token": id, "deed": {"kind": kind, "time": 1, **deed}}


PEACE = {"do": "combat", "combat": None}
ROOM = [wall("north", 10, 0, 10, 5), wall("south", 10, 6, 10, 20)]


def fifth_edition():
    """A rogue in a dim hall, a watchful guard, a dull one, and a goblin who lies in wait."""
    order = {"rogue": 20, "guard": 15, "goblin": 10, "dullard": 5}
    cast = [token("rogue", 2, 2, FRIEND, wis=1), token("guard", 6, 2, wis=4), token("dullard", 6, 8, wis=-2)]
    cast += [token("goblin", 12, 12, flags={"cover": 8}), token("squire", 1, 12, FRIEND, wis=-1)]
    return scene("dim", *cast, walls=[*ROOM, wall("screen", 3, 0, 3, 4)]), [
        *(player("hide", "rogue", rolls=[18]), player("hide", "rogue"), player("hide", "rogue"), press("hide", 19)),
        *(gm("hide", "goblin", cover=12, rolls=[22]), move("rogue", (2, 5)), move("goblin", (12, 13))),
        *(in_outage("guard", "search", total=25), gm("point", "guard", targets=["rogue"]), move("guard", (6, 3))),
        *(move("rogue", (2, 2)), player("search", "rogue"), player("search", "rogue"), gm("why", "rogue")),
        *(gm("watchers", "rogue"), gm("recheck"), gm("status"), gm("lines", rays=[[0, 0, 9, 9]])),
        *(gm("pin", "goblin", targets=["squire"], state="hidden"), turn(1, "rogue", **order), press("surprise")),
        *(move("rogue", (2, 5)), in_outage("rogue", "attack", targets=["guard"]), move("rogue", (2, 2))),
        *(turn(1, "guard", **order), turn(2, "rogue", **order), player("hide", "rogue", rolls=[25])),
        *(player("hide", "rogue"), move("rogue", (1, 1)), PEACE),
        *(flags("goblin", stats={"conditions": ["dead"]}), press("reveal")),
    ]


def market():
    """Cover from a crowd, by daylight."""
    folk = [token(f"folk{n}", 4 + n % 3, 4 + n // 3, NEUTRAL, wis=-3) for n in range(9) if n != 4]
    cart = token("cart", 5, 14, NEUTRAL, {"cover": 16}, wis=-5)
    cast = [token("rogue", 5, 5, FRIEND), token("guard", 14, 5, wis=1), token("mate", 15, 5), *folk]
    return scene("bright", *cast, cart, token("urchin", 4, 14, FRIEND), token("porter", 14, 14)), [
        *(player("blend", "rogue"), player("breath", "rogue"), gm("check", "rogue", skill="persuasion", rolls=[2])),
        *(gm("blend", "rogue"), press("restore"), gm("blend", "rogue"), press("alarm"), press("standdown")),
    ]


def cart():
    """A hider follows a cart, and falls behind."""
    cast = [token("cart", 5, 5, NEUTRAL, {"cover": 16}, wis=-5), token("rogue", 4, 5, FRIEND), token("guard", 25, 5)]
    return scene("bright", *cast), [
        *(player("blend", "rogue"), move("cart", (11, 5)), move("rogue", (10, 5))),
        *(gm("hide", "rogue", cover=12, rolls=[3]), flags("rogue", sneak=None), gm("hide", "rogue", rolls=[2])),
    ]


def corridor():
    """Movement, Dash and breath in combat, for an invisible rogue in bright light."""
    order = {"rogue": 20, "guard": 10}
    cast = [token("rogue", 2, 2, FRIEND, conditions=["invisible"]), token("guard", 4, 5)]
    return scene("bright", *cast), [
        *(turn(1, "rogue", **order), player("hide", "rogue", still=True, rolls=[20]), player("breath", "rogue")),
        *(move("rogue", (3, 2)), player("hide", "rogue", still=True), player("object", "rogue"), press("reroll", 21)),
        *(player("reroll", "rogue"), turn(1, "guard", **order), turn(2, "rogue", **order), press("breath")),
        *(move("rogue", (5, 2)), move("rogue", (3, 2)), player("reroll", "rogue", rolls=[22])),
        *(turn(3, "rogue", **order), flags("rogue", dashing=True), move("rogue", (5, 2))),
        *(flags("rogue", dashing=None), move("rogue", (2, 2)), flags("rogue", dashing=True)),
        turn(3, "guard", **order) | {"do": "outage"},
        *(in_outage("rogue", "spell", verbal=True), PEACE, player("hide", "rogue", rolls=[20])),
        *(move("rogue", (2, 3)), player("reroll", "rogue", rolls=[19]), player("reroll", "rogue")),
    ]


def watch():
    """Vigilance, a clue on a secret door, and a lurker who passes a doorway."""
    secret = wall("secret", 0, 8, 2, 8, door=2, **flagged(clue={"focus": "hidden doors", "text": "A draught"}))
    cast = [token("scout", 2, 5, FRIEND, wis=2), token("lurker", 12, 1), token("child", 14, 3, NEUTRAL, wis=3)]
    cast += [token("thief", 5, 9, flags={"sneak": {"id": "first", "result": 25}}), token("maid", 9, 19, NEUTRAL)]
    return scene("dim", *cast, walls=[*ROOM, secret]), [
        *(player("vigilant", "scout", focus="hidden doors"), move("scout", (3, 5)), press("clue")),
        *(move("thief", (5, 8)), press("hint"), press("listen", 12), press("distract")),
        *(gm("hide", "lurker", rolls=[4]), move("maid", (11, 19)), move("lurker", (12, 9)), press("set-back")),
        *([gm("search", "scout", result=30), press("undo")], move("scout", (3, 6)), press("vigilant")),
    ]


def cellar():
    """Nobody has lit this map."""
    cast = [token("rogue", 2, 2, FRIEND), token("guard", 12, 2), token("thief", 2, 12)]
    return scene("dark", *cast), [gm("hide", "rogue", rolls=[15]), gm("hide", "thief", rolls=[15]), press("ambient")]


def second_thoughts():
    """The GM takes a finding back, and it stays taken back."""
    cast = [token("rogue", 2, 2, FRIEND), token("guard", 6, 2, wis=4), token("cook", 20, 18, wis=-2)]
    return scene("dim", *cast, walls=[wall("screen", 3, 0, 3, 4)]), [
        *(gm("hide", "rogue", rolls=[5]), [move("rogue", (2, 7)), press("undo")], move("cook", (20, 17))),
        move("rogue", (2, 8)),
    ]


def latecomer():
    """Pathfinder: initiative that may still be called off, and a sneak who joins in the third round."""
    cast = [token("bandit", 8, 2), token("hero", 2, 2, FRIEND, perceptionDc=14), token("archer", 8, 9)]
    order = {"hero": 28, "bandit": 22}
    sneaked, noticed = {"statistic": "stealth", "total": 22}, {"statistic": "perception", "total": 28}
    return scene("dim", *cast), [
        *(gm("hide", "bandit"), [flags("bandit", initiative=sneaked), flags("hero", initiative=noticed)]),
        *(turn(0, None, **order), turn(1, "hero", **order), turn(3, "hero", **order)),
        flags("archer", sneak={"id": "late"}, initiative=sneaked | {"total": 20}),
        *(turn(3, "hero", **order, archer=20), turn(3, "bandit", **order, archer=20)),
        *(turn(3, "archer", **order, archer=20), turn(4, "hero", **order, archer=20)),
    ]


def ambush():
    """Pathfinder, from Avoid Notice through initiative to Sneak and Seek."""
    cast = [token("rogue", 2, 2, FRIEND), token("guard", 14, 2, perceptionDc=15), token("cook", 14, 4, perceptionDc=24)]
    order = {"guard": 25, "rogue": 18, "cook": 5}
    return scene("dim", *cast, walls=[*ROOM, wall("low", 6, 8, 6, 12)]), [
        *(player("hide", "rogue"), press("perception"), move("rogue", (9, 5)), move("rogue", (9, 4), (9, 5))),
        *(press("roll-in-secret", 30, 8, 5), press("pass"), move("rogue", (11, 5))),
        *(press("roll-in-secret", 18, 25, 5), press("start"), move("guard", (14, 1))),
        *(turn(1, "rogue", **order), player("hide", "rogue", rolls=[26]), move("rogue", (11, 6)), press("step")),
        *(move("rogue", (11, 7)), move("rogue", (11, 8)), press("sneak", 27), gm("search", "guard", result=12)),
        *(player("cover", "rogue"), player("speak", "rogue"), move("rogue", (11, 10)), turn(1, "cook", 20, **order)),
        *(gm("search", "cook", result=30, feet=60), gm("point", "cook", targets=["rogue"])),
        *(turn(2, "rogue", **order), move("rogue", (11, 12)), gm("sneak", "rogue", result=30)),
        *(player("cover", "rogue"), gm("hide", "rogue", cover=12, rolls=[21])),
        *(in_outage("guard", "aim", targets=["rogue"]), press("flat", 12), in_outage("rogue", "item"), press("acted")),
        *(in_outage("rogue", "hide", total=30, die=15, circumstance=0), PEACE),
    ]


def courtyard():
    """Pathfinder: a success at initiative in the open, a wall for cover, and a creature with tremorsense."""
    cast = [token("bandit", 8, 2), token("hero", 2, 2, FRIEND, perceptionDc=14), token("archer", 7, 9)]
    cast.append(token("dwarf", 2, 9, FRIEND, perceptionDc=16, senses={"tremorsense": 60}))
    order = {"hero": 28, "bandit": 22, "archer": 20, "dwarf": 3}
    return scene("bright", *cast, walls=[wall("hedge", 7, 7, 7, 13)]), [
        *(gm("hide", "bandit", "archer"), press("roll-initiative", 22, 28, 20, 3), turn(1, "hero", **order)),
        *(move("hero", (3, 2)), press("expose"), turn(1, "bandit", **order), turn(1, "archer", **order)),
        [turn(1, "dwarf", **order), gm("search", "dwarf", result=30)],
        *(gm("search", "dwarf", result=30), move("hero", (9, 6)), move("hero", (3, 2)), turn(2, "archer", **order)),
        *(gm("hide", "archer", rolls=[20]), move("archer", (7, 11)), press("sneak", 13)),
        *(move("archer", (7, 9)), move("dwarf", (2, 10)), gm("sneak", "archer", result=13), PEACE),
    ]


STORIES = {
    "hall-homebrew": ("homebrew", {}, fifth_edition),
    "hall-2014": ("dnd5e-2014", {"ties": "observer"}, fifth_edition),
    "hall-2024": ("dnd5e-2024", {"hearingRange": 20}, fifth_edition),
    **{story.__name__: ("homebrew", {}, story) for story in (market, cart, corridor, watch, cellar, second_thoughts)},
    **{story.__name__: ("pf2e", {}, story) for story in (ambush, courtyard, latecomer)},
}
