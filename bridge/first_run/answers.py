"""`first-run.json`: what the GM has typed on the page, so that it is asked only once. Never a password."""

import logging
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from bridge.private_files import write_private

logger = logging.getLogger(__name__)


class HostedWorld(BaseModel):
    url: str
    user: str
    certificate: str = ""


class Answers(BaseModel):
    version: Literal[1] = 1
    data: str | None = None  # Foundry's `Data` folder
    world: HostedWorld | None = None


class KeptAnswers:
    """Without the file the page only asks again, so no trouble with it stops anything."""

    def __init__(self, home: Path) -> None:
        self._path = home / "first-run.json"
        try:
            self.given = Answers.model_validate_json(self._path.read_bytes())
        except (OSError, ValidationError):
            self.given = Answers()

    def save(self) -> None:
        try:
            write_private(self._path, self.given.model_dump_json(indent=2).encode())
        except (OSError, ValueError) as error:
            logger.warning("Could not save %s: %s", self._path, error)
