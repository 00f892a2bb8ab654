"""How far the GM has got. Each step is read from the thing itself, never from what was clicked."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from bridge.errors import InputError
from bridge.first_run.answers import KeptAnswers
from bridge.first_run.hosted_login import HostedLogin
from bridge.first_run.local_module import LocalModule
from bridge.first_run.messages import LinkedWorld, State
from bridge.net.login.signing_in import Account
from bridge.net.login.site import Site
from bridge.pairing import PairingCodes, Pairings
from bridge.protocol.versions import age_of

if TYPE_CHECKING:
    from bridge.net.login.connection import LoginLink
    from bridge.net.session import Sessions


@dataclass(frozen=True)
class Links:
    """What the service has only once its kernel is ready."""

    codes: PairingCodes
    address: str  # to follow a code
    sessions: "Sessions"
    login_link: Callable[[Site, Account], "LoginLink"]


class Guide:
    """The first run's state, which every open page shares."""

    def __init__(self, home: Path, pairings: Pairings) -> None:
        answers = KeptAnswers(home)
        self.compiled: float | None = None  # the compiler's thread sets it
        self.module = LocalModule(answers)
        self.login = HostedLogin(answers, self._login_link)
        self._pairings = pairings
        self._links: asyncio.Future[Links] = asyncio.get_running_loop().create_future()

    def begin(self, links: Links) -> None:
        self._links.set_result(links)

    async def aclose(self) -> None:
        await self.login.stop()

    async def state(self, *, is_thorough: bool = False) -> State:
        module = await asyncio.to_thread(self.module.state, is_thorough=is_thorough)
        try:
            pairings, trouble = await asyncio.to_thread(self._pairings.all), None
        except InputError as error:
            pairings, trouble = [], error.line
        links = self._links.result() if self._links.done() else None
        return State(
            is_ready=links is not None,
            compiled=self.compiled,
            module=module,
            login=self.login.state,
            pairing_words=links and f"{links.codes.fresh_code()} {self.login.address or links.address}".strip(),
            paired=sorted({pairing.world for pairing in pairings}),
            linked=_linked(links.sessions) if links else [],
            trouble=trouble,
        )

    async def _login_link(self, site: Site, account: Account) -> "LoginLink":
        return (await asyncio.shield(self._links)).login_link(site, account)


def _linked(sessions: "Sessions") -> list[LinkedWorld]:
    worlds = sorted({(each.world.title, each.module_version) for each in sessions.open if each.world.is_leading})
    return [LinkedWorld(title=title, version=version, age=age_of(version)) for title, version in worlds]
