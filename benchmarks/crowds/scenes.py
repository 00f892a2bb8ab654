"""Open scenes of 40 × 40 spaces, where nearly everybody sees everybody.

The sneaks come first among the tokens, and the guards last. Up to 20 of each wait at the west end of a lane, which is
kept free so that no drag ends by running into somebody.
"""

from itertools import product
from random import Random

from benchmarks.scenes import SPACE
from bridge.reading.fields import Document
from bridge.reading.flags import MODULE_ID

SIDE = 40
LANE = (18, 19, 20, 21)  # rows
IN_LANE = 20
FRIEND, NEUTRAL, ENEMY = 1, 0, -1
DAYLIGHT = {"darknessLevel": 0, "globalLight": {"enabled": True, "bright": True}}

Place = tuple[int, int]
_OFF_LANE = [(column, row) for column, row in product(range(SIDE), repeat=2) if row not in LANE]


def hall(tokens: int, sneaks: int) -> Document:
    """Dark, with 42 pillars and eight lamps. Every other creature has darkvision."""
    dice = Random(1)
    cast = _cast(dice.sample(_OFF_LANE, tokens), sneaks)
    for number, token in enumerate(cast):
        senses = {"darkvision": 60} if number % 2 else {}
        token["sheet"] = {"wis": dice.randrange(-1, 3), "perceptionDc": 14, "senses": senses}
    pillars = product(range(5 * SPACE, SIDE * SPACE, 6 * SPACE), range(5 * SPACE, 36 * SPACE, 6 * SPACE))
    crosses = [[x - 30, y - lean, x + 30, y + lean] for x, y in pillars for lean in (30, -30)]
    door = {"_id": "door", "c": [20 * SPACE, 8 * SPACE, 20 * SPACE, 9 * SPACE], "door": 1, "ds": 0}
    return _scene("hall", cast) | {
        "environment": {"darknessLevel": 1, "globalLight": {"enabled": True, "darkness": {"min": 0, "max": 0.5}}},
        "walls": [door, *_walls(crosses)],
        "lights": [_lamp(column, row) for row in (8, 32) for column in (5, 15, 25, 35)],
    }


def bazaar(tokens: int, sneaks: int) -> Document:
    """Dusk. Twelve stalls give cover, and half of those who are no sneaks are bystanders round them, some on oxen."""
    dice = Random(2)
    stalls = list(product(range(3, SIDE - 3, 6), (13, 24)))
    shoppers = (tokens - sneaks) // 2
    # Two spaces apart, so that any of them can be Large.
    spots = [(column, row) for column, row in _OFF_LANE if column % 2 == row % 2 == 0]
    spots.sort(key=lambda at: min(abs(at[0] - x - 1) + abs(at[1] - y - 1) for x, y in stalls) + 4 * dice.random())
    others = dice.sample(spots[shoppers:], tokens - shoppers)
    cast = _cast([*others[:sneaks], *spots[:shoppers], *others[sneaks:]], sneaks)
    for number, token in enumerate(cast):
        senses = {"darkvision": 60} if number % 3 == 0 else {}
        token["sheet"] = {"wis": dice.randrange(-1, 4), "perceptionDc": dice.randrange(12, 19), "senses": senses}
        if number < sneaks:
            token["flags"][MODULE_ID]["sneak"]["result"] = dice.randrange(9, 24)
        elif number < sneaks + shoppers:
            token |= {"disposition": NEUTRAL} | ({"width": 2, "height": 2} if number % 5 == 0 else {})
    backs = [[x * SPACE, (y + 1) * SPACE, (x + 3) * SPACE, (y + 1) * SPACE] for x, y in stalls]
    return _scene("bazaar", cast) | {
        "environment": {"darknessLevel": 0.5, "globalLight": {"enabled": True, "bright": False}},
        "walls": _walls(backs),
        "lights": [_lamp(x + 1, y + (3 if y < LANE[0] else -1)) for x, y in stalls[::3] + stalls[1::3]],
        "regions": [_stall(x, y, cover=(8, 12, 16)[number % 3]) for number, (x, y) in enumerate(stalls)],
    }


_SENSES: list[Document] = [
    *({}, {"darkvision": 60}, {"darkvision": 120}, {"blindsight": 30}, {"tremorsense": 60}, {"scent": 30}),
    *({"truesight": 60}, {"devils-sight": 120}, {"low-light-vision": True}, {"see-invisibility": True}),
]
_CONDITIONS = ["blinded", "deafened", "sleeping", "invisible", "prone", "flying"]
_OF_GUARDS = ["sunlight-sensitivity", "light-sensitivity", "echolocation", "two-heads", "blindsense", "blind-fight"]
_OF_SNEAKS = ["cloak-of-elvenkind", "boots-of-elvenkind", "umbral-sight", "skulker", "foil-senses", "legendary-sneak"]
_WIDTHS = {"tiny": 0.5, "small": 1, "medium": 1, "large": 2, "huge": 3}


def menagerie(tokens: int, sneaks: int) -> Document:
    """The hall, with hardly two creatures alike in senses, size, conditions and features."""
    return _of_many_kinds(tokens, sneaks, stat_blocks=tokens)


def mixed(tokens: int, sneaks: int) -> Document:
    """The guards come from a dozen stat blocks, and a quarter of them have a condition. The sneaks all differ."""
    return _of_many_kinds(tokens, sneaks, stat_blocks=12)


def _of_many_kinds(tokens: int, sneaks: int, stat_blocks: int) -> Document:
    dice, scene = Random(3), hall(tokens, sneaks)
    blocks: list[Document] = []
    for number, token in enumerate(scene["tokens"]):
        row, is_sneak = token["y"] // SPACE, number < sneaks
        has_room = token["x"] // SPACE < SIDE - 2 and (row < LANE[0] - 2 or LANE[-1] < row < SIDE - 2)
        sizes = list(_WIDTHS) if has_room else ["small", "medium"]
        size, conditions = dice.choice(sizes), ["invisible"] if is_sneak else _CONDITIONS
        sheet = {
            "wis": dice.randrange(-2, 6),
            "perceptionDc": dice.randrange(11, 23),
            "size": size,
            "senses": dice.choice(_SENSES) | dice.choice(_SENSES),
            "keen": dice.sample(["sight", "hearing", "smell"], dice.choice([0, 0, 1])),
            "conditions": dice.sample(conditions, dice.choice([0, 0, 0, 1]) if number not in (0, tokens - 1) else 0),
            "features": dice.sample(_OF_SNEAKS if is_sneak else _OF_GUARDS, dice.randrange(3)),
        }
        if is_sneak:
            token["flags"][MODULE_ID]["sneak"]["result"] = dice.randrange(9, 26)
        elif len(blocks) < stat_blocks:
            blocks.append(sheet)
        else:
            sheet = dice.choice([each for each in blocks if each["size"] in sizes]) | {
                "conditions": sheet["conditions"]
            }
        token["sheet"], token["width"], token["height"] = (
            sheet,
            _WIDTHS[str(sheet["size"])],
            _WIDTHS[str(sheet["size"])],
        )
    return scene


SCENES = {"hall": hall, "bazaar": bazaar, "mixed": mixed, "menagerie": menagerie}


def in_combat(scene: Document) -> Document:
    rows = [{"tokenId": token["_id"], "initiative": 30 - number % 30} for number, token in enumerate(scene["tokens"])]
    return scene | {"combat": {"_id": "fight", "round": 1, "current": rows[0]["tokenId"], "combatants": rows}}


def _cast(places: list[Place], sneaks: int) -> list[Document]:
    for number in range(min(IN_LANE, sneaks)):
        places[number] = (number // 2, LANE[number % 2])
    for number in range(min(IN_LANE, len(places) - sneaks)):
        places[-1 - number] = (number // 2, LANE[2 + number % 2])
    return [
        {
            "_id": f"token{number:011}",
            "name": f"Token {number}",
            "x": column * SPACE,
            "y": row * SPACE,
            "disposition": FRIEND if number < sneaks else ENEMY,
            "flags": {MODULE_ID: {"sneak": {"id": "first", "result": 15}} if number < sneaks else {}},
        }
        for number, (column, row) in enumerate(places)
    ]


def _scene(id: str, cast: list[Document]) -> Document:
    size = {"width": SIDE * SPACE, "height": SIDE * SPACE, "padding": 0}
    grid = {"type": 1, "size": SPACE, "distance": 5, "units": "ft"}
    return {"_id": id, "name": id.title(), **size, "grid": grid, "tokenVision": True, "tokens": cast}


def _walls(inner: list[list[int]]) -> list[Document]:
    corners = [(0, 0), (SIDE * SPACE, 0), (SIDE * SPACE, SIDE * SPACE), (0, SIDE * SPACE)]
    outer = [[*corners[number - 1], *corner] for number, corner in enumerate(corners)]
    return [{"_id": f"wall{number}", "c": ends} for number, ends in enumerate(outer + inner)]


def _lamp(column: int, row: int) -> Document:
    return {"_id": f"lamp{column}x{row}", "x": column * SPACE, "y": row * SPACE, "config": {"bright": 10, "dim": 30}}


def _stall(column: int, row: int, cover: int) -> Document:
    shape = {"type": "rectangle", "x": column * SPACE, "y": row * SPACE, "width": 3 * SPACE, "height": 4 * SPACE}
    return {"_id": f"stall{column}x{row}", "name": "Stall", "shapes": [shape], "flags": {MODULE_ID: {"cover": cover}}}
