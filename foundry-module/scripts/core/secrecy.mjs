// Whose chat messages are secret, and how one is kept so.

import { MODULE_ID } from "./flags.mjs";
import { gmIds } from "./socket.mjs";
import { isSneaking, stateFor } from "./states.mjs";
import { playersOf, tokenOf } from "./tokens.mjs";

/**
 * Public chat reaches every player, so one who has found the token is not enough.
 * @param {TokenDoc} token
 */
export function isUnfoundNpc(token) {
  if (!isSneaking(token) || playersOf(token).length) return false;
  const theirs = token.parent?.tokens.filter((other) => playersOf(other).length > 0) ?? [];
  return !theirs.length || theirs.some((observer) => stateFor(observer, token) !== "observed");
}

/** @param {ChatMessage} message */
export function speakerOf({ speaker: { scene, token, actor } }) {
  return game.scenes.get(scene ?? "")?.tokens.get(token ?? "") ?? tokenOf(game.actors.get(actor ?? ""));
}

/**
 * Makes a message that is about to be created the GM's, with no trace in a player's chat.
 * @param {ChatMessage} message
 */
export function keepFromPlayers(message) {
  const whisper = message.whisper.length ? message.whisper : gmIds();
  message.updateSource(/** @type {object} */ ({ whisper, sound: null, [`flags.${MODULE_ID}.secret`]: true }));
}
