"""Sorts what comes over Foundry's socket into one channel for each GM tab."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from bridge.net.login.channel import Channel, Frame, closing_frame
from bridge.net.login.site import AccountError
from bridge.net.login.socketio import FoundrySocket
from bridge.net.login.users import User, follow_roles
from bridge.reading.fields import Document
from bridge.reading.flags import MODULE_ID
from rules.model.lines import say

logger = logging.getLogger(__name__)

EVENT = f"module.{MODULE_ID}"
MOST_TABS_PER_USER = 16
WORLD_SECONDS = 300  # a large world is tens of megabytes


class _Roster(BaseModel):
    user_id: str = Field(alias="userId")
    users: list[User]


class Relay:
    """Listens to GMs alone, by the sender id that Foundry's server adds, and sends to one GM at a time."""

    def __init__(self, socket: FoundrySocket, converse: Callable[[Channel], Awaitable[None]], name: str) -> None:
        self.user_id = ""
        self._socket = socket
        self._converse = converse
        self._name = name
        self._gms: set[str] = set()
        self._channels: dict[str, dict[str, Channel]] = {}  # by user, then by link
        self._tasks: set[asyncio.Task[None]] = set()

    async def enter(self) -> None:
        roster = _Roster.model_validate(await self._socket.ask("world", WORLD_SECONDS))
        self.user_id, self._gms = roster.user_id, {user.id for user in roster.users if user.is_gm}
        self._review()
        for gm in sorted(self._gms):
            await self._send(gm, {"type": "relay-ready"})

    async def run(self) -> None:
        """Passes frames to their channels until the world shuts down."""
        try:
            while (event := await self._socket.next_event())[0] != "shutdown":
                await self._handle(event)
        finally:
            for user in self._channels:
                self._drop(user)
            if self._tasks:
                await asyncio.wait(self._tasks, timeout=2)

    async def _handle(self, event: list[Any]) -> None:
        match event:
            case [name, data, str(sender)] if name == EVENT and sender in self._gms:
                with suppress(ValidationError, UnicodeError):  # the module's other messages are for browsers
                    await self._take(sender, Frame.model_validate(data))
            case ["modifyDocument", response, *_]:
                self._follow([response])
            case ["modifyDocumentBatch", {"results": list(responses)}, *_]:
                self._follow(responses)
            case ["userActivity", str(user), {"active": False}, *_]:
                self._drop(user)

    def _follow(self, responses: list[object]) -> None:
        for response in responses:
            follow_roles(self._gms, response)
        self._review()

    def _review(self) -> None:
        if self.user_id in self._gms:
            raise AccountError(say("login.gm-account", name=self._name))
        for user in self._channels.keys() - self._gms:
            self._drop(user)

    def _drop(self, user: str) -> None:
        for channel in self._channels.get(user, {}).values():
            channel.end()

    async def _take(self, user: str, frame: Frame) -> None:
        channels = self._channels.setdefault(user, {})
        if frame.n == 0 and frame.link not in channels:
            # The oldest is most likely a tab that was closed without a word.
            for old in list(channels.values())[: 1 - MOST_TABS_PER_USER]:
                old.end()
            channels[frame.link] = Channel(frame.link, partial(self._send, user))
            task = asyncio.create_task(self._serve(channels, frame.link))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        if channel := channels.get(frame.link):
            channel.take(frame)
        elif not frame.close:
            await self._send(user, closing_frame(frame.link))

    async def _serve(self, channels: dict[str, Channel], link: str) -> None:
        try:
            with suppress(ConnectionError):
                await self._converse(channels[link])
        except Exception:
            logger.exception("Could not serve a GM's tab")
        channel = channels.pop(link)
        channel.end()
        await channel.say_goodbye()

    async def _send(self, user: str, frame: Document) -> None:
        """The only way out, since a message without `recipients` would go to every player."""
        await self._socket.emit(EVENT, frame, {"recipients": [user]})
