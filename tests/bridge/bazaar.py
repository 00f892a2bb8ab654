"""A rogue in a bazaar crowd, with a guard on each side, as Foundry would export it."""


def token(id, column, row, disposition, **flags):
    place = {"x": column * 100, "y": row * 100}
    return {"_id": id, "name": id.title(), **place, "disposition": disposition, "flags": {"stealth-bridge": flags}}


def bazaar(guards=2, **sneak):
    guard = {"perceptionProficiency": 1}
    crowd = [(column, row) for column in (4, 5, 6) for row in (4, 6)]
    return {
        "_id": "bazaar",
        "name": "Bazaar",
        "grid": {"type": 1, "size": 100, "distance": 5, "units": "ft"},
        "environment": {"darknessLevel": 0, "globalLight": {"enabled": True}},
        "walls": [{"_id": "stall", "c": [2000, 0, 2000, 900]}],
        "tokens": [
            token("rogue", 5, 5, 1, sneak=sneak),
            *[token("west", 1, 5, -1, stats=guard), token("east", 9, 5, -1, stats=guard)][:guards],
            *(token(f"shopper{number}", *place, 0) for number, place in enumerate(crowd)),
        ],
    }
