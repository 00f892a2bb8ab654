"""What a player waits for: a step or a door, from the message sent to the verdicts received."""

import json
from time import perf_counter

from benchmarks.scenes import ROOM, SPACE
from bridge.net.client import TableClient, flags_of
from bridge.net.module_side import change_of
from bridge.reading.fields import Document


def side_step(token: Document) -> list[Document]:
    """Moves a token one space, to and fro within its room, and gives the path."""
    token["x"] += SPACE if token["x"] % ROOM // SPACE % 2 == 0 else -SPACE
    return [{"x": token["x"], "y": token["y"]}]


class Walker:
    """Has each sneaking token in turn take a step."""

    def __init__(self, table: TableClient) -> None:
        self._table = table
        self._sneaks = [token for token in table.scene["tokens"] if "sneak" in flags_of(token)]
        self._steps = 0

    async def step(self) -> float:
        token = self._sneaks[self._steps % len(self._sneaks)]
        self._steps += 1
        path = side_step(token)
        change = change_of("token", token, path=path)
        elapsed, message = await self._time({"type": "change", "changes": [change]}, until="verdicts")
        await self._table.take(message)
        if any(request["kind"] != "card" for request in message["requests"]):
            await self._table.settle()  # what the request leads to is not the next step's verdict
        self._table.received.clear()
        return elapsed

    async def toggle(self, door: Document) -> float:
        """A door need not change any verdict, so this waits for the answer to a ping that is sent behind it."""
        door["ds"] = 1 - door["ds"]
        began = perf_counter()
        await self._table.send("change", changes=[change_of("wall", door)])
        await self._time({"type": "ping", "id": 0}, until="pong")
        elapsed = perf_counter() - began
        await self._table.settle()
        return elapsed

    async def pings(self) -> tuple[float, float]:
        """The protocol's own empty ping, and a websocket ping frame, which the service answers without any JSON."""
        await self._table.settle()  # or the first would wait behind the last step's acknowledgement
        message, _ = await self._time({"type": "ping"}, until="pong")
        began = perf_counter()
        await (await self._table.socket.ping(b""))
        return message, perf_counter() - began

    async def _time(self, message: Document, *, until: str) -> tuple[float, Document]:
        socket, text = self._table.socket, json.dumps({"scene": self._table.scene["_id"], **message})
        began = perf_counter()
        await socket.send(text)
        while True:
            data = await socket.recv()
            elapsed = perf_counter() - began
            if (reply := json.loads(data))["type"] == until:
                return elapsed, reply
            await self._table.take(reply)
