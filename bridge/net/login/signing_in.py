"""Foundry's join screen, without a browser."""

import json
from dataclasses import dataclass, field
from http import HTTPStatus

import aiohttp
from pydantic import BaseModel, ValidationError

from bridge.net.login.site import ANSWER_SECONDS, AccountError, LoginError, Site
from bridge.net.login.socketio import cookie_header, opened
from bridge.net.login.users import User
from bridge.reading.fields import dig, shortened
from rules.model.lines import say

_MOST_BYTES = 1024 * 1024
_PROXY_ERRORS = (HTTPStatus.BAD_GATEWAY, HTTPStatus.SERVICE_UNAVAILABLE, HTTPStatus.GATEWAY_TIMEOUT)


@dataclass(frozen=True)
class Account:
    name: str
    password: str = field(repr=False)


class _Status(BaseModel):
    active: bool
    version: str


class _JoinData(BaseModel):
    users: list[User] = []


class _Visit:
    """Cookies are kept by hand, since aiohttp drops those of a host that is an IP address."""

    def __init__(self, http: aiohttp.ClientSession, site: Site) -> None:
        self.cookies: dict[str, str] = {}
        self._http = http
        self._site = site

    async def request(self, path: str, body: object = None) -> tuple[aiohttp.ClientResponse, bytes]:
        """No redirect is followed, so the password goes to the given address or nowhere."""
        site = self._site
        headers = cookie_header(self.cookies) | {"Origin": site.origin, "Sec-Fetch-Site": "same-origin"}
        method = "GET" if body is None else "POST"
        try:
            async with self._http.request(
                method, site.url + path, json=body, headers=headers, ssl=site.tls or True, allow_redirects=False
            ) as response:
                content = b""
                while len(content) < _MOST_BYTES and (piece := await response.content.readany()):
                    content += piece
        except aiohttp.ClientConnectorCertificateError as error:
            cause = getattr(error.certificate_error, "verify_message", "")
            raise LoginError(say("login.untrusted", url=site.url, cause=cause)) from None
        except aiohttp.ClientSSLError:
            raise LoginError(say("login.no-tls", url=site.url)) from None
        except aiohttp.ClientResponseError:
            raise LoginError(say("login.not-foundry", url=site.url)) from None
        except (aiohttp.ClientError, TimeoutError):
            raise LoginError(say("login.unreachable", url=site.url)) from None
        if response.status in _PROXY_ERRORS:
            raise LoginError(say("login.unreachable", url=site.url))
        self.cookies |= {name: cookie.coded_value for name, cookie in response.cookies.items()}
        return response, content


async def sign_in(site: Site, account: Account) -> dict[str, str]:
    """Gives the cookies of a session that is signed in, or raises `LoginError`."""
    timeout = aiohttp.ClientTimeout(total=ANSWER_SECONDS)
    async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar(), timeout=timeout) as http:
        visit = _Visit(http, site)
        await _check_running(visit, site)
        await visit.request("/join")
        if "session" not in visit.cookies:
            raise LoginError(say("login.not-foundry", url=site.url))
        async with opened(site, visit.cookies) as socket:
            users = _JoinData.model_validate(await socket.ask("getJoinData")).users
        if not users:
            raise LoginError(say("login.no-world", url=site.url))
        user = _user_named(account.name, users)
        # The field was renamed in the course of v14.
        form = {"action": "join", "userid": user.id, "userId": user.id, "password": account.password}
        response, content = await visit.request("/join", form)
        _check_admitted(account.name, response.status, content)
        return visit.cookies


async def _check_running(visit: _Visit, site: Site) -> None:
    response, content = await visit.request("/api/status")
    if (location := response.headers.get("Location", "")).endswith("/api/status"):
        raise LoginError(say("login.moved", url=site.url, other=shortened(location.removesuffix("/api/status"))))
    try:
        status = _Status.model_validate_json(content)
    except ValidationError:
        raise LoginError(say("login.not-foundry", url=site.url)) from None
    if not status.active:
        raise LoginError(say("login.no-world", url=site.url))


def _user_named(name: str, users: list[User]) -> User:
    alike = [user for user in users if user.name.strip().casefold() == name.strip().casefold()]
    user = next((user for user in alike if user.name == name or len(alike) == 1), None)
    if user is None:
        players = [shortened(user.name) for user in users if not user.is_gm]
        raise AccountError(say("login.no-user", name=name, names=players or "—"))
    if user.is_gm:
        raise AccountError(say("login.gm-account", name=name))
    return user


def _check_admitted(name: str, status: int, content: bytes) -> None:
    """The answer is not quoted: an error page may repeat the request, password and all."""
    if b"ErrorInvalidPassword" in content:
        raise AccountError(say("login.wrong-password", name=name))
    try:
        is_admitted = dig(json.loads(content), "status") == "success"
    except ValueError:
        is_admitted = False
    if not is_admitted:
        raise AccountError(say("login.refused", name=name, status=status))
