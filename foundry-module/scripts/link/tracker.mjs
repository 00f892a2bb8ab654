// The changes to the combat tracker that the service asks for.

import { tokensById } from "../core/tokens.mjs";
import { adapter } from "../systems/index.mjs";
import { SETTLED } from "../systems/initiative.mjs";
import { combatOn } from "./report/documents.mjs";

/** @typedef {{step: "roll" | "set" | "start" | "leave", initiatives: Record<string, number | null>}} TrackerChange */

/**
 * @param {Combat} combat
 * @param {TokenDoc[]} tokens
 */
function rowsOf(combat, tokens) {
  const rows = combat.combatants.filter(({ token }) => !!token && tokens.includes(token));
  return /** @type {Combatant.Stored[]} */ (rows);
}

/**
 * Harmless to repeat.
 * @param {SceneDoc} scene
 * @param {TrackerChange} request
 * @returns {Promise<boolean>}  False if another module has vetoed it. A missing row is no failure: pf2e
 *   admits no minions.
 */
export async function changeTracker(scene, { step, initiatives }) {
  const tokens = tokensById(scene, Object.keys(initiatives));
  const adds = step === "roll" || step === "start";
  let combat = combatOn(scene);
  if (adds) {
    // pf2e drops any new combatant whose token is not on the canvas.
    if (canvas.scene !== scene) await scene.view();
    combat ??= game.combats.find((each) => each.scene === scene && each.active)
      ?? await CONFIG.Combat.documentClass.create({ scene: scene.id, active: true });
  }
  if (!combat) return !adds;
  const rows = rowsOf(combat, tokens);
  if (step === "leave") {
    if (rows.length === combat.combatants.size) await combat.delete();
    else await combat.deleteEmbeddedDocuments("Combatant", rows.map(({ id }) => id));
    return !game.combats.has(combat.id ?? "") || !rowsOf(combat, tokens).length;
  }
  const numbers = rows.map(({ id, tokenId }) => ({ _id: id, initiative: initiatives[tokenId ?? ""] }));
  if (step !== "roll" && rows.length) await combat.updateEmbeddedDocuments("Combatant", numbers, { ...SETTLED });
  const added = tokens.filter((token) => !rows.some((row) => row.token === token)).map((token) => ({
    tokenId: token.id, sceneId: scene.id, actorId: token.actorId, hidden: token.hidden,
    initiative: initiatives[token.id], flags: adapter().combatantFlags?.(token) ?? {},
  }));
  if (adds && added.length) await combat.createEmbeddedDocuments("Combatant", added, { ...SETTLED });
  if (step === "start" && !combat.started) await combat.startCombat();
  const unrolled = rowsOf(combat, tokens).filter(({ initiative }) => initiative === null).map(({ id }) => id);
  const pf2eOptions = /** @type {object} */ ({ skipDialog: true });
  if (step === "roll" && unrolled.length) await combat.rollInitiative(unrolled, pf2eOptions);
  return step === "roll" || rows.every(({ initiative, tokenId }) => initiative === initiatives[tokenId ?? ""]);
}
