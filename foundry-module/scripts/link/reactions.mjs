// The requests by which guards react to a sign, and by which its card is kept up to date.

import { cardData, whisperToGms } from "../core/cards.mjs";
import { flagOf, isSame, MODULE_ID } from "../core/flags.mjs";
import { updateTokens } from "../core/tokens.mjs";
import { say, word } from "../core/wording.mjs";
import { adapter } from "../systems/index.mjs";

/** @import { Retries } from "./retries.mjs" */

/** A card with more messages than this below it has scrolled out of the GM's sight. */
const MESSAGES_IN_SIGHT = 3;
const ASLEEP = ["sleeping", "sleep", "asleep"];

/**
 * @param {SceneDoc} scene
 * @param {Stealth.Card & {news: boolean}} request
 * @param {Retries} retries
 */
export function amendCard(scene, { key, lines, buttons, news }, retries) {
  const card = { scene: scene.id, key, lines, buttons };
  /** @param {ChatMessage} message */
  const isIt = (message) => {
    const stored = flagOf(message, "card");
    return message.author?.isGM && stored?.key === key && stored?.scene === scene.id;
  };
  return retries.insist(() => say("module.undone.gmCard", { text: lines.map(word).join(" ") }), async () => {
    const log = game.messages.contents, old = log.findLast(isIt);
    if (old && isSame(flagOf(old, "card")?.lines, lines)) return true;
    if (old && (!news || log.slice(-1 - MESSAGES_IN_SIGHT).includes(old))) {
      return Boolean(await old.update(cardData(card)));
    }
    if (!news) return true;
    if (!await whisperToGms(card)) return false;
    await old?.delete();
    return true;
  });
}

/**
 * @param {SceneDoc} scene
 * @param {{rotations: Record<string, number>}} request
 * @param {Retries} retries
 */
export function turnTokens(scene, { rotations }, retries) {
  const unturned = () => scene.tokens.filter(({ id, _source }) => (
    Object.hasOwn(rotations, id) && _source.rotation !== rotations[id]
  ));
  return retries.insist(() => say("noise.undone.turn", { names: unturned().map(({ name }) => name) }), async () => {
    await updateTokens(scene, unturned().map((token) => [token, { rotation: rotations[token.id] }]));
    return !unturned().length;
  });
}

/**
 * @param {SceneDoc} scene
 * @param {{token: string, asleep: boolean}} request
 * @param {Retries} retries
 */
export async function setAsleep(scene, { token: id, asleep }, retries) {
  const token = scene.tokens.get(id);
  if (!token) return;
  /** @param {string} condition */
  const isSleep = (condition) => ASLEEP.includes(String(condition).toLowerCase());
  await retries.insist(() => say(`noise.undone.${asleep ? "sleep" : "wake"}`, { name: token.name }), async () => {
    const { actor } = token, listed = flagOf(token, "stats")?.conditions;
    // Conditions in the flag take the place of the sheet's.
    if (Array.isArray(listed)) {
      if (listed.some(isSleep) === asleep) return true;
      const conditions = asleep
        ? [...listed, "sleeping"]
        : listed.filter((each) => !isSleep(each) && each !== "unconscious");
      return (await updateTokens(scene, [[token, { [`flags.${MODULE_ID}.stats.conditions`]: conditions }]])).length > 0;
    }
    if (!actor) return true;
    await actor.toggleStatusEffect(adapter().sleepStatus, { active: asleep });
    return (adapter().sheetOf(token.actor ?? actor)?.conditions ?? []).some(isSleep) === asleep;
  });
}
