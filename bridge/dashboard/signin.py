"""Who may use the service's routes: a browser that has opened the printed link, from our own page."""

import hmac
import secrets

from aiohttp import web
from aiohttp.typedefs import Handler

from bridge.net.address import Address
from bridge.protocol.wording import LANGUAGES, word
from rules.model.lines import say

PROOF_PATH = "/dashboard/proof"
OPEN_PATHS = frozenset({"/health", "/module.json", "/module.zip", PROOF_PATH})
_PAGES = ("/", "/first-run")
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class SignIn:
    """Lets in only a browser that has opened the printed link. Its secrets last as long as the process."""

    def __init__(self, address: Address) -> None:
        self._address = address
        self.key = secrets.token_hex(16)
        self._cookie = secrets.token_hex(32)
        self._spent_tickets: set[str] = set()

    @web.middleware
    async def guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Refuses a request that is not signed in, unless `OPEN_PATHS` names its route."""
        if request.path in OPEN_PATHS:
            return await handler(request)
        host, origin, public = (
            request.headers.get("Host", ""),
            request.headers.get("Origin"),
            self._address.public_origin,
        )
        if not self._address.answers_to(host):
            return refusal(403, "dashboard.wrong-address")
        if request.path == "/link":  # its sign-in is a pairing, which names the Origin
            return await handler(request)
        if origin not in (None, f"http://{host}", public):  # any page can open a websocket to this computer
            return refusal(403, "dashboard.wrong-address")
        # Browsers share cookies between ports, and two services may run on one computer.
        name = "stealth-bridge-" + "".join(filter(str.isdecimal, host.rpartition(":")[2]))
        is_signed_in = _matches(request.cookies.get(name), self._cookie)
        if request.path in _PAGES and "key" in request.query and (self._admits(request.query["key"]) or is_signed_in):
            response = web.Response(status=303, headers=HEADERS | {"Location": f".{request.path}"})
            # With no path, the cookie is for the folder that the browser sees us in.
            is_https = public is not None and public.startswith("https:")
            response.set_cookie(name, self._cookie, path="", httponly=True, samesite="Strict", secure=is_https)
            return response
        return await handler(request) if is_signed_in else refusal(401, "dashboard.sign-in")

    async def prove(self, request: web.Request) -> web.Response:
        """Shows a second start that this is the service whose key it has read. The answer signs nobody in."""
        return web.json_response(proof(self.key, request.query.get("challenge", "")), headers=HEADERS)

    def _admits(self, given: str) -> bool:
        number = given.partition("_")[0]
        if number not in self._spent_tickets and _matches(given, ticket(self.key, number)):
            self._spent_tickets.add(number)
            return True
        return _matches(given, self.key)


def ticket(key: str, number: str | None = None) -> str:
    """Stands for the key once."""
    number = number or secrets.token_hex(8)
    return f"{number}_{_signature(key, f'ticket {number}')}"


def proof(key: str, challenge: str) -> str:
    return _signature(key, f"proof {challenge}")


def _signature(key: str, message: str) -> str:
    return hmac.new(key.encode(), message.encode(errors="replace"), "sha256").hexdigest()


def _matches(given: str | None, secret: str) -> bool:
    return given is not None and given.isascii() and secrets.compare_digest(given, secret)


def refusal(status: int, code: str) -> web.Response:
    return web.Response(status=status, text="\n\n".join(word(say(code), each) for each in LANGUAGES), headers=HEADERS)
