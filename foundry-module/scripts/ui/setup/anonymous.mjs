// Takes out of a scene all that tells of the story, and leaves all that a verdict depends on.

import { isRecord, MODULE_ID } from "../../core/flags.mjs";

/** The flags that hold no free text. A macro may have put anything beside them. */
const PLAIN_FLAGS = [
  "sneak", "initiative", "alertness", "busy", "dashing", "pins", "stats", "cover", "noisy", "obscured", "ambient",
  "memory", "seenBy", "patrol",
];
/** @type {Record<string, string[]>} */
const FOREIGN_FLAGS = {
  core: ["legacyHex"],
  pf2e: ["hearingRange", "rulesBasedVision"],
  "wall-height": ["top", "bottom", "tokenHeight"],
  levels: ["backgroundElevation", "noCollision"],
  wallHeight: ["wallHeightTop", "wallHeightBottom"],
};
const BEHAVIORS = ["adjustDarknessLevel", "defineSurface"];
const LISTS = { tokens: "Token", walls: "Wall", lights: "Light", regions: "Region", tiles: "Tile", levels: "Level" };
const ID = /\b[A-Za-z0-9]{16}\b/g;

/** @typedef {Record<string, unknown>} Data  A document as the service reads it. */

/**
 * @param {unknown} source
 * @param {string[]} keys
 */
function only(source, keys) {
  if (!isRecord(source)) return undefined;
  return Object.fromEntries(Object.entries(source).filter(([key]) => keys.includes(key)));
}

/**
 * @param {unknown} text
 * @param {string} replacement
 */
function masked(text, replacement) {
  return String(text ?? "").trim() ? replacement : "";
}

/** @param {Record<string, Data | undefined> | undefined} flags */
function plainFlags(flags) {
  const { clue, vigilance } = flags?.[MODULE_ID] ?? {};
  const ours = only(flags?.[MODULE_ID], PLAIN_FLAGS);
  if (ours && isRecord(clue)) {
    const words = { focus: masked(clue.focus, "focus"), text: masked(clue.text, "clue") };
    ours.clue = { ...only(clue, ["dc", "trap", "rank"]), ...words };
  }
  if (ours && (isRecord(vigilance) || vigilance === true)) {
    ours.vigilance = { ...only(vigilance, ["distracted"]), focus: masked(Object(vigilance).focus, "focus") };
  }
  const foreign = Object.entries(FOREIGN_FLAGS).map(([scope, keys]) => [scope, only(flags?.[scope], keys)]);
  return { ...Object.fromEntries(foreign), [MODULE_ID]: ours };
}

/**
 * @param {Data} document
 * @param {string} name
 */
function plain({ actorId, ...document }, name) {
  return {
    ...document,
    name: "name" in document ? name : undefined,
    flags: plainFlags(/** @type {Record<string, Data>} */ (document.flags)),
    background: only(document.background, ["offsetX", "offsetY"]),
    texture: only(document.texture, ["anchorX", "anchorY"]),
    behaviors: /** @type {{type: string}[] | undefined} */ (document.behaviors)
      ?.filter(({ type }) => BEHAVIORS.includes(type))
      .map((behavior) => only(behavior, ["type", "disabled", "system"])),
  };
}

/**
 * @param {Data} scene  With its documents, as the service reads them.
 * @returns {string}  JSON.
 */
export function anonymous(scene) {
  /** @type {Data} */
  const result = plain(scene, "Scene");
  const ids = [scene._id, /** @type {Data | null} */ (scene.combat)?._id];
  for (const [list, kind] of Object.entries(LISTS)) {
    result[list] = /** @type {Data[] | undefined} */ (scene[list])?.map((document, index) => {
      ids.push(document._id);
      return plain(document, `${kind} ${index + 1}`);
    });
  }
  // Published adventures spell names in their ids. The new ones keep the order, in case it ever settles a tie.
  const renamed = new Map(ids.filter(Boolean).sort().map((id, index) => [id, `id${String(index).padStart(14, "0")}`]));
  return JSON.stringify(result).replace(ID, (id) => renamed.get(id) ?? id);
}
