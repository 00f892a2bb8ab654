"""A model of Foundry's server: documents, and writes that take their time."""

from collections import deque
from dataclasses import dataclass

from bridge.net import module_side
from bridge.net.module_side import store, stored_flags

MODULE = "stealth-bridge"
SQUARE = 100
ROUND = [(6, 1), (6, 2), (0, 2), (0, 5)]  # the guard's, through the door
VAULT_X = 2000
"""From here on lies a walled room that nobody enters or leaves, and whose tokens nobody can find."""


def replace_flags(document, values):
    store(document, {"flags": values})


def sneak_id(token):
    """None for a token that is not sneaking."""
    sneak = stored_flags(token).get("sneak")
    if sneak is None or sneak is False:
        return None
    id = sneak.get("id") if isinstance(sneak, dict) else None
    return str(id) if type(id) in (str, int) else ""


def verdict_of(scene, token):
    """The verdict that a player's page would draw from."""
    verdict = stored_flags(token).get("seenBy")
    if not isinstance(verdict, dict) or verdict.get("v") != 1 or not isinstance(verdict.get("states"), dict):
        return None
    judged = [verdict.get(key) for key in ("sneak", "token", "scene")]
    return verdict if judged == [sneak_id(token), token["_id"], scene] else None


def token(id, column, row, disposition, **flags):
    place = {"x": column * SQUARE, "y": row * SQUARE, "elevation": 0}
    return {"_id": id, "name": id, **place, "disposition": disposition, "flags": {MODULE: flags}}


def clued(**clue):
    return {"flags": {MODULE: {"clue": clue}}}


def scene(id, darkness):
    corners = [(VAULT_X, 0), (VAULT_X + 400, 0), (VAULT_X + 400, 400), (VAULT_X, 400)]
    walls = [{"_id": f"vault{n}", "c": [*corners[n - 1], *corners[n]]} for n in range(4)]
    walls += [
        {"_id": "north", "c": [400, 0, 400, 200]},
        {"_id": "door", "c": [400, 200, 400, 300], "door": 1, "ds": 0},
        {"_id": "south", "c": [400, 300, 400, 500]},
        {"_id": "secret", "c": [0, 700, 100, 700], "door": 2, **clued(dc=12)},
        {"_id": "wire", "c": [200, 0, 200, 600], "sight": 0, "light": 0, "sound": 0, **clued(dc=18, trap=True)},
        {"_id": "hoard", "c": [VAULT_X + 300, 100, VAULT_X + 300, 200], **clued(dc=1)},
    ]
    tokens = [
        *(token("ann", 1, 1, 1), token("bob", 2, 4, 1), token("goblin", 6, 4, -1)),
        token("guard", 6, 1, -1, patrol={"points": [{"x": x * SQUARE, "y": y * SQUARE} for x, y in ROUND]}),
        token("ghost", VAULT_X // SQUARE + 1, 1, -1, sneak={"id": "ghost", "result": 5}),
    ]
    return {
        "_id": id,
        "name": id,
        "width": 2500,
        "height": 800,
        "padding": 0,
        "grid": {"type": 1, "size": SQUARE, "distance": 5, "units": "ft"},
        "tokenVision": True,
        "environment": {"darknessLevel": darkness, "globalLight": {"enabled": True}},
        "_stats": {"coreVersion": "13.351"},
        "flags": {},
        "token": {each["_id"]: each for each in tokens},
        "wall": {each["_id"]: each for each in walls},
        "combat": None,
    }


def exported(scene):
    """With its documents in lists, as Foundry keeps them."""
    lists = {f"{kind}s": list(scene[kind].values()) for kind in ("token", "wall")}
    return {key: value for key, value in scene.items() if key not in ("token", "wall")} | lists


def header_of(scene):
    return module_side.header_of(exported(scene))


@dataclass
class Request:
    """`land` makes the change, and returns False if it cannot be made."""

    land: object
    ok: bool | None = None


class Foundry:
    def __init__(self):
        self.scenes = {"hall": scene("hall", 0), "cellar": scene("cellar", 0.5)}
        self.cards = []
        self.signs = []  # those of them that have a key, each with its scene
        self.outboxes = {}  # by scene
        self.hooks = []
        self.requests = deque()  # the leading tab's, which keep their order

    def submit(self, land):
        self.requests.append(Request(land))
        return self.requests[-1]

    def answer(self, *, reject=False):
        if self.requests:
            request = self.requests.popleft()
            request.ok = not reject and request.land() is not False

    def announce(self, scene, kind, id=None, **details):
        for hook in list(self.hooks):
            hook(scene, kind, id, **details)

    def find(self, scene, token):
        return self.scenes.get(scene, {}).get("token", {}).get(token)

    def set_flags(self, scene, flags):
        return self.update(scene, {id: {"flags": values} for id, values in flags.items()})

    def update(self, scene, changes, mark=None):
        """One update of several tokens, or of the scene under the id None. One that is gone fails it whole."""
        documents = {id: self.find(scene, id) if id else self.scenes.get(scene) for id in changes}
        if None in documents.values():
            return False
        for id, update in changes.items():
            store(documents[id], update)
        for id in changes:
            self.announce(scene, "token" if id else "scene", id, mark=mark)
        return True

    def move(self, scene, id, path, *, walked=True):
        if not (moved := self.find(scene, id)):
            return False
        moved.update(path[-1])
        self.announce(scene, "token", id, path=path if walked else None)
        return True

    def walk(self, scene, request):
        if not (walker := self.find(scene, request["token"])):
            return False
        self.announce(scene, "token", walker["_id"], **module_side.walked(walker, request))
        return True

    def post(self, scene, card):
        self.cards.append(card | {"scene": scene})
        if "key" in card:
            self.signs.append((scene, card))

    def pose(self, scene, request):
        for id in module_side.posed(self.scenes.get(scene, {}).get("token", {}), request):
            self.announce(scene, "token", id)

    def set_door(self, scene, id, state):
        if scene in self.scenes:
            self.scenes[scene]["wall"][id]["ds"] = state
            self.announce(scene, "wall", id)
