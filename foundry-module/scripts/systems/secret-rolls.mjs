// Keeps a sneaking NPC's name, rolls and cards out of the players' chat.

import { sneakOf } from "../core/flags.mjs";
import { browserRules } from "../core/rule-set.mjs";
import { isUnfoundNpc, keepFromPlayers, speakerOf } from "../core/secrecy.mjs";
import { isEnabled } from "../core/settings.mjs";
import { playersOf } from "../core/tokens.mjs";
import { adapter } from "./index.mjs";
import { featuresOf, listed } from "./sheets.mjs";

/**
 * @param {TokenDoc} token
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
 * Whether the rules let this token attack without being given away.
 * @param {TokenDoc} token
 */
function staysUnseen(token) {
  const { unseenAttackConditions, unseenAttackFeatures } = browserRules();
  return listed(token, "conditions").some((condition) => unseenAttackConditions.includes(condition))
    || featuresOf(token).some((feature) => unseenAttackFeatures.includes(feature));
}

/** @param {ChatMessage} message */
export function isForGmAlone(message) {
  const token = isEnabled() ? speakerOf(message) : undefined;
  return token !== undefined && isSecret(token, message) && (!adapter().isAttack?.(message) || staysUnseen(token));
}

/**
 * For the `preCreateChatMessage` hook.
 * @param {ChatMessage} message
 */
export function whisperSecretRoll(message) {
  if (!isForGmAlone(message)) return;
  if (isSpeech(message)) {
    // Foundry makes the selected token the speaker, so the GM may have meant only to talk to the players.
    const speaker = { scene: null, token: null, actor: null, alias: game.user.name };
    message.updateSource({ speaker, style: CONST.CHAT_MESSAGE_STYLES.OOC });
    return;
  }
  keepFromPlayers(message);
}
