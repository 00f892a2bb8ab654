// Messages between browsers, over Foundry's module socket.

import { reportError } from "./errors.mjs";
import { isRecord, MODULE_ID } from "./flags.mjs";

const CHANNEL = `module.${MODULE_ID}`;

/**
 * Every tab of each recipient gets the message, and nobody else does.
 * @param {string[]} recipients  User ids.
 * @param {string} type
 * @param {object} [payload]
 */
export function sendTo(recipients, type, payload) {
  if (recipients.length) game.socket.emit(CHANNEL, { ...payload, type }, { recipients });
}

/**
 * @param {string} type
 * @param {(message: Record<string, unknown>, sender: User) => unknown} handler  Foundry's server vouches for the
 *   sender; nobody does for the message.
 */
export function onSocket(type, handler) {
  game.socket.on(CHANNEL, async (/** @type {unknown} */ message, /** @type {string} */ senderId) => {
    const sender = game.users.get(senderId);
    if (!sender || !isRecord(message) || message.type !== type) return;
    try {
      await handler(message, sender);
    } catch (error) {
      reportError(error);
    }
  });
}

/** @returns {string[]} */
export function gmIds() {
  return game.users.filter((user) => user.isGM).map((user) => user.id);
}
