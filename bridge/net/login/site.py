"""Where a Foundry server is, and what can go wrong on the way to it."""

import ipaddress
import ssl
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from bridge.errors import InputError
from rules.model.lines import say

ANSWER_SECONDS = 30
# People paste the address from their browser, page and all.
_PAGES = ("game", "join", "setup", "auth", "players", "stream")
_USUAL_PORTS = {"http": 80, "https": 443}


class LoginError(InputError):
    """Foundry cannot be joined just now."""


class AccountError(LoginError):
    """Foundry cannot be joined until somebody changes the account."""


@dataclass(frozen=True)
class Site:
    """Where a Foundry server is, and how to trust it."""

    origin: str
    prefix: str
    tls: ssl.SSLContext | None

    @property
    def url(self) -> str:
        return self.origin + self.prefix

    @property
    def exposes_password(self) -> bool:
        host = urlsplit(self.origin).hostname or ""
        try:
            is_local = ipaddress.ip_address(host).is_loopback
        except ValueError:
            is_local = host == "localhost"
        return self.tls is None and not is_local


def read_site(address: str, certificate: Path | None = None) -> Site:
    """Reads a typed address. One that is refused is not quoted, since it may hold a password."""
    try:
        parts = urlsplit(address.strip())
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        raise InputError(say("login.bad-url")) from None
    if parts.scheme not in _USUAL_PORTS or not host or " " in host or "@" in parts.netloc:
        raise InputError(say("login.bad-url"))
    folders = [folder for folder in parts.path.split("/") if folder]
    if folders and folders[-1] in _PAGES:
        folders.pop()
    origin = f"{parts.scheme}://{f'[{host}]' if ':' in host else host}"
    if port not in (None, _USUAL_PORTS[parts.scheme]):
        origin += f":{port}"
    prefix = "".join(f"/{folder}" for folder in folders)
    return Site(origin, prefix, _trusting(certificate) if parts.scheme == "https" else None)


def _trusting(certificate: Path | None) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=certificate)
    except OSError:
        raise InputError(say("login.bad-certificate-file", path=str(certificate))) from None
