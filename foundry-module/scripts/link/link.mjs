import { notify, say } from "../core/wording.mjs";
import { Connection, moduleVersion } from "./connection.mjs";
import { listenForRelay, relayThrough } from "./login.mjs";
import { accountIn, accountName, linkUrl, storedPairing, storePairing } from "./pairing.mjs";
import { askBrowserPermission, dial } from "./websocket.mjs";

/** @import { Ending } from "./connection.mjs" */
/** @import { Message, TransportEvents } from "./websocket.mjs" */

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 8_000;
const STEADY_MS = 5_000;
/** An older service would pass over what this module reports of traps and noises, and drop it from `memory`. */
const OLDEST_SERVICE = "0.2.0";

/** @param {string} url */
function transportTo(url) {
  const account = accountIn(url);
  return (/** @type {TransportEvents} */ events) => (account ? relayThrough(account, events) : dial(url, events));
}

/** @param {string} url */
function unreached(url) {
  const account = accountIn(url);
  if (!account) return say("module.pair.unreached", { url });
  return say(game.users.has(account) ? "login.pair.unreached" : "login.pair.unknown", { name: accountName(account) });
}

/** Keeps a GM's tab connected to its service for as long as it is paired and wanted. */
export class Link {
  /** @type {Ending | null}  Why it is down, once the GM has been told. */
  outage = null;

  /** @type {Connection | null} */
  #connection = null;
  /** @type {string | undefined} */
  #token;
  /** @type {string | undefined} */
  #refusedToken;
  #retry = 0;
  #failures = 0;
  #events;

  /** @param {{isWanted: () => boolean, changed: () => void, received: (message: Message) => void}} events */
  constructor(events) {
    this.#events = events;
    Hooks.once("ready", () => game.user.isGM && listenForRelay((account) => {
      if (account === accountIn(storedPairing()?.url)) this.refresh();
    }));
  }

  /** The connection, once the service has welcomed it. */
  get connection() {
    return this.#connection?.welcome ? this.#connection : null;
  }

  get isPaired() {
    const pairing = storedPairing();
    return pairing !== null && pairing.token !== this.#refusedToken;
  }

  /** Dials, redials or hangs up, as the settings now call for. */
  refresh() {
    clearTimeout(this.#retry);
    const pairing = this.isPaired && this.#events.isWanted() ? storedPairing() : null;
    if (pairing?.token !== this.#token) this.#connection?.close();
    this.#token = pairing?.token;
    if (pairing && !this.#connection) this.#connect(pairing);
    this.#events.changed();
  }

  /**
   * Buys a token with a code. A failure leaves the present pairing as it is.
   * @param {{code: string, address?: string}} typed  With no address, the one in the settings.
   * @returns {Promise<Stealth.Line | null>}  What went wrong, if anything.
   */
  async pair({ code, address }) {
    const url = accountIn(address) ? address : linkUrl(address);
    if (!url) return say("module.pair.address");
    if (!accountIn(url)) await askBrowserPermission(url);
    /** @type {Message | Ending} */
    const outcome = await new Promise((resolve) => {
      const connection = new Connection(transportTo(url), { code }, {
        welcomed: (welcome) => {
          resolve(welcome);
          connection.close();
        },
        received: () => {},
        ended: resolve,
      });
    });
    if (!("token" in outcome)) return outcome.reason === "lost" ? unreached(url) : outcome.line;
    this.outage = null;
    await storePairing(url, outcome.token);
    this.refresh();
    return null;
  }

  /** @param {{url: string, token: string}} pairing */
  #connect({ url, token }) {
    let welcomedAt = Infinity;
    this.#connection = new Connection(transportTo(url), { token }, {
      welcomed: ({ version }) => {
        if (foundry.utils.isNewerVersion(OLDEST_SERVICE, version)) {
          const line = say("module.link.old-service", { service: version, module: moduleVersion() });
          return this.#connection?.close("update-service", line);
        }
        welcomedAt = Date.now();
        if (this.outage) notify("info", "module.link.back");
        this.outage = null;
        this.#events.changed();
      },
      received: this.#events.received,
      ended: (ending) => {
        this.#connection = null;
        if (ending.reason === "bad-token") this.#refusedToken = token;
        if (Date.now() - welcomedAt > STEADY_MS) this.#failures = 0;
        if (ending.reason !== "closed") this.#recover(ending);
        this.#events.changed();
      },
    });
  }

  /** @param {Ending} ending */
  #recover(ending) {
    // A refusal is news even during an outage, since it says what to do.
    const isNews = !this.outage || (ending.reason !== "lost" && ending.reason !== this.outage.reason);
    if (isNews && ending.reason !== "replaced") {
      this.outage = ending;
      notify("warn", ending.line.code, ending.line.args);
    }
    const delay = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++);
    this.#retry = window.setTimeout(() => this.refresh(), delay * (0.5 + Math.random() / 2));
  }
}
