// dnd5e's chat messages. What 5.x keeps in a message's flags, 6.0 keeps in its type and system data.

import { iconUrl } from "../../core/icons.mjs";
import { isUnfoundNpc, keepFromPlayers, speakerOf } from "../../core/secrecy.mjs";
import { isEnabled } from "../../core/settings.mjs";
import { currentScene, playersOf } from "../../core/tokens.mjs";
import { text } from "../../core/wording.mjs";
import { isHarmful } from "./activities.mjs";
import { asDnd5e } from "./sheet.mjs";

const TARGET_LISTS = ["flags.dnd5e.targets", "system.targets"];
const SECRET_SKILLS = ["ste", "prc"];

/**
 * An attack's rolls; and both the card and the damage of a harmful activity, since players need its save button.
 * @param {ChatMessage} message
 */
export function isAttack(message) {
  const kinds = [message.type, message.flags.dnd5e?.roll?.type];
  const about = message.flags.dnd5e?.activity ? message.flags.dnd5e : /** @type {Dnd5e.About} */ (message.system);
  if (kinds.includes("attack")) return true;
  if (!about?.activity || about.activity.type === "attack") return kinds.includes("damage");
  const actor = speakerOf(message)?.actor;
  const activities = actor && asDnd5e(actor).items.get(about.item?.id ?? "")?.system?.activities;
  // An item that has been used up is gone, and only the activity's type is left.
  return isHarmful(activities?.get(about.activity.id) ?? about.activity);
}

/** @param {ChatMessage} message */
export function skillOf(message) {
  return message.flags.dnd5e?.roll?.skillId ?? /** @type {{skill?: string}} */ (message.system)?.skill;
}

/**
 * An NPC rolls Stealth before it sneaks, and its search tells that it is there.
 * @param {ChatMessage} message
 */
export function isNpcCheck(message) {
  if (!isEnabled() || !SECRET_SKILLS.includes(skillOf(message) ?? "")) return false;
  const token = speakerOf(message);
  const actor = game.actors.get(message.speaker.actor ?? "");
  return token ? !playersOf(token).length : actor !== undefined && !actor.hasPlayerOwner;
}

/**
 * For the `preCreateChatMessage` hook.
 * @param {ChatMessage} message
 */
export function whisperNpcCheck(message) {
  if (message.rolls.length && isNpcCheck(message)) keepFromPlayers(message);
}

/**
 * @param {{token?: string, uuid?: string}} target  An entry of a card's list. 5.x names only the actor.
 * @param {TokenDoc} token
 */
function describes(target, token) {
  return target.token ? target.token === token.uuid : target.uuid === token.actor?.uuid;
}

/**
 * A card lists its targets by name and picture, also one known only as a marker.
 * @param {object} data  A message's, or a change to it.
 * @returns {Record<string, Dnd5e.Target[]>}  By path, the lists that must be replaced.
 */
export function maskedTargetLists(data) {
  const mask = { name: text("drawing.someone"), img: iconUrl("someone") };
  return Object.fromEntries(TARGET_LISTS.flatMap((path) => {
    const targets = foundry.utils.getProperty(data, path);
    if (!Array.isArray(targets) || !targets.length) return [];
    const unfound = currentScene()?.tokens.filter(isUnfoundNpc) ?? [];
    /** @param {Dnd5e.Target} target */
    const masked = (target) => ({ ...target, ...(unfound.some((token) => describes(target, token)) && mask) });
    return unfound.length ? [[path, targets.map(masked)]] : [];
  }));
}

/**
 * For the `preCreateChatMessage` hook.
 * @param {ChatMessage} message
 */
export function maskUnfoundTargets(message) {
  const lists = maskedTargetLists(message._source);
  if (Object.keys(lists).length) message.updateSource(lists);
}
