"""What one page shows."""

from .layout import SQUARE
from .waiting import until

SHOWN = "[...document.querySelectorAll(selector)].filter((each) => each.checkVisibility({visibilityProperty: true}))"


class Screen:
    def __init__(self, raw, name):
        self.raw = raw
        self.name = name

    async def js(self, function, *arguments):
        """Call a JavaScript function, or evaluate an expression. `standin.find(id)` gives a document."""
        call = f"(args) => {{ const value = ({function}); return value instanceof Function ? value(...args) : value; }}"
        return await self.raw.evaluate(call, list(arguments))

    async def run(self, function, *arguments):
        """Like `js`, for a function whose result (a document, say) is not wanted."""
        await self.js(f"async (...args) => void await ({function})(...args)", *arguments)

    async def wait_for(self, function, *arguments):
        return await until(lambda: self.js(function, *arguments), f"{function} on {self.name}'s page")

    async def settle(self):
        await self.js("standin.settle()")

    async def look(self):
        """The latest frame: `{scene, tokens: {id: {parts, x, y, alpha}}, extras, floating}`."""
        return await self.js("standin.frames.at(-1)")

    async def parts(self, token):
        return set((await self.look())["tokens"].get(token, {}).get("parts", ()))

    async def draws(self, token):
        """Whether anything at all of the token is drawn."""
        return bool(await self.parts(token))

    async def wait_until_drawn(self, token):
        async def drawn():
            return {"body", "mesh"} <= await self.parts(token)

        await until(drawn, f"{self.name} to see {token}")

    async def wait_until_undrawn(self, token):
        async def gone():
            return not await self.draws(token)

        await until(gone, f"{self.name} to lose sight of {token}")

    async def extras(self, *, token=None, at=None):
        """What modules draw now: all of it, that inside a token, or that centred in a square."""
        return [
            extra
            for extra in (await self.look())["extras"]
            if token in (None, extra["token"]) and at in (None, (extra["x"] // SQUARE, extra["y"] // SQUARE))
        ]

    async def forget_frames(self):
        """Start the record afresh, from what is drawn now."""
        await self.js("void standin.frames.splice(0, standin.frames.length - 1)")

    async def frames(self):
        """Every distinct frame since the page loaded, or since `forget_frames`."""
        await self.settle()
        return await self.js("standin.frames")

    async def sightings(self, token):
        """`{parts, x, y, alpha}` for each recorded frame that drew any part of the token. Empty means never."""
        return [frame["tokens"][token] for frame in await self.frames() if token in frame["tokens"]]

    async def texts(self, selector):
        """The text of each shown element, with white space collapsed."""
        found = await self.js(f"(selector) => {SHOWN}.map((each) => each.innerText)", selector)
        return [" ".join(text.split()) for text in found]

    async def chat_texts(self):
        """Each message in the log: its sender, flavour and content."""
        return await self.texts(".chat-log > .chat-message")

    async def wait_for_chat(self, text, *, after=0):
        """The last message that holds the text, leaving out the first `after` messages."""

        async def found():
            return [each for each in (await self.chat_texts())[after:] if text in each]

        try:
            return (await until(found, f"{text!r} in {self.name}'s chat"))[-1]
        except AssertionError as error:
            raise AssertionError(f"{error}, which holds {await self.chat_texts()}") from None

    async def tracker_rows(self):
        return await self.texts("#combat [data-combatant-id] .name")

    async def notifications(self):
        """All so far, as `{type, text, html, permanent}`."""
        return await self.js("standin.notifications")

    async def screenshot(self, path):
        await self.js("standin.render()")
        await self.raw.screenshot(path=path)
