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

/** The roll mode whose result only a GM sees. */
export function secretMode() {
  const mode = game.user.isGM ? "gm" : "blind";
  return game.release.generation >= 14 ? mode : `${mode}roll`;
}

/** @param {string} [mode]  By default, the one that this user has chosen under the chat. */
export function isPublicMode(mode) {
  const key = /** @type {"rollMode"} */ (game.release.generation >= 14 ? "messageMode" : "rollMode");
  return ["publicroll", "public", "ic"].includes(mode ?? game.settings.get("core", key));
}
