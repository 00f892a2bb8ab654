"""A table without Foundry: it holds one scene's documents, and speaks to the service as the module does."""

import json
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from itertools import count

from websockets.asyncio.client import ClientConnection, connect

from bridge import VERSION
from bridge.errors import InputError
from bridge.live.replies import decode
from bridge.net.module_side import (
    DOOR_OPEN,
    DOOR_SHUT,
    change_of,
    doors_to_open,
    posed,
    rolled_flags,
    snapshot_of,
    store,
    unwritten,
    walked,
)
from bridge.protocol.incoming import KINDS, PARTIAL_WRITES, PROTOCOL, WALKS
from bridge.reading.fields import Document
from bridge.reading.flags import MODULE_ID
from rules.model.lines import say


@asynccontextmanager
async def linked(url: str, world: str, **credentials: str) -> AsyncIterator[tuple[ClientConnection, Document]]:
    """Opens a link with a `code` or a `token`, and gives the socket and the service's welcome."""
    async with connect(f"{url}/link", max_size=None, compression=None, proxy=None) as socket:
        hello = {"type": "hello", "protocol": PROTOCOL, "version": VERSION, "world": world, **credentials}
        await socket.send(json.dumps(hello))
        welcome = json.loads(await socket.recv())
        if welcome["type"] != "welcome":
            raise InputError(say("link.refused", cause=decode(welcome["line"])))
        yield socket, welcome


def flags_of(document: Document) -> Document:
    flags: Document = document.setdefault("flags", {}).setdefault(MODULE_ID, {})
    return flags


class TableClient:
    """Each method returns once the service has nothing more to say. The scene's documents are changed in place."""

    def __init__(self, socket: ClientConnection, scene: Document, roll: Callable[[Document], int]) -> None:
        self.socket = socket
        self.scene = scene
        self.received: list[Document] = []
        self.accepts = [PARTIAL_WRITES, WALKS]
        self._roll = roll
        self._numbers = count(1)
        self._documents: dict[str, dict[str, Document]] = {}
        self.index()

    def index(self) -> None:
        """Call it after adding documents to the scene, or taking some away."""
        for kind in KINDS:
            self._documents[kind] = {each["_id"]: each for each in self.scene.setdefault(f"{kind}s", [])}

    def document(self, kind: str, id: str) -> Document:
        return self._documents[kind][id]

    def flags(self, token: str) -> Document:
        return flags_of(self.document("token", token))

    async def send(self, type: str, **fields: object) -> None:
        await self.socket.send(json.dumps({"type": type, "scene": self.scene["_id"], **fields}))

    async def lead(self, rules: str = "homebrew", **options: object) -> None:
        await self.send("lead", title=self.scene.get("name", ""), rules=rules, options=options, accepts=self.accepts)
        await self.snapshot()

    async def snapshot(self) -> None:
        await self._send_snapshot()
        await self.settle()

    async def update(self, kind: str, id: str, **fields: object) -> None:
        self.document(kind, id).update(fields)
        await self._report(kind, [id])
        await self.settle()

    async def set_flags(self, token: str, **values: object) -> None:
        store(self.document("token", token), {"flags": values})
        await self.update("token", token)

    async def move(self, token: str, *corners: tuple[float, float]) -> None:
        document = self.document("token", token)
        document["x"], document["y"] = corners[-1]
        path = [{"x": x, "y": y} for x, y in corners]
        await self.change([change_of("token", document, path=path)])

    async def change(self, changes: list[Document]) -> None:
        await self.send("change", changes=changes)
        await self.settle()

    async def command(
        self, action: str, *tokens: str, owns: Sequence[str] | None = None, targets: Sequence[str] = (), **args: object
    ) -> Document:
        """As the GM, or as the player who `owns` those tokens."""
        id, user = next(self._numbers), {"gm": owns is None, "owns": owns or []}
        await self.send("command", id=id, action=action, tokens=tokens, targets=targets, args=args, user=user)
        answer: Document = {}
        while (answer.get("type"), answer.get("id")) != ("answer", id):  # a heat map's comes after any pong
            await self.take(answer := json.loads(await self.socket.recv()))
        await self.settle()
        return answer

    async def settle(self) -> None:
        is_quiet = False
        while not is_quiet:
            ping, is_quiet = next(self._numbers), True
            await self.send("ping", id=ping)
            while (message := json.loads(await self.socket.recv())) != {"type": "pong", "id": ping}:
                is_quiet = False
                await self.take(message)

    async def take(self, message: Document) -> None:
        """Do what the module does with one message from the service."""
        if message["type"] != "ping":  # these come by the clock
            self.received.append(message)
        match message["type"]:
            case "ping":
                await self.send("pong", id=message["id"])
            case "resend":
                await self._send_snapshot()
            case "answer":
                await self._make_rolls(message["rolls"])
            case "verdicts":
                for write in message["writes"]:
                    if document := self._documents["token"].get(write["token"]) if write["token"] else self.scene:
                        store(document, unwritten(document, write))
                await self.send("ack", batch=message["batch"], ok=True)
                await self._carry_out(message["requests"])

    async def _send_snapshot(self) -> None:
        for message in snapshot_of(self.scene):
            await self.send(**message)

    async def _report(self, kind: str, ids: Sequence[str]) -> None:
        await self.send("change", changes=[change_of(kind, self.document(kind, id)) for id in ids])

    async def _carry_out(self, requests: list[Document]) -> None:
        for request in requests:
            if request["kind"] == "move":
                self.document("token", request["token"]).update(request["to"])
                await self._report("token", [request["token"]])
            elif request["kind"] == "walk":
                await self._walk(self.document("token", request["token"]), request)
            elif request["kind"] == "shut":
                self.document("wall", request["wall"])["ds"] = DOOR_SHUT
                await self._report("wall", [request["wall"]])
            elif request["kind"] in ("turn", "sleep"):
                await self._report("token", posed(self._documents["token"], request))
            elif request["kind"] == "door":
                self.document("wall", request["wall"])["door"] = 1
                await self._report("wall", [request["wall"]])
            elif request["kind"] == "tracker":
                await self._change_tracker(request["step"], request["initiatives"])
        await self._make_rolls([request for request in requests if request["kind"] == "roll"])

    async def _walk(self, token: Document, walk: Document) -> None:
        doors = doors_to_open(token, [self.document("wall", door) for door in walk.get("doors", ())], walk)
        if doors is None:
            return
        for door in doors:
            door["ds"] = DOOR_OPEN
            await self._report("wall", [door["_id"]])
        await self.send("change", changes=[change_of("token", token, **walked(token, walk))])

    async def _change_tracker(self, step: str, initiatives: Document) -> None:
        combat = self.scene.get("combat") or {"_id": f"combat{next(self._numbers)}", "round": 0, "combatants": []}
        rows = {row["tokenId"]: row.get("initiative") for row in combat["combatants"]}
        if step == "roll":
            unrolled = [token for token in initiatives if rows.get(token) is None]
            await self._make_rolls([{"token": token, "check": "initiative"} for token in unrolled])
            initiatives = {token: self.flags(token)["initiative"]["total"] for token in unrolled}
        rows = {token: rows[token] for token in rows.keys() - initiatives} if step == "leave" else rows | initiatives
        order = sorted(rows, key=lambda token: -(rows[token] or 0))
        combat["combatants"] = [{"tokenId": token, "initiative": rows[token]} for token in order]
        if step == "start" and not combat["round"]:
            combat |= {"round": 1, "current": order[0]}
        self.scene["combat"] = combat if rows else None
        await self.send("change", changes=[{"kind": "combat", "id": combat["_id"], "data": self.scene["combat"]}])

    async def _make_rolls(self, rolls: list[Document]) -> None:
        for roll in rolls:
            token, number = self.document("token", roll["token"]), next(self._numbers)
            total = self._roll(roll) if roll["check"] else roll.get("total")
            store(token, {"flags": rolled_flags(token, roll, total, f"{self.socket.id.hex[:8]}{number}", number)})
        if rolls:
            await self._report("token", [roll["token"] for roll in rolls])
