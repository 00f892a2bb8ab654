"""Builds a world's stored data. Places are in grid squares of 100 px and 5 ft, with no padding."""

import itertools
import json
import re

MODULE_ID = "stealth-bridge"
SQUARE = 100
OWNER, OBSERVER, ALWAYS = 3, 2, 50


class Ref(str):
    """A document's id, which also knows the document's type, its scene and, for a token, its actor."""

    type: str
    scene: "Ref | None" = None
    actor: "Ref | None" = None


def pixels(*squares):
    return [round(value * SQUARE) for value in squares]


def dnd5e(*, wis=10, dex=10, cha=10, perception=0, stealth=0, speed=30, hp=10, size="med", **senses):
    """An actor's stored `system`: ability scores, proficiency multipliers, and senses in feet."""
    return {
        "abilities": {"wis": {"value": wis}, "dex": {"value": dex}, "cha": {"value": cha}},
        "skills": {"prc": {"value": perception}, "ste": {"value": stealth}},
        "traits": {"size": size},
        "attributes": {"movement": {"walk": str(speed)}, "hp": {"value": hp, "max": hp}, "senses": {"ranges": senses}},
    }


class Layout:
    """Further keyword arguments are Foundry's own fields. `stealth={...}` is short for the module's flags."""

    def __init__(self):
        self.data = {"users": [], "actors": [], "scenes": [], "settings": []}
        self.users = {}
        self.passwords = {}
        self.current_scene = None
        self._numbers = itertools.count(1)
        self.user("gm", role=4)

    def _add(self, collection, kind, fields, scene=None):
        stem = re.sub(r"[^A-Za-z0-9]", "", fields.get("name", kind))[:12]
        ref = Ref(fields.get("_id") or stem + str(next(self._numbers)).zfill(16 - len(stem)))
        ref.type, ref.scene = kind, scene
        if "stealth" in fields:
            fields["flags"] = {**fields.get("flags", {}), MODULE_ID: fields.pop("stealth")}
        collection.append({**fields, "_id": ref})
        return ref

    def _place(self, key, kind, fields):
        scene = fields.pop("scene", None) or self.current_scene or self.scene()
        stored = next(each for each in self.data["scenes"] if each["_id"] == scene)
        return self._add(stored.setdefault(key, []), kind, fields, scene)

    def user(self, name, *, role=1, password="", **fields):
        if name not in self.users:
            self.users[name] = self._add(self.data["users"], "User", {"name": name, "role": role, **fields})
            self.passwords[self.users[name]] = password
        return self.users[name]

    def setting(self, key, value):
        self.data["settings"].append({"key": key, "value": json.dumps(value)})

    def scene(self, name="Scene", *, size=(20, 12), light="bright", **fields):
        """Start a scene; what is added next goes on it. The first is active. `light` is bright, dim or dark."""
        width, height = pixels(*size)
        environment = {
            "darknessLevel": {"bright": 0, "dim": 0.5, "dark": 1}[light],
            "globalLight": {"enabled": light != "dark", "bright": light == "bright"},
        }
        usual = {"width": width, "height": height, "padding": 0, "active": not self.data["scenes"]}
        fields = {"name": name, **usual, "environment": environment, **fields}
        self.current_scene = self._add(self.data["scenes"], "Scene", fields)
        return self.current_scene

    def wall(self, start, end, **fields):
        return self._place("walls", "Wall", {"c": pixels(*start, *end), **fields})

    def door(self, start, end, *, state="closed", secret=False, **fields):
        return self.wall(start, end, door=2 if secret else 1, ds=["closed", "open", "locked"].index(state), **fields)

    def light(self, at, *, bright=20, dim=40, **fields):
        """A lamp in the middle of a square; radii in feet."""
        x, y = pixels(at[0] + 0.5, at[1] + 0.5)
        config = {"bright": bright, "dim": dim, **fields.pop("config", {})}
        return self._place("lights", "AmbientLight", {"x": x, "y": y, "config": config, **fields})

    def tile(self, at, size=(1, 1), **fields):
        return self._place("tiles", "Tile", {**_rectangle(at, size), **fields})

    def region(self, at, size, name="Region", **fields):
        shape = {"type": "rectangle", **_rectangle(at, size), "rotation": 0, "hole": False}
        return self._place("regions", "Region", {"name": name, "shapes": [shape], **fields})

    def actor(self, name, *, owner=None, observer=None, statuses=(), effects=(), **fields):
        """Users named as `owner` or `observer` are made if need be."""
        levels = {self.user(user): level for user, level in ((owner, OWNER), (observer, OBSERVER)) if user}
        effects = [*effects, *({"name": each, "statuses": [each], "img": f"icons/svg/{each}.svg"} for each in statuses)]
        usual = {"type": "character" if owner else "npc", "ownership": {"default": 0, **levels}, "effects": effects}
        return self._add(self.data["actors"], "Actor", {"name": name, **usual, **fields})

    def token(self, name, at, *, actor=None, vision=0, **fields):
        """With an `owner`: friendly and linked. Without: hostile and unlinked. `vision` is in feet, without light."""
        owned = bool(fields.get("owner"))
        sheet = {key: fields.pop(key) for key in ("owner", "observer", "system", "items", "statuses") if key in fields}
        actor = actor or self.actor(name, **sheet)
        x, y = pixels(*at)
        usual = {
            "actorLink": owned,
            "disposition": 1 if owned else -1,
            "sight": {"enabled": True, "range": vision},
            "displayName": ALWAYS,
            "displayBars": ALWAYS,
        }
        token = self._place("tokens", "Token", {"name": name, "x": x, "y": y, "actorId": actor, **usual, **fields})
        token.actor = actor
        return token


def _rectangle(at, size):
    return dict(zip(("x", "y", "width", "height"), pixels(*at, *size), strict=True))
