"""A model of the leading tab, with the real `World` at the other end of its link.

Whatever waits for Foundry is a generator, which the simulation steps when it likes.
"""

import json
from collections import deque
from copy import deepcopy
from itertools import count

from bridge.live.world import World
from bridge.net.module_side import DOOR_OPEN, DOOR_SHUT, doors_to_open, misfits, snapshot_of, stored_flags, unwritten
from bridge.protocol.outgoing import as_json
from tests.simulation.foundry import exported, header_of, sneak_id


def tell(world, data):
    """What the service replies to one message's text."""
    return as_data(world.receive(data))


def as_data(messages):
    return [json.loads(as_json(message)) for message in messages]


class Link:
    """One connection, and the service's world for it."""

    def __init__(self, rules, options, accepts=()):
        self.world = World()
        self.up, self.down, self.problems = deque(), deque(), []
        tell(self.world, json.dumps({"type": "lead", "options": options, "accepts": [*accepts, "walks"]}))
        self.world.rules = rules

    def send(self, type, scene, **fields):
        self.up.append(json.dumps({"type": type, "scene": scene, **fields}))

    def snapshot(self, scene):
        self.up.extend(map(json.dumps, snapshot_of(exported(scene))))

    def serve(self):
        if self.up:
            self.down.extend(tell(self.world, self.up.popleft()))

    def pass_second(self):
        self.down.extend(as_data(self.world.pass_second()))


def mending(write, theirs):
    edits = write.get("edits", ())
    standing = {edit["key"] for edit in edits if edit["was"] == theirs.get(edit["key"])}
    restored = [{"key": edit["key"], "was": edit["value"], "value": theirs.get(edit["key"])} for edit in edits]
    return write | {
        "edits": [new if old["key"] not in standing else old for old, new in zip(edits, restored, strict=True)]
    }


def requests_among_deeds(token):
    deeds = stored_flags(token).get("deeds")
    return [deed.get("request") for deed in deeds.values() if isinstance(deed, dict)] if isinstance(deeds, dict) else []


class Tab:
    def __init__(self, foundry, table):
        self.foundry, self.table = foundry, table
        self.link = None
        self.marks = {}
        self.batches = {}  # by scene: the generators that apply its batches, in turn
        self.late_writes = []
        self.given_up = []  # the link, the scene and the requests of each batch whose write took too long
        self.is_impatient = False
        self._numbers = count()
        self._watchers = []
        foundry.hooks.append(self._on_change)

    def lead(self, link):
        """Once all that earlier leaders owed is carried out."""
        self.batches[None] = deque([self._resume(link)])
        self.work()

    def _resume(self, link):
        for scene in list(self.foundry.scenes):
            debt = self.foundry.outboxes.get(scene)
            if debt and scene in self.foundry.scenes and self._was_stored(scene, debt["witnesses"]):
                yield from self._deliver(scene, debt | {"requests": self._unpaid(scene, debt)})
        self.link, self.marks = link, {}
        for scene in self.foundry.scenes:
            self.snapshot(scene)

    def snapshot(self, scene):
        self.marks[scene] = next(self._numbers)
        self.link.snapshot(self.foundry.scenes[scene])

    def reload(self):
        """Or close, for another tab to lead: nothing of it is left."""
        self.link, self.batches, self.late_writes, self._watchers = None, {}, [], []

    def receive(self):
        if not (self.link and self.link.down):
            return
        message = self.link.down.popleft()
        scene = message.get("scene")
        if message["type"] == "problem":
            self.link.problems.append((scene, message["line"]["code"]))
        elif message["type"] == "answer":
            self.table.store_rolls(message["id"], message["rolls"])
        elif message["type"] == "resend" and scene in self.marks:
            self.snapshot(scene)
        elif message["type"] == "verdicts" and scene in self.marks:
            self.batches.setdefault(scene, deque()).append(self._apply(self.link, message))

    def work(self):
        """Goes on with whatever Foundry has answered."""
        self.late_writes = [write for write in self.late_writes if next(write, "ended") != "ended"]
        for scene, batches in list(self.batches.items()):
            while batches and next(batches[0], "ended") == "ended":
                batches.popleft()
            if not batches:
                del self.batches[scene]
        self.is_impatient = False

    def _on_change(self, scene, kind, id, mark=None, **move):
        for watch in self._watchers:
            watch(scene, kind, id, mark)
        if self.link is None or (mark is not None and mark == self.marks.get(scene)):
            return
        stored = self.foundry.scenes.get(scene)
        if stored is None:
            self.marks.pop(scene, None)
            self.link.send("drop", scene)
        elif scene not in self.marks:
            self.snapshot(scene)
        else:
            data = header_of(stored) if kind == "scene" else stored[kind] if kind == "combat" else stored[kind].get(id)
            self.link.send("change", scene, changes=[{"kind": kind, "id": id, "data": data, **move}])

    def _apply(self, link, verdicts):
        scene, writes, requests = (verdicts[key] for key in ("scene", "writes", "requests"))
        lacking = self._unwritten(scene, writes) or [None]
        witnesses = [write for write in writes if write["token"] in lacking]
        debt = {"witnesses": witnesses, "cards_before": len(self.foundry.cards)}
        debt["requests"] = [self._traceable(scene, request) for request in requests]
        abandoned = []
        writing = self._store(scene, writes, debt, self.marks.get(scene), abandoned)
        while (ok := next(writing)) is None:
            yield
            if self.is_impatient:
                abandoned.append(True)
                self.late_writes.append(writing)
                self.given_up.append((link, scene, requests))
                if scene in self.marks:
                    self.marks[scene] = next(self._numbers)
                break
        link.send("ack", scene, batch=verdicts["batch"], ok=bool(ok), error="rejected")
        if ok:
            yield from self._deliver(scene, debt)

    def _store(self, scene, writes, debt, mark, abandoned):
        """Yields None while it waits, and then whether all is stored."""
        ok = (yield from self._keep(scene, debt)) and not abandoned and scene in self.foundry.scenes
        for write in writes:
            if ok and write["token"] is None and (changes := unwritten(self.foundry.scenes[scene], write)):
                ok = yield from self._ask(lambda: self.foundry.update(scene, {None: changes}, mark))
        yield ok and not abandoned and (yield from self._store_on_tokens(scene, writes, mark, abandoned))

    def _store_on_tokens(self, scene, writes, mark, abandoned):
        if not (changes := self._unwritten(scene, writes)):
            return True
        if any(misfits(self.foundry.find(scene, id), lacking) for id, lacking in changes.items()):
            return False
        stored, meanwhile = set(), {}

        def watch(where, kind, id, their_mark):
            if where == scene and kind == "token" and (token := self.foundry.find(scene, id)):
                if their_mark == mark:
                    stored.add(id)
                elif id not in stored:
                    meanwhile[id] = deepcopy(stored_flags(token))

        self._watchers.append(watch)
        sneaks = {
            id: sneak_id(self.foundry.find(scene, id)) for id in changes if "sneak" in changes[id].get("flags", ())
        }
        ok = yield from self._ask(lambda: self._land(scene, changes, mark, sneaks))
        self._watchers.remove(watch)
        if not ok:
            is_any_gone = not all(self.foundry.find(scene, id) for id in changes)
            return is_any_gone and not abandoned and (yield from self._store_on_tokens(scene, writes, mark, abandoned))
        if abandoned:
            writes = [{"token": write["token"], "edits": write.get("edits", ())} for write in writes]
        mendings = [mending(write, meanwhile[write["token"]]) for write in writes if write["token"] in meanwhile]
        return (yield from self._store_on_tokens(scene, mendings, mark, abandoned))

    def _land(self, scene, changes, mark, sneaks):
        """Every page overlooks an edit that lands after the next Hide or a reveal, and one stores that again."""
        tokens = {id: token for id in sneaks if (token := self.foundry.find(scene, id))}
        hides = {
            id: {"sneak": stored_flags(token).get("sneak")}
            for id, token in tokens.items()
            if sneak_id(token) != sneaks[id]
        }
        for id, lacking in changes.items():  # likewise a patch that lands on another verdict, which is deleted
            if (token := self.foundry.find(scene, id)) and "seenBy" in misfits(token, lacking):
                hides.setdefault(id, {})["seenBy"] = None
        kept = {id: each | {"flags": each.get("flags", {}) | hides.get(id, {})} for id, each in changes.items()}
        return self.foundry.update(scene, kept, mark) and self.foundry.set_flags(scene, hides)

    def _unwritten(self, scene, writes):
        present = [(write, token) for write in writes if (token := self.foundry.find(scene, write["token"]))]
        return {write["token"]: lacking for write, token in present if (lacking := unwritten(token, write))}

    def _was_stored(self, scene, witnesses):
        documents = {None: self.foundry.scenes[scene], **self.foundry.scenes[scene]["token"]}
        lacking = [unwritten(documents[write["token"]], write) for write in witnesses if write["token"] in documents]
        return not lacking or not all(lacking)

    def _traceable(self, scene, request):
        if request["kind"] == "roll":
            return request | {"deed": request["deed"] | {"request": next(self._numbers)}}
        return request | {"from": self._place(scene, request["token"])} if request["kind"] == "move" else request

    def _place(self, scene, id):
        return (token := self.foundry.find(scene, id)) and (token["x"], token["y"])

    def _unpaid(self, scene, debt):
        posted, unpaid = [card["lines"] for card in self.foundry.cards[debt["cards_before"] :]], []
        for request in debt["requests"]:
            if request["kind"] == "card" and request["lines"] in posted:
                posted.remove(request["lines"])
            elif request["kind"] == "roll":
                token = self.foundry.find(scene, request["token"])
                if token and request["deed"]["request"] not in requests_among_deeds(token):
                    unpaid.append(request)
            elif request["kind"] != "move" or self._place(scene, request["token"]) == request["from"]:
                unpaid.append(request)
        return unpaid

    def _keep(self, scene, debt):
        outboxes, owed = self.foundry.outboxes, debt if debt and debt["requests"] else None
        return not (owed or outboxes.get(scene)) or (yield from self._ask(lambda: outboxes.update({scene: owed})))

    def _deliver(self, scene, debt):
        for request in debt["requests"]:
            if request["kind"] == "card":
                yield from self._insist(lambda card=request: self.foundry.post(scene, card))
            elif request["kind"] == "roll":
                yield from self._insist(lambda roll=request: self.table.store_rolls(scene, [roll]))
            elif request["kind"] == "move":
                yield from self._set_back(scene, request["token"], request["to"])
            elif request["kind"] == "walk":
                self.late_writes.append(self._walk(scene, request))
            elif request["kind"] in ("turn", "sleep"):
                yield from self._pose(scene, request)
            elif request["kind"] == "shut":
                yield from self._ask(lambda door=request["wall"]: self.foundry.set_door(scene, door, DOOR_SHUT))
        yield from self._keep(scene, None)

    def _insist(self, land):
        """A card or a roll can be cut off by a closing tab. That Foundry rejects one is not modelled."""
        while not (yield from self._ask(land)):
            pass

    def _set_back(self, scene, id, to):
        if not (yield from self._ask(lambda: self.foundry.move(scene, id, [to], walked=False))):
            self._on_change(scene, "token", id)

    def _pose(self, scene, request):
        if not (yield from self._ask(lambda: self.foundry.pose(scene, request))):
            for id in request.get("rotations") or [request["token"]]:
                self._on_change(scene, "token", id)

    def _walk(self, scene, walk):
        """Nothing waits for it. What Foundry rejects of it is given up."""
        if token := self.foundry.find(scene, walk["token"]):
            doors = [self.foundry.scenes[scene]["wall"][door] for door in walk.get("doors", ())]
            for door in doors_to_open(token, doors, walk) or ():
                yield from self._ask(lambda id=door["_id"]: self.foundry.set_door(scene, id, DOOR_OPEN))
            if doors_to_open(token, doors, walk) == []:
                yield from self._ask(lambda: self.foundry.walk(scene, walk))

    def _ask(self, land):
        request = self.foundry.submit(land)
        while request.ok is None:
            yield
        return request.ok
