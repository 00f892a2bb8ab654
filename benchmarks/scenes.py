"""Seeded scenes in Foundry's shape."""

import random
from math import ceil, sqrt

from bridge.reading.fields import Document
from bridge.reading.flags import MODULE_ID

SPACE = 100
ROOM = 6 * SPACE
WALLS_PER_ROOM = 6
GROUP = 20  # tokens, which share a block of three rooms by three


def large_scene(scale: int = 1) -> Document:
    """5,000 walls, 200 lights and 100 tokens. `scale` adds rooms and lights around the same tokens."""
    return rooms_scene(walls=5_000 * scale, lights=200 * scale, tokens=100)


def rooms_scene(walls: int, lights: int, tokens: int) -> Document:
    """Square rooms with a door in every side, half of them open. Every fifth token is a sneaking player character."""
    side = ceil(sqrt(walls / WALLS_PER_ROOM))
    # In growing squares, so that a larger scene has the smaller one in its corner.
    rooms = sorted(((column, row) for column in range(side) for row in range(side)), key=max)
    every = max(1, len(rooms) // lights)
    return {
        "_id": "rooms",
        "name": "Rooms",
        "width": side * ROOM,
        "height": side * ROOM,
        "padding": 0,
        "grid": {"type": 1, "size": SPACE, "distance": 5, "units": "ft"},
        "environment": {"darknessLevel": 1},
        "walls": [wall for room in rooms for wall in _walls(*room)][:walls],
        "lights": [_light(*room) for room in rooms[::every]][:lights],
        "tokens": _tokens(tokens),
    }


def _walls(column: int, row: int) -> list[Document]:
    dice, x, y = random.Random(f"{column} {row}"), column * ROOM, row * ROOM
    walls = []
    for across, down in ((1, 0), (0, 1)):
        door = dice.randrange(1, 5) * SPACE
        for start, end in ((0, door), (door, door + SPACE), (door + SPACE, ROOM)):
            ends = [x + across * start, y + down * start, x + across * end, y + down * end]
            kind = {"door": 1, "ds": dice.randrange(2)} if start == door else {}
            walls.append({"_id": f"w{column}x{row}x{across}x{start}", "c": ends, **kind})
    return walls


def _light(column: int, row: int) -> Document:
    x, y = column * ROOM + ROOM // 2, row * ROOM + ROOM // 2
    return {"_id": f"l{column}x{row}", "x": x, "y": y, "config": {"bright": 10, "dim": 30}}


def _tokens(count: int) -> list[Document]:
    """In groups, as in play: spread evenly, hardly any two would be in contact, and the rules would have no work."""
    dice = random.Random(1)
    tokens: list[Document] = []
    for group in range(ceil(count / GROUP)):
        corner = (1 + 4 * group) * ROOM
        for place in dice.sample(range(18 * 18), GROUP):
            number, sneaks = len(tokens), len(tokens) % 5 == 0
            sheet = {"wis": dice.randrange(-1, 3), "perceptionProficiency": number % 2, "senses": {"darkvision": 60}}
            tokens.append(
                {
                    "_id": f"token{number:011}",
                    "name": f"Token {number}",
                    "x": corner + place % 18 * SPACE,
                    "y": corner + place // 18 * SPACE,
                    "disposition": 1 if sneaks else -1,
                    "sheet": sheet,
                    "flags": {MODULE_ID: {"sneak": {"id": "first", "result": 15}} if sneaks else {}},
                }
            )
    return tokens[:count]
