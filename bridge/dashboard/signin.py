"""Who may use the service's routes: a browser that has opened the printed link, from our own page."""

import secrets
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler

from bridge.wording import LANGUAGES, word
from rules.lines import say

OPEN_PATHS = frozenset({"/health", "/link", "/module.json", "/module.zip"})
LOOPBACK_NAMES = frozenset({"127.0.0.1", "localhost", "::1"})
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def is_addressed_to_us(request: web.Request) -> bool:
    """Another site can point a name of its own at this computer, and any page can open a websocket to it."""
    host = request.headers.get("Host", "")
    try:
        address = urlsplit(f"//{host}")
        is_loopback = address.hostname in LOOPBACK_NAMES and address.port != 0
    except ValueError:
        return False
    return is_loopback and request.headers.get("Origin") in (None, f"http://{host}")


class SignIn:
    """Its secrets last as long as the process."""

    def __init__(self) -> None:
        self.key = secrets.token_hex(16)
        self._cookie = secrets.token_hex(32)

    @web.middleware
    async def guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Every route is closed unless `OPEN_PATHS` names it."""
        if request.path in OPEN_PATHS:
            return await handler(request)
        if not is_addressed_to_us(request):
            return _refusal(403, "dashboard.wrong-address")
        # Browsers share cookies between ports, and two services may run on one computer.
        name = f"stealth-bridge-{request.url.port}"
        is_signed_in = _matches(request.cookies.get(name), self._cookie)
        if (
            request.path == "/"
            and "key" in request.query
            and (is_signed_in or _matches(request.query["key"], self.key))
        ):
            response = web.Response(status=303, headers=HEADERS | {"Location": "./"})
            # With no path, the cookie is for the folder that the browser sees us in.
            response.set_cookie(name, self._cookie, path="", httponly=True, samesite="Strict")
            return response
        return await handler(request) if is_signed_in else _refusal(401, "dashboard.sign-in")


def _matches(given: str | None, secret: str) -> bool:
    return given is not None and given.isascii() and secrets.compare_digest(given, secret)


def _refusal(status: int, code: str) -> web.Response:
    return web.Response(status=status, text="\n\n".join(word(say(code), each) for each in LANGUAGES), headers=HEADERS)
