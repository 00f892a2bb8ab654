"""What the people at the table do. It keeps a record of it, for the checks."""

from collections import Counter, defaultdict
from copy import deepcopy
from itertools import count

from bridge.net.module_side import rolled_flags, stored_flags
from tests.simulation import foundry as model
from tests.simulation.foundry import MODULE, SQUARE, VAULT_X, sneak_id

NONSENSE = [7, -1e308, "", "a.b", True, False, [], [None], {}, {"v": 1}, {"id": 5}, {"a.b": {"-=c": []}}]
FLAGS = ["sneak", "seenBy", "memory", "hints", "deeds", "pins", "alertness", "vigilance", "stats", "patrol", "marks"]
COMMANDS = ["hide", "hide", "blend", "search", "breath", "reroll", "object", "alarm", "standdown", "why", "vigilant"]
COMMANDS += ["point"]


class Table:
    def __init__(self, dice, foundry):
        self.dice, self.foundry = dice, foundry
        self.tab = None
        self.deeds = {}  # number: (scene, token)
        self.shaking_off = set()  # the numbers of Pathfinder's Hides and Sneaks
        self.requests_made = []  # the scene, the token and the trace of each roll that a batch asked for
        self.hides = {}  # (scene, token): the id of the last sneak that a person stored, or None
        self.attacked_in = set()  # (scene, token, sneak)
        self.tampered = set()  # (scene, token) whose record a person has wiped: by hand, or by deleting it
        self.may_forget = defaultdict(set)  # by scene: observers whose findings may be gone; "all" for any
        self.clues_told = set()  # (scene, key), to anyone
        self.patrolled = set()  # the scenes in which the GM has sent someone walking
        self.falls = Counter()  # by (scene, token)
        self.deleted = []
        self.revived = []  # the link at the time, and the flags, of each token whose deletion was undone
        self._numbers = count(1)

    def act(self):
        acts = [*[self.move] * 6, *[self.hide] * 3, *[self.deed] * 3, *[self.command] * 3, self.reveal, self.door]
        acts += [
            self.patrol,
            self.patrol,
            self.dice.choice([self.make_noise, self.fell, self.fell]),
            self.react,
            self.pin,
            self.turn,
            self.tell,
            self.dice.choice([self.delete, self.copy, self.travel, self.scribble]),
        ]
        acts += [self.dice.choice([self.undo_deletion, self.undo_finding, self.rebuild_scene, self.move])]
        scene = self.dice.choice(list(self.foundry.scenes))
        tokens = [each for each in self.foundry.scenes[scene]["token"].values() if each["x"] < VAULT_X]
        if tokens:
            self.dice.choice(acts)(scene, self.dice.choice(tokens))

    def move(self, scene, token):
        path = [self._square() for _ in range(self.dice.randint(1, 2))]
        self.foundry.move(scene, token["_id"], path, walked=self.dice.random() < 0.9)

    def hide(self, scene, token):
        self.store_rolls(scene, [{"token": token["_id"], "sneak": self.dice.choice([{}, {"cover": 12}])}])

    def reveal(self, scene, token):
        self.hides[scene, token["_id"]] = None
        self._set(scene, token, sneak=None)

    def deed(self, scene, token):
        kind = self.dice.choice(["attack", "search", "search", "tool"])
        if kind == "attack":
            self.attacked_in.add((scene, token["_id"], sneak_id(token)))
        self.store_rolls(scene, [{"token": token["_id"], "deed": {"kind": kind, "sneak": sneak_id(token)}}])

    def store_rolls(self, scene, rolls):
        for roll in rolls:
            if token := self.foundry.find(scene, roll["token"]):
                number, total = next(self._numbers), self.dice.randint(1, 25)
                if "sneak" in roll:
                    id = self.hides[scene, roll["token"]] = f"sneak{number}"
                else:
                    id, self.deeds[number] = f"deed{number}", (scene, roll["token"])
                    if roll["deed"]["kind"] in ("hide", "sneak"):
                        self.shaking_off.add(number)
                    if "request" in roll["deed"]:
                        self.requests_made.append((scene, roll["token"], roll["deed"]["request"]))
                    roll = roll | {"deed": roll["deed"] | {"dc": number}}
                self._set(scene, token, **rolled_flags(token, roll, total, id, time=number))

    def command(self, scene, token, action=None, **args):
        if self.tab.link:
            order = {"action": action or self.dice.choice(COMMANDS), "tokens": [token["_id"]], "user": {"gm": True}}
            self.tab.link.send("command", scene, id=scene, args={"focus": "enemies", **args}, **order)

    def patrol(self, scene, token):
        self.patrolled.add(scene)
        self.command(scene, token, "patrol", do=self.dice.choice([None, None, None, "keep"]))

    def tell(self, scene, token):
        key = self.dice.choice(["wall:secret", "wall:wire"])
        self.clues_told.add((scene, key))
        self.command(scene, token, "mark-door" if key == "wall:secret" else "clue", clue=key)

    def make_noise(self, scene, token):
        to = [length + SQUARE / 2 for length in self._square().values()]
        self.command(scene, token, self.dice.choice(["noise", "throw"]), to=to, feet=self.dice.choice([30, 120]))

    def fell(self, scene, token):
        """Or get it up again, or put it to sleep."""
        conditions = self.dice.choice([["unconscious"], ["unconscious"], ["sleeping"], [], []])
        self.falls[scene, token["_id"]] += conditions == ["unconscious"]
        self._set(scene, token, stats={"conditions": conditions})

    def react(self, scene, _token):
        """Presses a button on one of the latest signs' cards."""
        cards = [card for where, card in self.foundry.signs if where == scene][-3:]
        if cards and self.tab.link:
            button = self.dice.choice(self.dice.choice(cards)["buttons"])
            if button["action"] == "look":
                self.patrolled.add(scene)
            if button["action"] == "undo":
                self.may_forget[scene].add("all")
            order = {key: button[key] for key in ("action", "tokens", "args")}
            self.tab.link.send("command", scene, id=scene, user={"gm": True}, **order)

    def undo_finding(self, scene, token):
        if self.dice.random() < 0.3:
            self.may_forget[scene].add("all")
            self.command(scene, token, "undo")

    def door(self, scene, _token):
        self.foundry.scenes[scene]["wall"]["door"]["ds"] ^= 1
        self.foundry.announce(scene, "wall", "door")

    def pin(self, scene, token):
        pins = {self.dice.choice(["ann", "guard"]): self.dice.choice(["unnoticed", "undetected"])}
        self._set(scene, token, pins=self.dice.choice([pins, None]))

    def turn(self, scene, token):
        stored = self.foundry.scenes[scene]
        combatants = [{"tokenId": id, "initiative": 10} for id in stored["token"]]
        combat = stored["combat"] or {"_id": f"combat{next(self._numbers)}", "round": 0, "combatants": combatants}
        turned = combat | {"round": combat["round"] + 1, "current": token["_id"]}
        stored["combat"] = turned if self.dice.random() < 0.8 else None
        self.foundry.announce(scene, "combat", combat["_id"])

    def delete(self, scene, token):
        del self.foundry.scenes[scene]["token"][token["_id"]]
        self.deleted.append((scene, token, self.tab.link))
        self.may_forget[scene].add(token["_id"])
        self.foundry.announce(scene, "token", token["_id"])

    def undo_deletion(self, _scene, _token):
        if self.deleted:
            scene, token, link = self.deleted.pop()
            if link is not self.tab.link:
                self.tampered.add((scene, token["_id"]))  # no service knows what had been judged of it
            self.revived.append((link, deepcopy(stored_flags(token))))
            self._create(scene, token)

    def copy(self, scene, token):
        """Into the vault, with every flag that says who has found the original."""
        self._create(scene, self._copy_of(token) | {"_id": f"copy{next(self._numbers)}", "x": VAULT_X + 200, "y": 200})

    def travel(self, scene, token):
        """To another scene, under the same id, and in place of any token that has it there."""
        other = next(each for each in self.foundry.scenes if each != scene)
        if resident := self.foundry.find(other, token["_id"]):
            self.delete(other, resident)
        self.tampered.add((other, token["_id"]))
        self._create(other, self._copy_of(token) | self._square())
        self.delete(scene, token)

    def scribble(self, scene, token):
        value, key = self.dice.choice(NONSENSE), self.dice.choice([*FLAGS, "all"])
        if key in ("all", "sneak", "memory", "deeds", "patrol"):
            self.tampered.add((scene, token["_id"]))
        if key == "all":
            token["flags"][MODULE] = deepcopy(value)
            self.foundry.announce(scene, "token", token["_id"])
        else:
            self._set(scene, token, **{key: value})

    def rebuild_scene(self, scene, _token):
        if self.dice.random() < 0.2:
            del self.foundry.scenes[scene]
            self.foundry.announce(scene, "scene")
            id = f"scene{next(self._numbers)}"
            self.foundry.scenes[id] = model.scene(id, 0.5)
            self.foundry.announce(id, "scene")

    def _copy_of(self, token):
        copied = deepcopy(token)
        stored_flags(copied).pop("deeds", None)
        return copied

    def _create(self, scene, token):
        if scene in self.foundry.scenes and not self.foundry.find(scene, token["_id"]):
            self.foundry.scenes[scene]["token"][token["_id"]] = token
            self.foundry.announce(scene, "token", token["_id"])

    def _square(self):
        return {"x": self.dice.randrange(8) * SQUARE, "y": self.dice.randrange(6) * SQUARE}

    def _set(self, scene, token, **values):
        self.foundry.set_flags(scene, {token["_id"]: values})
