"""Small invented documents. Unless a test says otherwise, a space is 100 px and 5 ft, so a foot is 20 px."""

from bridge.reading.scene_reader import SceneReader


def ours(**flags):
    return {"stealth-bridge": flags}


def grid(**fields):
    return {"type": 1, "size": 100, "distance": 5, "units": "ft"} | fields


def reader(**header):
    return SceneReader({"_id": "scene", "name": "Yard", "grid": grid()} | header)


def token(**fields):
    return {"_id": "rogue", "name": "Rogue", "x": 200, "y": 300} | fields


def wall(**fields):
    return {"_id": "w", "c": [0, 0, 100, 0]} | fields


def level(id, bottom, top, sees=()):
    return {"_id": id, "elevation": {"bottom": bottom, "top": top}, "visibility": {"levels": list(sees)}}


def full_scene():
    """A v14 scene that uses every kind of document, shape and flag."""
    at = {"x": 500, "y": 500, "rotation": 30}
    stats = {
        "wis": 1, "proficiency": 2, "perceptionProficiency": 1, "passiveBonus": 0, "perceptionMode": "advantage",
        "perceptionDc": 15, "stealth": 4, "speed": 30, "size": "med", "senses": {"darkvision": 60, "scent": None},
        "acuity": {"scent": "vague"}, "keen": ["smell"], "conditions": ["blind"], "hp": 7, "object": False,
        "sightRange": 60, "features": ["skulker"], "editions": {"default": "2024"}, "level": 3, "perceptionRank": 2,
        "rankToFind": 1,
    }  # fmt: skip
    clue = {"focus": "doors", "text": "Сквозняк", "dc": 12}
    glow = {"bright": 5, "dim": 10, "angle": 90, "negative": False, "priority": 1, "darkness": {"min": 0, "max": 1}}
    flags = ours(
        sneak={"id": "s", "result": 17, "holdingBreath": True, "cover": 8, "leftOut": ["guard"], "still": True},
        initiative={"statistic": "stealth", "total": 21, "die": 14},
        alertness="high", busy=True, vigilance={"focus": "enemies"}, pins={"guard": "hidden"}, stats=stats, clue=clue,
        features={"give": ["umbral-sight"], "take": ["wakeful"]},
    )  # fmt: skip
    shapes = [
        {"type": "rectangle", **at, "width": 200, "height": 100, "anchorX": 0.5, "anchorY": 0},
        {"type": "circle", **at, "radius": 20, "hole": True},
        {"type": "ellipse", **at, "radiusX": 20, "radiusY": 10},
        {"type": "polygon", "points": [0, 0, 100, 0, 0, 100]},
        {"type": "cone", **at, "radius": 100, "angle": 60, "curvature": "semicircle"},
        {"type": "ring", **at, "radius": 100, "innerWidth": 10, "outerWidth": 10},
        {"type": "line", **at, "length": 100, "width": 10},
        {"type": "emanation", "radius": 50, "base": {"type": "token", **at, "width": 1, "height": 1, "shape": 4}},
        {"type": "grid", "offsets": [{"i": 1, "j": 2}]},
    ]
    behaviors = [
        {"type": "adjustDarknessLevel", "system": {"mode": 2, "modifier": 0.5}},
        {"type": "defineSurface", "system": {"placement": "both"}},
    ]
    return {
        "_id": "scene",
        "name": "Двор",
        "_stats": {"coreVersion": "14.364"},
        "width": 2000,
        "height": 1000,
        "padding": 0.1,
        "grid": grid(),
        "hearingRange": 40,
        "environment": {"darknessLevel": 0.5, "globalLight": {"enabled": True, "darkness": {"min": 0, "max": 0.6}}},
        "flags": ours(ambient="dim", noisy=True, terrain=["snow"]) | {"pf2e": {"rulesBasedVision": False}},
        "levels": [level("ground", 0, 20), level("loft", 20, 40, ["ground"])],
        "initialLevel": "ground",
        "tokens": [
            token(width=2, height=2, shape=0, depth=1, level="loft", elevation=20, light=glow, flags=flags),
            token(
                _id="guard",
                disposition=0,
                losHeight=4.45,
                flags={"wall-height": {"tokenHeight": 5}},
                sheet={"wis": 1, "playerCharacter": False},
                sight={"enabled": True, "range": 30, "angle": 90},
                detectionModes={"feelTremor": {"enabled": True, "range": 10}},
            ),
        ],
        "walls": [
            wall(sight=30, threshold={"sight": 10}, flags={"wall-height": {"top": 10, "bottom": 0}}),
            wall(_id="door", door=2, ds=2, dir=1, levels=["ground"], flags=ours(clue=clue)),
        ],
        "lights": [{"_id": "lamp", "x": 10, "y": 10, "elevation": 5, "config": glow}],
        "regions": [{"_id": "r", "shapes": shapes, "elevation": {"bottom": 0, "top": 20}, "behaviors": behaviors}],
        "tiles": [{"_id": "t", **at, "width": 100, "height": 50, "texture": {"anchorX": 0}, "flags": ours(cover="12")}],
        "combat": {"_id": "c", "round": 1, "current": "rogue", "combatants": [{"tokenId": "rogue", "initiative": 21}]},
    }


def universal_vtt():
    def points(*pairs):
        return [{"x": x, "y": y} for x, y in pairs]

    return {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 2, "y": 1}, "map_size": {"x": 10, "y": 8}, "pixels_per_grid": 200},
        "line_of_sight": [points((2, 1), (4, 1), (4, 2.3333333))],
        "objects_line_of_sight": [points((0, 0), (1, 0))],
        "portals": [
            {"bounds": points((4, 2.333334), (4, 3)), "closed": True},
            {"bounds": points((5, 5), (6, 5)), "closed": False},
        ],
        "environment": {"ambient_light": "ffffffff"},
        "lights": [{"position": {"x": 3, "y": 3}, "range": 4, "intensity": 1, "shadows": False}],
        "image": "QUJD",
    }
