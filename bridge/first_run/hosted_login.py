"""The login link, as the page starts and stops it. The password is held only by the task that keeps it up."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from bridge.errors import InputError
from bridge.first_run.answers import HostedWorld, KeptAnswers
from bridge.first_run.messages import LoginState, LoginWish
from bridge.first_run.typed_path import read_path
from bridge.net.login.signing_in import Account, sign_in
from bridge.net.login.site import Site, read_site
from rules.model.lines import Line, say

if TYPE_CHECKING:
    from bridge.net.login.connection import LoginLink

logger = logging.getLogger(__name__)

# These name the command's options as the way out.
_REWORDED = ("login.untrusted", "login.not-foundry")


class HostedLogin:
    """One hosted world at a time. `make_link` waits for the kernel."""

    def __init__(self, answers: KeptAnswers, make_link: Callable[[Site, Account], Awaitable["LoginLink"]]) -> None:
        world = answers.given.world
        self.state = LoginState(stage="signed-out", **world.model_dump()) if world else None
        self.address: str | None = None  # what tells the module whom alone to trust
        self._answers = answers
        self._make_link = make_link
        self._task: asyncio.Task[None] | None = None
        self._turn = asyncio.Lock()

    async def start(self, wish: LoginWish) -> None:
        """Begins to sign in, in place of any earlier link. What cannot be right is refused before anything is sent."""
        certificate = read_path(wish.certificate) if wish.certificate.strip() else None
        site = await asyncio.to_thread(read_site, wish.url, certificate)
        if not wish.user.strip():
            raise InputError(say("dashboard.first-run.login.no-name"))
        if not wish.password:
            raise InputError(say("login.empty-password"))
        if site.exposes_password and not wish.accepts_unencrypted:
            raise InputError(say("login.unencrypted"))
        world = HostedWorld(url=site.url, user=wish.user, certificate=str(certificate or ""))
        async with self._turn:
            await self.stop()
            self.state = state = LoginState(stage="signing-in", **world.model_dump())
            self._task = asyncio.create_task(self._keep_up(site, Account(wish.user, wish.password), world, state))

    async def forget(self) -> None:
        async with self._turn:
            await self.stop()
            self.state = self._answers.given.world = None
            self._answers.save()

    async def stop(self) -> None:
        if task := self._task:
            task.cancel()
            await asyncio.wait([task])
        self._task = self.address = None

    async def _keep_up(self, site: Site, account: Account, world: HostedWorld, state: LoginState) -> None:
        def joined(user_id: str) -> None:
            state.stage, state.trouble, self.address = "signed-in", None, f"user:{user_id}"
            if self._answers.given.world != world:
                self._answers.given.world = world
                self._answers.save()

        def interrupted(cause: Line) -> None:
            state.stage, state.trouble = "retrying", say("login.retrying", cause=_for_the_page(cause))

        try:
            await sign_in(site, account)  # a slip in the password should not wait for the compiler
            await (await self._make_link(site, account)).keep_up(joined, interrupted)
        except InputError as error:
            state.trouble = _for_the_page(error.line)
        except Exception as error:
            # Its text could quote the request.
            logger.error("The login link failed with %s", type(error).__name__)
            state.trouble = say("dashboard.first-run.login.failed", error=type(error).__name__)
        state.stage, self.address = "signed-out", None


def _for_the_page(line: Line) -> Line:
    return Line(f"dashboard.first-run.{line.code}", line.args) if line.code in _REWORDED else line
