import { MODULE_ID } from "../core/flags.mjs";
import { say } from "../core/wording.mjs";

/** @import { Message, Transport, TransportEvents } from "./websocket.mjs" */

/**
 * @typedef {{reason: string, line: Stealth.Line}} Ending  `reason` is a refusal's, or `lost` or `closed`.
 * @typedef {{welcomed: (welcome: Message) => void, received: (message: Message) => void,
 *   ended: (ending: Ending) => void}} ConnectionEvents
 */

export const PROTOCOL = 1;
const OPENING_MS = 10_000;
const SILENCE_MS = 15_000; // The service pings every 10 s.
const PING_WAIT_MS = 5_000;

export function moduleVersion() {
  return game.modules.get(MODULE_ID)?.version ?? "";
}

/** One conversation with the service, from `hello` until it ends for any reason. */
export class Connection {
  /** @type {Message | null} */
  welcome = null;

  /** @type {Map<string, (reply: Message | null) => void>} */
  #waiting = new Map();
  #serial = 0;
  #watchdog = 0;
  #hasEnded = false;
  #transport;
  #events;

  /**
   * @param {(events: TransportEvents) => Transport} open
   * @param {{code: string} | {token: string}} credentials
   * @param {ConnectionEvents} events
   */
  constructor(open, credentials, events) {
    const hello = { type: "hello", protocol: PROTOCOL, version: moduleVersion(), world: game.world.id, ...credentials };
    this.#events = events;
    this.#transport = open({
      opened: () => this.send(hello),
      received: (message) => this.#receive(message),
      closed: () => this.close("lost"),
    });
    this.#after(OPENING_MS, () => this.close("lost"));
  }

  /** @param {Message} message */
  send(message) {
    if (!this.#hasEnded) this.#transport.send(message);
  }

  /**
   * Sends a `ping` or a `command`.
   * @param {Message} message
   * @returns {Promise<Message | null>}  Its reply, or null if the connection ends first.
   */
  ask(message) {
    if (this.#hasEnded) return Promise.resolve(null);
    const id = String(++this.#serial);
    this.send({ ...message, id });
    return new Promise((resolve) => this.#waiting.set(id, resolve));
  }

  /**
   * @param {string} [reason]
   * @param {Stealth.Line} [line]
   */
  close(reason = "closed", line = say("module.link.lost")) {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    clearTimeout(this.#watchdog);
    this.#transport.close();
    this.#events.ended({ reason, line });
    for (const resolve of this.#waiting.values()) resolve(null);
  }

  /** @param {Message} message */
  #receive(message) {
    this.#after(SILENCE_MS, () => {
      // The page itself may have slept, so the service gets a chance to answer.
      this.ask({ type: "ping" });
      this.#after(PING_WAIT_MS, () => this.close("lost"));
    });
    if (message.type === "refused") {
      this.close(message.reason, message.line);
    } else if (message.type === "welcome") {
      this.welcome = message;
      this.#events.welcomed(message);
    } else if (message.type === "pong" || message.type === "answer") {
      this.#waiting.get(String(message.id))?.(message);
      this.#waiting.delete(String(message.id));
    } else {
      if (message.type === "ping") this.send({ type: "pong", id: message.id });
      this.#events.received(message);
    }
  }

  /**
   * @param {number} milliseconds
   * @param {() => void} action
   */
  #after(milliseconds, action) {
    clearTimeout(this.#watchdog);
    this.#watchdog = window.setTimeout(action, milliseconds);
  }
}
