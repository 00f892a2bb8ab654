// The login link: the service has joined this world as a player, and its messages travel over Foundry's module socket.
// docs/developers/protocol.md describes the framing.

import { onSocket, sendTo } from "../core/socket.mjs";

/** @import { Transport, TransportEvents } from "./websocket.mjs" */

/** At three bytes each, far below the megabyte that Socket.IO allows by default. */
const FRAME_CHARACTERS = 64_000;

/** @type {Map<unknown, Channel>} */
const channels = new Map();

/** @implements {Transport} */
class Channel {
  #link = foundry.utils.randomID();
  #sent = 0;
  #received = 0;
  #pieces = "";
  #events;

  /**
   * @param {string} account
   * @param {TransportEvents} events
   */
  constructor(account, events) {
    this.account = account;
    this.#events = events;
    channels.set(this.#link, this);
    queueMicrotask(() => {
      if (!game.users.has(account) || !game.socket.connected) this.lose();
      else if (channels.has(this.#link)) events.opened();
    });
  }

  /** @param {object} message */
  send(message) {
    const whole = JSON.stringify(message);
    for (let start = 0, end; start < whole.length; start = end) {
      end = start + FRAME_CHARACTERS;
      if ((whole.codePointAt(end - 1) ?? 0) > 0xffff) end -= 1; // An emoji is two units, and half of one is no text.
      this.#emit({ n: this.#sent++, text: whole.slice(start, end), ...(end < whole.length && { more: true }) });
    }
  }

  close() {
    if (channels.delete(this.#link) && this.#sent) this.#emit({ close: true });
  }

  lose() {
    if (!channels.has(this.#link)) return;
    this.close();
    this.#events.closed();
  }

  /** @param {Record<string, unknown>} frame */
  take({ n, text, more, close }) {
    if (close || n !== this.#received++) return this.lose();
    this.#pieces += String(text);
    if (more) return;
    const whole = this.#pieces;
    this.#pieces = "";
    this.#events.received(JSON.parse(whole));
  }

  /** @param {object} frame */
  #emit(frame) {
    sendTo([this.account], "relay", { link: this.#link, ...frame });
  }
}

/** @param {string | null} [account]  By default, every channel. */
function loseChannels(account) {
  for (const channel of [...channels.values()]) {
    if (account === undefined || account === channel.account) channel.lose();
  }
}

/**
 * @param {string} account  The id of the one user who is sent to and listened to.
 * @param {TransportEvents} events  None fires before this function returns.
 * @returns {Transport}
 */
export function relayThrough(account, events) {
  return new Channel(account, events);
}

/** @param {(account: string | null) => void} signedIn  Any player can claim this, so it is a hint and no more. */
export function listenForRelay(signedIn) {
  onSocket("relay", (frame, sender) => {
    const channel = channels.get(frame.link);
    if (channel?.account === sender.id) channel.take(frame);
  });
  onSocket("relay-ready", (_message, sender) => {
    loseChannels(sender.id);
    signedIn(sender.id);
  });
  Hooks.on("userConnected", (user, connected) => void (connected || loseChannels(user.id)));
  game.socket.on("disconnect", () => loseChannels());
  window.addEventListener("pagehide", () => loseChannels());
}
