"""What the first run's page asks for, and what it is told."""

from typing import Literal

from pydantic import Field, computed_field

from bridge import VERSION
from bridge.protocol.outgoing import Outgoing, Said
from bridge.protocol.versions import Age
from bridge.reading.fields import Model


class InstallWish(Model):
    folder: str | None = None  # None for the one that was found
    accepts_unused: bool = False


class LoginWish(Model):
    url: str
    user: str
    password: str = Field(repr=False)
    certificate: str = ""
    accepts_unencrypted: bool = False


class ModuleState(Outgoing):
    """The module in Foundry's data folder on this computer."""

    folder: str
    condition: Age | Literal["missing", "damaged"]
    version: str = ""
    is_unused: bool  # Foundry has never been started on this folder


class LinkedWorld(Outgoing):
    title: str
    version: str  # of the module that it runs
    age: Age | None


class LoginState(Outgoing):
    stage: Literal["signed-out", "signing-in", "signed-in", "retrying"]
    url: str
    user: str
    certificate: str
    trouble: Said | None = None


class State(Outgoing):
    """All that the page shows."""

    version: str = VERSION
    is_ready: bool
    compiled: float | None  # the share of the kernel, once the compiler has been needed
    module: ModuleState | None
    login: LoginState | None
    pairing_words: str | None
    paired: list[str]
    linked: list[LinkedWorld]
    trouble: Said | None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def needs_update(self) -> bool:
        is_installed_older = self.module is not None and self.module.condition is Age.OLDER
        return is_installed_older or any(world.age is Age.OLDER for world in self.linked)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def is_set_up(self) -> bool:
        """Whether nothing is left to do here. A GM with a hosted world has no module on this computer."""
        is_unfit = self.module is not None and self.module.condition in (Age.NEWER, "damaged")
        lacks_password = self.login is not None and self.login.stage != "signed-in"
        return bool(self.paired) and not (self.needs_update or is_unfit or lacks_password)


class Failure(Outgoing):
    line: Said
