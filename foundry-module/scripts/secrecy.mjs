// Keeps the rolls and item cards of a sneaking NPC, and so its name, out of the players' chat.

import { adapter } from "./adapters/index.mjs";
import { stateFor } from "./drawing/verdict.mjs";
import { flagOf, MODULE_ID, sneakOf } from "./flags.mjs";
import { isEnabled } from "./settings.mjs";
import { gmIds } from "./socket.mjs";
import { playersOf, tokenOf } from "./tokens.mjs";

/**
 * Public chat reaches every player, so one who has found the token is not enough.
 * @param {TokenDocument} token
 * @param {ChatMessage} message
 */
function isSecret(token, message) {
  if (playersOf(token).length) return false;
  if (!sneakOf(token)) return adapter().startsSneak?.(message) ?? false;
  const theirs = token.parent?.tokens.filter((other) => playersOf(other).length > 0) ?? [];
  return !theirs.length || theirs.some((observer) => stateFor(observer, token) !== "observed");
}

/**
 * An attack ends a sneak, unless the attacker is invisible.
 * @param {TokenDocument} token
 */
function staysUnseen(token) {
  const conditions = flagOf(token, "stats")?.conditions ?? (token.actor && adapter().sheetOf(token.actor)?.conditions);
  return Array.isArray(conditions) && conditions.includes("invisible");
}

/** @param {ChatMessage} message */
export function speakerOf({ speaker: { scene, token, actor } }) {
  return game.scenes.get(scene ?? "")?.tokens.get(token ?? "") ?? tokenOf(game.actors.get(actor ?? ""));
}

/**
 * For the `preCreateChatMessage` hook.
 * @param {ChatMessage} message
 */
export function whisperSecretRoll(message) {
  const { isAttack, isCard } = adapter();
  if (!isEnabled()) return;
  const token = message.rolls.length || isCard?.(message) ? speakerOf(message) : undefined;
  if (!token || !isSecret(token, message) || (isAttack?.(message) && !staysUnseen(token))) return;
  const whisper = message.whisper.length ? message.whisper : gmIds();
  message.updateSource(/** @type {any} */ ({ whisper, sound: null, [`flags.${MODULE_ID}.secret`]: true }));
}

/**
 * For the `renderChatMessageHTML` hook. Foundry tells everyone that a private roll was made, and at initiative that
 * would count the unseen for the players.
 * @param {ChatMessage} message
 * @param {HTMLElement} html
 */
export function hideSecretRoll(message, html) {
  if (flagOf(message, "secret") === true && !message.isContentVisible) html.style.display = "none";
}
