// Keeps a sneaking NPC's name, rolls and cards out of the players' chat.

import { adapter } from "./adapters/index.mjs";
import { isSneaking, stateFor } from "./drawing/verdict.mjs";
import { flagOf, MODULE_ID, sneakOf } from "./flags.mjs";
import { isEnabled } from "./settings.mjs";
import { gmIds } from "./socket.mjs";
import { playersOf, tokenOf } from "./tokens.mjs";

/**
 * Public chat reaches every player, so one who has found the token is not enough.
 * @param {TokenDocument} token
 */
export function isUnfoundNpc(token) {
  if (!isSneaking(token) || playersOf(token).length) return false;
  const theirs = token.parent?.tokens.filter((other) => playersOf(other).length > 0) ?? [];
  return !theirs.length || theirs.some((observer) => stateFor(observer, token) !== "observed");
}

/**
 * @param {TokenDocument} token
 * @param {ChatMessage} message
 */
function isSecret(token, message) {
  if (sneakOf(token)) return isUnfoundNpc(token);
  return !playersOf(token).length && (adapter().startsSneak?.(message) ?? false);
}

/**
 * All else in a token's name counts as a card, whichever system or module made it. An emote has the name in its text.
 * @param {ChatMessage} message
 */
function isSpeech({ rolls, style }) {
  return !rolls.length && (style === CONST.CHAT_MESSAGE_STYLES.IC || style === CONST.CHAT_MESSAGE_STYLES.OOC);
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
  const token = isEnabled() ? speakerOf(message) : undefined;
  if (!token || !isSecret(token, message) || (adapter().isAttack?.(message) && !staysUnseen(token))) return;
  if (isSpeech(message)) {
    // Foundry makes the selected token the speaker, so the GM may have meant only to talk to the table.
    const speaker = { scene: null, token: null, actor: null, alias: game.user.name };
    message.updateSource({ speaker, style: CONST.CHAT_MESSAGE_STYLES.OOC });
    return;
  }
  keepFromPlayers(message);
}

/**
 * Makes a message that is about to be created the GM's, with no trace in a player's chat.
 * @param {ChatMessage} message
 */
export function keepFromPlayers(message) {
  const whisper = message.whisper.length ? message.whisper : gmIds();
  message.updateSource(/** @type {any} */ ({ whisper, sound: null, [`flags.${MODULE_ID}.secret`]: true }));
}
