// dnd5e's chat messages. What 5.x keeps in a message's flags, 6.0 keeps in its type and system data.

import { iconUrl } from "../../core/icons.mjs";
import { isUnfoundNpc, keepFromPlayers, speakerOf } from "../../core/secrecy.mjs";
import { isEnabled } from "../../core/settings.mjs";
import { playersOf, targetedTokens } from "../../core/tokens.mjs";
import { text } from "../../core/wording.mjs";

const TARGET_LISTS = ["flags.dnd5e.targets", "system.targets"];
const SECRET_SKILLS = ["ste", "prc"];

/** @param {ChatMessage} message */
export function isAttack(message) {
  return [message.type, message.flags.dnd5e?.roll?.type].some((type) => type === "attack" || type === "damage");
}

/**
 * For the `preCreateChatMessage` hook. An NPC rolls Stealth before it sneaks, and its search tells that it is there.
 * @param {ChatMessage} message
 */
export function whisperNpcCheck(message) {
  const skill = message.flags.dnd5e?.roll?.skillId ?? /** @type {{skill?: string}} */ (message.system)?.skill;
  if (!isEnabled() || !message.rolls.length || !SECRET_SKILLS.includes(skill ?? "")) return;
  const token = speakerOf(message);
  const actor = game.actors.get(message.speaker.actor ?? "");
  if (token ? !playersOf(token).length : actor && !actor.hasPlayerOwner) keepFromPlayers(message);
}

/**
 * @param {{token?: string, uuid?: string}} target  An entry of a card's list. 5.x names only the actor.
 * @param {TokenDoc} token
 */
function describes(target, token) {
  return target.token ? target.token === token.uuid : target.uuid === token.actor?.uuid;
}

/**
 * For the `preCreateChatMessage` hook. A card lists its targets by name and picture, also one known only as a marker.
 * @param {ChatMessage} message
 */
export function maskUnfoundTargets(message) {
  const unfound = targetedTokens().filter(isUnfoundNpc);
  if (!unfound.length) return;
  const mask = { name: text("drawing.someone"), img: iconUrl("someone") };
  for (const path of TARGET_LISTS) {
    const targets = foundry.utils.getProperty(message._source, path);
    if (!Array.isArray(targets)) continue;
    message.updateSource({
      [path]: targets.map((target) => ({ ...target, ...(unfound.some((token) => describes(target, token)) && mask) })),
    });
  }
}
