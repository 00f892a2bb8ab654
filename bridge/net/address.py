"""Where the service listens, and the names by which it may be reached."""

from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from bridge.errors import InputError
from rules.model.lines import say

DEFAULT_PORT = 30770
LOOPBACK = "127.0.0.1"
LOOPBACK_NAMES = frozenset({LOOPBACK, "localhost", "::1"})
_USUAL_PORTS = {"http": 80, "https": 443}


@dataclass(frozen=True)
class Address:
    """Where the service listens, and the address at which a proxy offers it."""

    host: str = LOOPBACK
    public_url: str | None = None  # a reverse proxy's; make it with `read_public_url`

    @property
    def is_loopback(self) -> bool:
        return self.host in LOOPBACK_NAMES

    @property
    def is_private(self) -> bool:
        """Whether only this computer reaches the service. Behind a proxy, every request looks local."""
        return self.is_loopback and not self.public_url

    @property
    def public_origin(self) -> str | None:
        return self.public_url and "/".join(self.public_url.split("/")[:3])

    def url(self, port: int) -> str:
        """The service's address for a browser, with no slash at the end."""
        host = LOOPBACK if self.host in ("0.0.0.0", "::") else self.host
        return self.public_url or f"http://{f'[{host}]' if ':' in host else host}:{port}"

    def link_url(self, port: int) -> str:
        return self.url(port).replace("http", "ws", 1)

    def for_pairing(self, port: int) -> str:
        """What follows the code in `/stealth pair`: nothing, where the module looks anyway."""
        return "" if (self, port) == (Address(), DEFAULT_PORT) else self.link_url(port)

    def answers_to(self, host_header: str) -> bool:
        """Whether a `Host` header is ours. Another site can point a name here, but not an IP address."""
        try:
            name = urlsplit(f"//{host_header}").hostname or ""
            if name in (*LOOPBACK_NAMES, self.host.lower(), urlsplit(self.public_url or "").hostname):
                return True
            return ip_address(name) is not None and not self.is_loopback
        except ValueError:
            return False


def read_public_url(typed: str) -> str:
    """Reads `--public-url` into the form in which a browser sends its origin."""
    try:
        parts = urlsplit(typed.strip())
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        host = ""
    if not host or parts.scheme not in _USUAL_PORTS or parts.query or parts.fragment:
        raise InputError(say("serve.bad-public-url", url=typed))
    authority = (f"[{host}]" if ":" in host else host) + (
        "" if port in (None, _USUAL_PORTS[parts.scheme]) else f":{port}"
    )
    return f"{parts.scheme}://{authority}{parts.path.rstrip('/')}"
