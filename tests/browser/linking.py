"""Pairing a page, and listening in on its link. On the login link, `wire` has only `sent` and `received`."""

from tests.browser.harness import until

TAP = """() => {
  const wire = globalThis.wire = {sent: [], received: [], isStalled: false, rewrite: (message) => message};
  const gather = (messages, pieces = {}) => (frame) => {
    const {type, link, text, more} = frame ?? {};
    if (type !== "relay" || !text) return;
    pieces[link] = (pieces[link] ?? "") + text;
    if (more) return;
    messages.push(JSON.parse(pieces[link]));
    delete pieces[link];
  };
  const [sent, received] = [gather(wire.sent), gather(wire.received)];
  game.socket.onAnyOutgoing((event, data) => event === "module.stealth-bridge" && sent(data));
  game.socket.onAny((event, data) => event === "module.stealth-bridge" && received(data));
  globalThis.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      if (!url.endsWith("/link")) return;
      wire.socket = this;
      this.addEventListener("message", (event) => {
        if (wire.isStalled) event.stopImmediatePropagation();
        else wire.received.push(JSON.parse(event.data));
      });
    }
    send(data) {
      if (!this.url.endsWith("/link")) return super.send(data);
      wire.sent.push(JSON.parse(data));
      if (!wire.isStalled) super.send(JSON.stringify(wire.rewrite(JSON.parse(data))));
    }
  };
}"""


async def state_of(page):
    return await page.js("document.querySelector('#stealth-bridge-indicator')?.dataset.state")


async def reach(page, state):
    async def reached():
        return await state_of(page) == state

    # A takeover can wait for the service's next ping, and then for two unanswered queries.
    await until(reached, f"{page.name}'s indicator to say {state}", patience=60)


async def pair(page, service, state="leading"):
    await page.run(TAP)
    await page.chat(f"/stealth pair {await service.next_code()}")
    await reach(page, state)
    return page


async def sent(page, type):
    return await page.js("(type) => wire.sent.filter((message) => message.type === type)", type)


async def changes(page, kind="token"):
    """The changes of one kind in each `change` message that has any."""
    batches = [[each for each in message["changes"] if each["kind"] == kind] for message in await sent(page, "change")]
    return [batch for batch in batches if batch]


async def inject(page, message):
    """Hand the page a message as if the service had sent it."""
    await page.run(
        "(data) => wire.socket.dispatchEvent(new MessageEvent('message', {data: JSON.stringify(data)}))", message
    )


async def flag(world, token, key):
    """Wait for a flag to be stored, and return it."""

    async def stored():
        flags = await world.flags(token)
        return [flags[key]] if key in flags else None

    return (await until(stored, f"the flag {key}"))[0]


async def noticed(page, text):
    async def shown():
        return any(text in each["text"] for each in await page.notifications())

    await until(shown, f"a notification with {text!r}")


async def perform(page, action, tokens, **args):
    script = """(action, ids, args) =>
      game.modules.get("stealth-bridge").api.perform(action, {tokens: ids.map((id) => standin.find(id)), args})"""
    return await page.js(script, action, tokens, args)
