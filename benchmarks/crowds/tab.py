"""The GM's tab, as the benchmark plays it."""

import json
import warnings

from websockets.asyncio.client import ClientConnection

from bridge.net.client import TableClient, flags_of
from bridge.reading.fields import Document


class Tab(TableClient):
    """Stores flags and weighs them. It carries out no request, so a gesture is measured without what it leads to."""

    def __init__(self, socket: ClientConnection) -> None:
        super().__init__(socket, {"_id": "none"}, roll=lambda _: 15)
        self.flag_bytes = 0

    async def open(self, scene: Document, rules: str) -> None:
        """Has the service forget the last scene. The snapshot is left to the caller."""
        self.scene = scene
        self.index()
        await self.send("lead", title="Benchmark", rules=rules, options={}, accepts=self.accepts)
        await self.settle()
        self.received.clear()

    def verdicts(self) -> set[tuple[str, str, str]]:
        seen = {token["_id"]: flags_of(token).get("seenBy", {}).get("states", {}) for token in self.scene["tokens"]}
        return {(observer, target, state) for target, states in seen.items() for observer, state in states.items()}

    async def take(self, message: Document) -> None:
        if message["type"] in ("problem", "resend"):
            raise SystemExit(f"The service did not take the scene as it is: {message}")
        if message["type"] == "verdicts":
            if any(request["kind"] == "move" for request in message["requests"]):
                warnings.warn("A drag was cut short, so its figure is too low.", stacklevel=1)
            for write in message["writes"]:
                stored = [write[part] for part in ("flags", "patches", "edits") if write.get(part)]
                self.flag_bytes += sum(len(json.dumps(each, separators=(",", ":"))) for each in stored)
            message = message | {"requests": []}
        await super().take(message)
