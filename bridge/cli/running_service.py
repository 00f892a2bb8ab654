"""How a second start finds the service that is running, and signs a browser in to it."""

import asyncio
import json
import logging
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import aiohttp
from pydantic import BaseModel, ValidationError

from bridge import VERSION
from bridge.cli.terminal import program
from bridge.dashboard.signin import PROOF_PATH, proof
from bridge.errors import InputError
from bridge.front import Front
from bridge.net.address import Address
from bridge.private_files import write_private
from bridge.reading.fields import dig, shortened, text
from bridge.reading.flags import MODULE_ID
from rules.model.lines import say

logger = logging.getLogger(__name__)

ANSWER_SECONDS = 10
# A service that was started in the same second has the port, but may not have written its card yet.
TRIES, PAUSE_SECONDS = 20, 0.15


class Card(BaseModel):
    """`running-<port>.json`. A service that is killed leaves it behind, so it proves nothing by itself."""

    key: str
    landing_url: str

    @property
    def link(self) -> str:
        """It signs in, and leads to the set-up for as long as something is left to do there."""
        return f"{self.landing_url}?key={self.key}"


def card_of(front: Front) -> Card:
    return Card(key=front.sign_in.key, landing_url=front.landing_url)


@contextmanager
def leaving_a_card(front: Front) -> Iterator[None]:
    """Only the holder of a port writes or removes that port's card, so it needs no lock."""
    path = _card_path(front.home, front.port.number)
    try:
        write_private(path, card_of(front).model_dump_json().encode())
    except OSError as error:  # only a second start is the worse for it
        logger.info("Could not save %s: %s", path, error)
    try:
        yield
    finally:
        with suppress(OSError):
            path.unlink()


async def find_running(home: Path, host: str, port: int) -> Card:
    """The card of the service that has the port, once that service has shown that it knows the card's key."""
    elsewhere = f"{program()} serve --open --port {port + 1}"  # whole, since a double-click has no line to add to
    timeout = aiohttp.ClientTimeout(total=ANSWER_SECONDS)
    async with aiohttp.ClientSession(Address(host).url(port), timeout=timeout) as http:
        health = await _ask(http, "/health")
        if dig(health, "service") != MODULE_ID:
            raise InputError(say("serve.port-taken", port=port, command=elsewhere))
        if (running := text(dig(health, "version"))) != VERSION:
            raise InputError(say("serve.other-version", running=shortened(running), version=VERSION))
        for _ in range(TRIES):
            if card := _read_card(_card_path(home, port)):
                challenge = secrets.token_hex(16)
                if await _ask(http, f"{PROOF_PATH}?challenge={challenge}") == proof(card.key, challenge):
                    return card
            await asyncio.sleep(PAUSE_SECONDS)
    raise InputError(say("serve.not-ours", port=port, command=elsewhere))


async def _ask(http: aiohttp.ClientSession, path: str) -> object:
    try:
        async with http.get(path, allow_redirects=False) as response:
            return json.loads(await response.content.read(4096))
    except (aiohttp.ClientError, TimeoutError, ValueError, RecursionError):
        return None


def _card_path(home: Path, port: int) -> Path:
    return home / f"running-{port}.json"


def _read_card(path: Path) -> Card | None:
    try:
        return Card.model_validate_json(path.read_bytes())
    except (OSError, ValidationError):
        return None
