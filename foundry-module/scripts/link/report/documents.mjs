// Documents as the service reads them. Always from `_source`: prepared positions lag behind an animation.

import { reportError } from "../../core/errors.mjs";
import { isScratch, MODULE_ID } from "../../core/flags.mjs";
import { adapter } from "../../systems/index.mjs";
import { sheetOf } from "../../systems/sheets.mjs";
import { floorFlags } from "./heights.mjs";
import { footprintOf, measuresOf } from "./measures.mjs";
import { preparedFields } from "./prepared.mjs";

/** @typedef {"token" | "wall" | "light" | "region" | "tile"} Kind */

/** Ours, and those of the packages whose data the service reads. */
const FLAG_SCOPES = [MODULE_ID, "core", "pf2e", "wall-height", "wallHeight", "levels"];

const FIELDS = {
  scene: "name width height padding shiftX shiftY background grid tokenVision environment initialLevel".split(" "),
  level: "name elevation visibility".split(" "),
  token: ("name x y width height depth shape elevation level rotation hidden disposition sight detectionModes light "
    + "actorId actorLink").split(" "),
  wall: "c sight light sound move dir door ds threshold levels".split(" "),
  light: "x y elevation rotation walls vision hidden config levels".split(" "),
  region: "name shapes elevation behaviors levels hidden".split(" "),
  tile: "name x y width height rotation elevation hidden levels texture".split(" "),
};

/**
 * @param {object | undefined} source
 * @param {string[]} keys
 * @returns {Record<string, unknown>}  A copy, since Foundry changes its source in place.
 */
function pick(source, keys) {
  /** @type {Record<string, unknown>} */
  const picked = {};
  for (const key of keys) {
    const value = /** @type {Record<string, unknown> | undefined} */ (source)?.[key];
    if (value !== undefined) picked[key] = foundry.utils.deepClone(value);
  }
  return picked;
}

/**
 * @param {keyof typeof FIELDS} kind
 * @param {Stealth.Stored} document
 * @returns {Record<string, unknown>}
 */
export function describe(kind, document) {
  const source = /** @type {{_id: string, flags?: object}} */ (document._source);
  const derived = kind === "token" && derivedFields(/** @type {TokenDoc} */ (document));
  const flags = { ...floorFlags(kind), ...pick(source.flags, FLAG_SCOPES) };
  return { _id: source._id, ...pick(source, FIELDS[kind]), ...derived, flags };
}

/** @param {TokenDoc} token */
function derivedFields(token) {
  return { ...preparedFields(token), footprint: isScratch(token.parent) ? undefined : footprintOf(token) };
}

/** @param {SceneDoc} scene */
export function describeScene(scene) {
  return {
    ...describe("scene", scene),
    ...adapter().preparedScene?.(scene),
    // The self-test's scenes go without, to try the service's formulas.
    measures: isScratch(scene) ? undefined : measuresOf(scene),
    levels: scene.levels?.map((level) => describe("level", level)),
    // Whatever version made the scene, Foundry has migrated it to the running one.
    _stats: { coreVersion: game.version },
  };
}

/**
 * An actor that cannot be read leaves its token with a commoner's numbers, and the scene goes on.
 * @param {TokenDoc} token
 */
export function describeSheet(token) {
  try {
    return sheetOf(token);
  } catch (error) {
    reportError(error);
    return undefined;
  }
}

/**
 * @param {SceneDoc} scene
 * @returns {(combatant: Combatant) => boolean}
 */
function standsOn(scene) {
  return (combatant) => combatant.sceneId === scene.id && !!combatant.tokenId;
}

/**
 * The scene's encounter; of several, the one that is being played.
 * @param {SceneDoc} scene
 */
export function combatOn(scene) {
  const combats = game.combats.filter((combat) => combat.combatants.some(standsOn(scene)));
  const started = combats.filter(({ round }) => round);
  const likeliest = started.length ? started : combats;
  return likeliest.find(({ active }) => active) ?? likeliest.at(0);
}

/** @param {SceneDoc} scene */
export function describeCombat(scene) {
  const combat = combatOn(scene);
  const isHere = standsOn(scene);
  if (!combat) return null;
  return {
    _id: combat.id,
    round: combat.round ?? 0,
    current: combat.round && combat.combatant && isHere(combat.combatant) ? combat.combatant.tokenId : null,
    combatants: combat.turns.filter(isHere).map(({ tokenId, initiative }) => ({ tokenId, initiative })),
    ...mastersIn(scene, combat.turns.filter(isHere).flatMap(({ token }) => token ?? [])),
  };
}

/**
 * @param {SceneDoc} scene
 * @param {TokenDoc[]} combatants
 */
function mastersIn(scene, combatants) {
  const { masterOf } = adapter();
  const pairs = scene.tokens.contents.flatMap((token) => {
    const master = masterOf && !combatants.includes(token) && masterOf(token, combatants);
    return master ? [[token.id, master.id]] : [];
  });
  return pairs.length ? { masters: Object.fromEntries(pairs) } : {};
}

/** @param {{action: string}} waypoint */
export function isTeleport({ action }) {
  return !!CONFIG.Token.movement.actions[action]?.teleport;
}

/**
 * The waypoints that a move went through, or none for a move that nobody walked.
 * @param {Stealth.Movement} movement
 * @param {Stealth.Operation} operation
 * @returns {{path?: (Partial<Stealth.Place> & {teleport?: boolean})[], autoRotate?: boolean, continues?: boolean,
 *   asked?: boolean}}
 */
export function describePath(movement, operation) {
  if (operation.isUndo || operation[MODULE_ID]?.placed || ["undo", "paste", "config"].includes(movement.method)) {
    return {};
  }
  const path = movement.passed.waypoints.filter(({ intermediate }) => !intermediate).map((waypoint) => ({
    ...pick(waypoint, ["x", "y", "elevation", "level"]),
    ...(isTeleport(waypoint) && { teleport: true }),
  }));
  if (!path.length) return {};
  return {
    path, autoRotate: movement.autoRotate,
    ...(movement.chain.length > 0 && { continues: true }), ...(operation[MODULE_ID]?.asked && { asked: true }),
  };
}
